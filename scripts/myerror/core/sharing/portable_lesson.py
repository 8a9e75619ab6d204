"""A lesson on its way in or out, and the reading of other people's JSON into it.

No message here quotes a file, because Claude may be the one who reads the message.
"""

from __future__ import annotations

import json

from myerror.core.inputs import InputError, storable
from myerror.core.keys import fingerprint
from myerror.core.model import GATES
from myerror.core.repairs.advice import NOT_ADVISED, VERIFIED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

WORDS = ("title", "cause", "rule", "tags", "subject", "signature")
PROOF = ("verified", "wrong", "fix")
LONGEST_TEXT = 110_000  # a little over the longest command that a lesson can quote
FIRST_EDITION = 1


class PortableLesson:
    def __init__(self, **texts: str) -> None:
        self.texts = {name: texts.get(name, "") for name in (*WORDS, *PROOF)}
        self.guard: dict[str, object] | None = None
        self.guard_expires = True
        self.id = ""  # the key that it had when it was first shared, which redaction and trimming leave alone
        self.edition = FIRST_EDITION  # it rises each time that the lesson comes back after a withdrawal
        self.replaces: list[str] = []  # ids
        self.tally: dict[str, object] = {}  # its source, state and outcomes, for the people who read a capsule
        self.harmful = False  # by its source's own measure

    @property
    def automatic(self) -> bool:
        """One that was imported and passed on has lost its source, but still has the plugin's words for its proof."""
        return self.tally.get("source") in GATES or self.texts["verified"].endswith((VERIFIED, NOT_ADVISED))

    @property
    def key(self) -> str:
        """The same for the same words and guard on every machine. It holds none of the text, so it outlives a purge."""
        return self._key(self.guard)

    @property
    def unguarded_key(self) -> str:
        return self._key(None)

    def _key(self, guard: dict[str, object] | None) -> str:
        words = (" ".join(self.texts[name].split()) for name in ("title", "rule"))
        return key_of(*words, json.dumps(sorted(guard.items()), separators=(",", ":")) if guard else "")

    def rewrite(self, change: Callable[[str], str]) -> None:
        self.texts = {name: text and change(text) for name, text in self.texts.items()}


def key_of(*texts: str) -> str:
    return f"{fingerprint(*texts) % 2**63:016x}"


class Shipment:
    """What one file holds."""

    def __init__(self, origin: str, parcels: list[PortableLesson], without_fix: int = 0) -> None:
        self.origin = origin  # in our words, never the file's
        self.parcels = parcels
        self.without_fix = without_fix  # records that name a mistake and no remedy, and so are no lessons
        self.withdrawn: dict[str, int] = {}  # the last edition that was withdrawn, by id
        self.torn_lines: list[int] = []  # lines that a crash cut short


_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>")
_LARGEST_COUNT = 10**9


def lines_of(text: str) -> list[str]:
    """Not `splitlines`, which also breaks at characters that a JSON string may hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def conflict_line(text: str) -> int:
    """The number of the first line that marks a merge conflict, or 0."""
    return next((number for number, line in enumerate(lines_of(text), 1) if line.startswith(_CONFLICT_MARKS)), 0)


def refuse_conflict(text: str) -> None:
    if number := conflict_line(text):
        raise InputError(f"it holds a merge conflict (line {number}); resolve that first")


def parsed(text: str, what: str = "it") -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise InputError(f"{what} is nested too deeply") from None
    except json.JSONDecodeError as error:
        refuse_conflict(text)
        flaw = f"is cut off or is not valid JSON (line {error.lineno}, column {error.colno})"
        raise InputError(f"{what} {flaw if text.strip() else 'is empty'}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"{what} holds a number that is too long") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keeping both sides of a conflict can run two lessons into one object, and `json` would drop the first."""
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
    if len(value or "") > LONGEST_TEXT:
        raise InputError(f"{where}: {name} is over {LONGEST_TEXT:,} characters")
    found = storable(value).strip()
    if required and not found:
        raise InputError(f"{where} has no {name}")
    return found


def count(fields: dict[str, Any], name: str, where: str) -> int:
    value = fields.get(name) or 0
    if not (isinstance(value, (int, float)) and 0 <= value <= _LARGEST_COUNT):
        raise InputError(f"{where}: {name} must be a count")
    return int(value)
