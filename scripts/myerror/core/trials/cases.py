"""A trial's cases, and the ids by which each one counts once."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from myerror.core.errors import InputError
from myerror.core.fingerprint import fingerprint
from myerror.core.storable import storable

_ID_KEYS = ("id", "caseid")
_PROMPT_KEYS = ("prompt", "task")

Record = tuple[str, Any]  # where it stands, such as "cases.jsonl, line 3", and its value


@dataclass(frozen=True)
class Case:
    id: str
    given: Any  # as the user wrote it, which is how a runner gets it
    place: str

    def field(self, name: str) -> Any:
        return self.given.get(name) if isinstance(self.given, dict) else None

    @property
    def prompt(self) -> str:
        return next(filter(None, map(storable, (self.given, *map(self.field, _PROMPT_KEYS)))), "")


def cases_from(records: Iterable[Record]) -> list[Case]:
    cases: dict[str, Case] = {}
    for place, given in records:
        if not (given and isinstance(given, (dict, str))):
            raise InputError(f'{place}: a case must be a JSON object, such as {{"id": "a", "prompt": "..."}}')
        case = Case(id_of(given, place), given, place)
        first = cases.setdefault(case.id, case)
        if first.given != given:
            raise InputError(f"{place}: another case has the id {case.id!r:.60} ({first.place}); give each its own")
    return list(cases.values())


def id_of(case: Any, place: str) -> str:
    """A case without an id is known by its content."""
    return (stated_id(case, place) if isinstance(case, dict) else "") or digest(case)


def stated_id(record: dict[str, Any], place: str) -> str:
    stated = [value for key, value in record.items() if plain_key(key) in _ID_KEYS and value is not None]
    return id_text(stated[0], place) if stated else ""


def id_text(value: object, place: str) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        raise InputError(f"{place}: an id must be text or a number, not {value!r:.40}")
    return storable(str(value)).strip()


def digest(value: Any) -> str:
    return f"case-{fingerprint(json.dumps(value, sort_keys=True)) % 2**64:016x}"


def plain_key(key: str) -> str:
    """`with_lesson`, `withLesson` and `With lesson` are one key."""
    return "".join(filter(str.isalnum, key)).casefold()
