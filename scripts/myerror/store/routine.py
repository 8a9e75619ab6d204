"""The queries that every call makes. A hook asks each once; a scan would ask each thousands of times."""

from __future__ import annotations

from myerror.core.model import Lesson
from myerror.store import lessons, marks, projects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from sqlite3 import Connection

    from myerror.core.guards.clues import Clue


class Routine:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def project_id(self, path: str) -> int:
        return projects.find(self._db, path)

    def guarding(self, project_id: int, keys: list[str]) -> list[Lesson]:
        return lessons.guarding(self._db, project_id, keys)

    def note_turn(self, session: str, project_id: int, at: float) -> None:
        projects.note_session(self._db, session, project_id, at, had_turn=True)

    def add_worked(self, project_id: int, keys: list[str]) -> None:
        marks.add_worked(self._db, project_id, keys)

    def automatic_guards(self, project_id: int | None) -> list[Lesson]:
        return lessons.with_automatic_guard(self._db, project_id)

    def add_clues(self, project_id: int, found: Iterable[Clue], at: float) -> None:
        from myerror.store import marks

        marks.add_clues(self._db, {(project_id, clue): (at, at) for clue in found})

    def flush(self) -> None:
        """Write the clues that were held back."""


class RememberingRoutine(Routine):
    """The same answers, from memory. Call `catch_up` before each event, with the write lock held,
    and `flush` before each commit."""

    _MOST_REMEMBERED = 50_000

    def __init__(self, db: Connection) -> None:
        super().__init__(db)
        self._ledger_end: object = None
        self._project_ids: dict[str, int] = {}
        self._guards: dict[int, dict[str, list[Lesson]]] = {}
        self._automatic: dict[int | None, list[Lesson]] = {}
        self._clues: dict[tuple[int, Clue], tuple[float, float]] = {}
        self._sessions: set[str] = set()
        self._worked: set[tuple[int, str]] = set()

    def catch_up(self) -> None:
        """Every change to a lesson, by any process, is in the ledger."""
        ledger_end = self._db.execute("SELECT id, at FROM ledger ORDER BY id DESC LIMIT 1").fetchone()
        if ledger_end != self._ledger_end:
            self._ledger_end, self._project_ids, self._guards, self._automatic = ledger_end, {}, {}, {}

    def project_id(self, path: str) -> int:
        if self._project_ids.get(path, projects.UNKNOWN) == projects.UNKNOWN:
            self._project_ids[path] = super().project_id(path)
        return self._project_ids[path]

    def guarding(self, project_id: int, keys: list[str]) -> list[Lesson]:
        known = self._guards.setdefault(project_id, {})
        found = []
        for key in keys:
            if key not in known:
                known[key] = super().guarding(project_id, [key])
            found += known[key]
        return found

    def note_turn(self, session: str, project_id: int, at: float) -> None:
        if session not in self._sessions:
            self._sessions.add(session)
            super().note_turn(session, project_id, at)

    def add_worked(self, project_id: int, keys: list[str]) -> None:
        new = [key for key in keys if (project_id, key) not in self._worked]
        if new:
            if len(self._worked) > self._MOST_REMEMBERED:
                self._worked.clear()
            self._worked.update([(project_id, key) for key in new])
            super().add_worked(project_id, new)

    def automatic_guards(self, project_id: int | None) -> list[Lesson]:
        if project_id not in self._automatic:
            self._automatic[project_id] = super().automatic_guards(project_id)
        return self._automatic[project_id]

    def add_clues(self, project_id: int, found: Iterable[Clue], at: float) -> None:
        for clue in found:
            first, last = self._clues.get((project_id, clue), (at, at))
            self._clues[project_id, clue] = min(first, at), max(last, at)

    def flush(self) -> None:
        from myerror.store import marks

        marks.add_clues(self._db, self._clues)
        self._clues = {}
