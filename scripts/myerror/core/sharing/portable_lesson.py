"""A lesson on its way in or out, and what a file of them holds."""

from __future__ import annotations

import json
from typing import NamedTuple

from myerror.core.keys import fingerprint
from myerror.core.model import GATES
from myerror.core.repairs.advice import NOT_ADVISED, VERIFIED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

WORDS = ("title", "cause", "rule", "tags", "subject", "signature")
PROOF = ("verified", "wrong", "fix")
FIRST_EDITION = 1


class Home(NamedTuple):
    """A project, as another machine may recognise it."""

    path: str  # from `~`, where it lies under the home directory
    origin: str  # the fingerprint of its origin, if it has one


class PortableLesson:
    def __init__(self, **texts: str) -> None:
        self.texts = {name: texts.get(name, "") for name in (*WORDS, *PROOF)}
        self.guard: dict[str, object] | None = None
        self.guard_days = 0  # the lifetime that its author gave the guard, if any
        self.stated = False  # Its author stated it as a rule. What they said does not travel.
        self.homes: list[Home] = []  # Only `export --all` says in which projects it applies.
        self.is_global = False  # The same goes for this and the confidence.
        self.confidence = ""
        self.id = ""  # the key that it had when it was first shared, which redaction and trimming leave alone
        self.edition = FIRST_EDITION  # it rises each time that the lesson comes back after a withdrawal
        self.replaces: list[str] = []  # ids
        self.standing: dict[str, object] = {}  # its source, state and outcomes, for the people who read a capsule
        self.harmful = False  # by its source's own measure

    @property
    def automatic(self) -> bool:
        """Whether the plugin wrote it. One that was imported and passed on shows that only in its proof's words."""
        return self.standing.get("source") in GATES or self.texts["verified"].endswith((VERIFIED, NOT_ADVISED))

    @property
    def key(self) -> str:
        """A digest of the title, rule and guard. It is the same on every machine, and can outlive a purge."""
        return self._key(self.guard)

    @property
    def unguarded_key(self) -> str:
        return self._key(None)

    def _key(self, guard: dict[str, object] | None) -> str:
        words = (" ".join(self.texts[name].split()) for name in ("title", "rule"))
        return key_of(*words, json.dumps(sorted(guard.items()), separators=(",", ":"), sort_keys=True) if guard else "")

    def rewrite(self, change: Callable[[str], str]) -> None:
        self.texts = {name: text and change(text) for name, text in self.texts.items()}


def key_of(*texts: str) -> str:
    return f"{fingerprint(*texts) % 2**63:016x}"


class LessonFile:
    """What one file holds."""

    def __init__(self, origin: str, lessons: list[PortableLesson], without_fix: int = 0) -> None:
        self.origin = origin  # in our words, never the file's
        self.lessons = lessons
        self.without_fix = without_fix  # records that name a mistake and no remedy, and so are no lessons
        self.withdrawn: dict[str, int] = {}  # the last edition that was withdrawn, by id
        self.torn_lines: list[int] = []  # lines that a crash cut short
