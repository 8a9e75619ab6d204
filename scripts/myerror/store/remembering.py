"""What a scan keeps in memory, so that it need not ask the database the same thing for every call."""

from __future__ import annotations

from collections.abc import Collection
from sqlite3 import Connection
from typing import TYPE_CHECKING

from myerror.core.mistakes import needed_word, words_in
from myerror.core.model import EVERYWHERE, Lesson
from myerror.core.shell import parse
from myerror.store import db as database
from myerror.store import lessons, projects
from myerror.store.marks import Routine, add_clues

if TYPE_CHECKING:
    from myerror.core.keys import Clue


class RememberingRoutine(Routine):
    """Gives a scan the same answers from memory.

    Call `catch_up` before each event, with the write lock held, and `flush` before storing a watermark.
    """

    _MOST_REMEMBERED = 50_000
    _MOST_TRIED = 8  # Of more guards on one program, only those whose word is in the command are returned.

    def __init__(self, db: Connection) -> None:
        super().__init__(db)
        self._last_change: tuple[int, float] | None = (0, 0.0)  # No ledger holds this one.
        self._project_ids: dict[tuple[str, str], int] = {}
        self._checks: dict[tuple[int, str], dict[int, Lesson]] = {}  # Those that are on, by audience, key and id.
        self._by_word: dict[tuple[int, str, str], dict[int, Lesson]] = {}  # The same, by the word that they need too.
        self._filed_under: dict[int, tuple[int, str, str]] = {}
        self._automatic: dict[int | None, list[Lesson]] = {}
        self._clues: dict[int, list[tuple[float, Collection[Clue]]]] = {}
        self._sessions: set[str] = set()
        self._worked: set[tuple[int, str]] = set()
        with database.reading(db):  # The first time reads the most, and can do without the write lock.
            self.catch_up()

    def catch_up(self) -> None:
        """Reads again the lessons that any process has changed."""
        known, self._last_change = self._last_change, lessons.last_change(self._db)
        if known == self._last_change:
            return
        self._project_ids, self._automatic = {}, {}
        # A lesson that is taken back takes its change out of the ledger, and then all must be read.
        if known and self._db.execute("SELECT 1 FROM ledger WHERE id = ? AND at = ?", known).fetchone():
            changed = f"SELECT lesson_id FROM ledger WHERE id > {known[0]:d}"
            for (lesson_id,) in self._db.execute(changed):
                if lesson_id in self._filed_under:
                    where = self._filed_under.pop(lesson_id)
                    del self._checks[where[:2]][lesson_id], self._by_word[where][lesson_id]
            self._read(f"WHERE id IN ({changed}) AND +guard_key IS NOT NULL")
        else:
            self._checks, self._by_word, self._filed_under = {}, {}, {}
            self._read("WHERE guard_key IS NOT NULL")

    def _read(self, clause: str) -> None:
        keys = dict(self._db.execute(f"SELECT id, guard_key FROM lessons {clause}"))
        for lesson in lessons.as_stored(self._db, clause):
            word = needed_word(lesson.mistake) if lesson.mistake else ""
            self._filed_under[lesson.id] = where = lesson.audience, keys[lesson.id], word
            self._checks.setdefault(where[:2], {})[lesson.id] = lesson
            self._by_word.setdefault(where, {})[lesson.id] = lesson

    def project_id(self, path: str, stamp: str) -> int:
        if self._project_ids.get((path, stamp), projects.UNKNOWN) == projects.UNKNOWN:
            self._project_ids[path, stamp] = super().project_id(path, stamp)
        return self._project_ids[path, stamp]

    def forget_projects(self) -> None:
        self.flush()
        self._project_ids = {}

    def guarding(self, project_id: int, keys: list[str], command: str = "") -> list[Lesson]:
        found: list[Lesson] = []
        for key in keys:
            for where in ((project_id, key), (EVERYWHERE, key)):
                if where not in self._checks:
                    continue
                if len(self._checks[where]) <= self._MOST_TRIED or not command:
                    found += self._checks[where].values()
                    continue
                text = " ".join(word for each in parse(command).commands for word in (*each.words, each.heredoc))
                for word in dict.fromkeys(["", *words_in(text)]):
                    found += self._by_word.get((*where, word), {}).values()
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
            self._automatic[project_id] = [
                lesson
                for (audience, _), some in self._checks.items()
                if project_id is None or audience in (project_id, EVERYWHERE)
                for lesson in some.values()
                if lesson.guard().automatic
            ]
        return self._automatic[project_id]

    def add_clues(self, project_id: int, found: Collection[Clue], at: float) -> None:
        self._clues.setdefault(project_id, []).append((at, found))

    def flush(self) -> None:
        while self._clues:
            add_clues(self._db, *self._clues.popitem())
