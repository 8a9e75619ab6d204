"""Reading JSON Lines, or the same records as one array or spread over several lines."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from myerror.cli.reading import file_text, standard_input
from myerror.core.inputs import InputError
from myerror.core.trials import Record

_BETWEEN_RECORDS = re.compile(r"[\s\ufeff]*")  # joined files each bring their byte-order mark
_LIST_KEYS = ("cases", "results", "pairs")
_DEEPEST = 200


def records(path: str) -> list[Record]:
    source = "standard input" if path == "-" else path
    found = list(_values(standard_input() if path == "-" else file_text(path), source))
    if len(found) == 1:
        whole = found[0][1]
        if isinstance(whole, dict):
            whole = next((whole[key] for key in _LIST_KEYS if isinstance(whole.get(key), list)), whole)
        if isinstance(whole, list):
            found = [(f"{source}, item {number}", item) for number, item in enumerate(whole, 1)]
    if not found:
        raise InputError(f"{source} is empty; write one JSON object a line")
    return found


def _values(text: str, source: str) -> Iterator[Record]:
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_without_repeats)
    start, end, line = 0, 0, 1
    while (gap := _BETWEEN_RECORDS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start, place = gap.end(), f"{source}, line {line}"
        try:
            value, end = decoder.raw_decode(text, start)
            _check_depth(value)
        except json.JSONDecodeError as error:
            raise InputError(f"{place} is not JSON: {error}") from None
        except RecursionError:
            raise InputError(f"{place} is nested too deeply") from None
        except ValueError as error:
            raise InputError(f"{place}: {error}") from None
        yield place, value


def _without_repeats(items: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in items:
        if record.setdefault(key, value) is not value and record[key] != value:
            raise ValueError(f"the key {key!r:.40} has two values")
    return record


def _check_depth(value: Any) -> None:
    """What can only just be parsed could not be written out again for the runner."""
    level = [value]
    for _ in range(_DEEPEST):
        nested = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, (dict, list))]
        if not nested:
            return
        level = [item for items in nested for item in items]
    raise RecursionError
