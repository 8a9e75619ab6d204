"""Reading other people's JSON. No message here quotes it: Claude may be the one who reads the message."""

from __future__ import annotations

import json

from myerror.core.errors import InputError
from myerror.core.sharing.parcel import LONGEST_TEXT
from myerror.core.storable import storable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>")
_LARGEST_COUNT = 10**9


def lines_of(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at characters that a JSON string may hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def refuse_conflict(text: str) -> None:
    for number, line in enumerate(lines_of(text), 1):
        if line.startswith(_CONFLICT_MARKS):
            raise InputError(
                f"it holds a merge conflict (line {number}); for a capsule, keep one side whole, "
                "then add your own lessons with `my-error export --team`"
            )


def parsed(text: str, what: str = "it") -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError(f"{what} is nested too deeply") from None
    except json.JSONDecodeError as error:
        refuse_conflict(text)
        raise InputError(f"{what} {_flaw(text, error)}") from None
    except ValueError:
        raise InputError(f"{what} holds a number that is too long") from None


def _flaw(text: str, error: json.JSONDecodeError) -> str:
    if not text.strip():
        return "is empty"
    rest = text[error.pos :].strip()
    in_last_word = rest.replace("\\", "").isalnum() and not error.msg.startswith("Extra")
    if text.lstrip().startswith("{") and (not rest or in_last_word or error.msg.startswith("Unterminated")):
        return "is cut off: the JSON is truncated before its end"
    line = f"line {error.lineno}, " if "\n" in text else ""
    return f"is not valid JSON ({line}column {error.colno})"


def record(value: object, where: str) -> dict[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise InputError(f"{where} must be a JSON object")
    return value or {}


def text(fields: dict[str, Any], name: str, where: str, *, required: bool = False) -> str:
    value = fields.get(name)
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        value = "; ".join(value)
    if value is not None and not isinstance(value, str):
        raise InputError(f"{where}: {name} must be text")
    if len(value or "") > LONGEST_TEXT:
        raise InputError(f"{where}: {name} is over {LONGEST_TEXT:,} characters")
    found = storable(value).strip()
    if required and not found:
        raise InputError(f"{where} has no {name}")
    return found


def count(fields: dict[str, Any], name: str, where: str) -> int:
    value = fields.get(name) or 0
    if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 10:
        return int(value)
    if not (isinstance(value, (int, float)) and 0 <= value <= _LARGEST_COUNT):
        raise InputError(f"{where}: {name} must be a count")
    return int(value)
