"""Turning what a user hands us into text, and into JSON."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from myerror.core.inputs import InputError
from myerror.core.json_input import NOT_IN_JSON, is_deeper_than, lines_of, without_repeats

MAX_BYTES = 50 * 1024 * 1024
_DEEPEST = 200  # What can only just be parsed could not be written out again for a runner.


class TooLargeError(InputError):
    """The input is over its limit. `import` records that for `doctor`."""


@cache  # a command runs again after the database is repaired
def standard_input(limit: int = MAX_BYTES) -> str:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("nothing is piped in; send the JSON on standard input")
    return _decoded(sys.stdin.buffer.read(limit + 1), "standard input", limit)


def file_text(path: str, limit: int = MAX_BYTES) -> str:
    try:
        with open(path, "rb") as file:
            return _decoded(file.read(limit + 1), path, limit)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def records(path: str) -> list[tuple[str, Any]]:
    """Read JSON Lines, or one JSON array. Each record comes with its place, such as "cases.jsonl, line 3"."""
    source, text = ("standard input", standard_input()) if path == "-" else (path, file_text(path))
    try:
        if text.lstrip().startswith("["):
            found = [(f"{source}, item {number}", item) for number, item in enumerate(_strict_json(text, source), 1)]
        else:
            lines = {f"{source}, line {number}": line for number, line in enumerate(lines_of(text), 1) if line.strip()}
            found = [(place, _strict_json(line, place)) for place, line in lines.items()]
        if not found:
            raise InputError(f"{source} is empty")
    except InputError as error:
        raise InputError(f"{error}; write one JSON object a line, or one array of them") from None
    return found


def _strict_json(text: str, source: str) -> Any:
    value = parsed_json(text, source, without_repeats)
    if is_deeper_than(value, _DEEPEST):
        raise InputError(f"{source} is nested too deeply")
    return value


def parsed_json(text: str, source: str, make_object: Callable[[list[tuple[str, Any]]], Any] = dict) -> Any:
    try:
        return json.loads(text, strict=False, object_pairs_hook=make_object)
    except RecursionError:
        raise InputError(f"{source} is nested too deeply") from None
    except ValueError as error:
        flaw = f"is not JSON: {error} ({NOT_IN_JSON})" if text.strip() else "is empty"
        raise InputError(f"{source} {flaw}") from None


def _decoded(content: bytes, source: str, limit: int) -> str:
    if len(content) > limit:
        raise TooLargeError(f"{source} is too large: over {limit // 2**20} MB")
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        flaw = f"is cut off, or is not UTF-8 or UTF-16 text (byte {error.start:,})"
        raise InputError(f"{source} {flaw}; save it as UTF-8") from None
