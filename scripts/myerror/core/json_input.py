"""Reading other people's JSON, and checking its fields.

No message here quotes a file, because Claude may be the one who reads the message.
"""

from __future__ import annotations

import json

from myerror.core.inputs import InputError, storable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOT_IN_JSON = "JSON allows no comment, code fence or trailing comma"

_LONGEST_TEXT = 110_000  # a little over the longest command that a lesson can quote
_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>")
_LARGEST_COUNT = 10**9


def lines_of(text: str) -> list[str]:
    """Split at line ends only: `splitlines` also breaks at characters that a JSON string may hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def conflict_line(text: str) -> int:
    """The number of the first line that marks a merge conflict, or 0."""
    return next((number for number, line in enumerate(lines_of(text), 1) if line.startswith(_CONFLICT_MARKS)), 0)


def refuse_conflict(text: str) -> None:
    if number := conflict_line(text):
        raise InputError(f"it holds a merge conflict (line {number}); resolve that first")


def parsed(text: str, what: str = "it") -> Any:
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except RecursionError:
        raise InputError(f"{what} is nested too deeply") from None
    except json.JSONDecodeError as error:
        refuse_conflict(text)
        flaw = f"is cut off or is not valid JSON (line {error.lineno}, column {error.colno}; {NOT_IN_JSON})"
        raise InputError(f"{what} {flaw if text.strip() else 'is empty'}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{what} holds a number that is too long") from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated key, whose first value `json` would drop. A bad merge can run two records into one."""
    found = dict(pairs)
    if len(found) < len(pairs):
        raise InputError("an object in it has the same key twice")
    return found


def record(value: object, where: str) -> dict[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise InputError(f"{where} must be a JSON object")
    return value or {}


def text(fields: dict[str, Any], name: str, where: str, *, required: bool = False) -> str:
    value = fields.get(name)
    if value is not None and not isinstance(value, str):
        raise InputError(f"{where}: {name} must be text")
    if len(value or "") > _LONGEST_TEXT:
        raise InputError(f"{where}: {name} is over {_LONGEST_TEXT:,} characters")
    found = storable(value).strip()
    if required and not found:
        raise InputError(f"{where} has no {name}")
    return found


def count(fields: dict[str, Any], name: str, where: str) -> int:
    value = fields.get(name) or 0
    if not (isinstance(value, (int, float)) and 0 <= value <= _LARGEST_COUNT):
        raise InputError(f"{where}: {name} must be a count")
    return int(value)


def is_deeper_than(value: object, limit: int) -> bool:
    level = [value]
    for _ in range(limit + 1):
        containers = [item for item in level if isinstance(item, (dict, list))]
        if not containers:
            return False
        level = [child for item in containers for child in (item.values() if isinstance(item, dict) else item)]
    return True
