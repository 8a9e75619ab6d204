"""What a scan keeps in memory, so that it need not ask the database the same thing for every call."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection
from typing import TYPE_CHECKING

from myerror.core.keys import fingerprint
from myerror.core.model import Call, Lesson
from myerror.store import evidence, marks, projects
from myerror.store.guard_index import GuardIndex
from myerror.store.marks import Routine

if TYPE_CHECKING:
    from myerror.core.keys import Clues

_MOST_REMEMBERED = 50_000


class RememberingRoutine(Routine):
    """Gives a scan the same answers from memory.

    No other process can write while the scan holds the lock, so what `begin` reads stays true until `end`, but for what
    the scan itself adds. Call `catch_up` before each event, and `flush` before storing a watermark.
    """

    def __init__(self, db: Connection) -> None:
        super().__init__(db)
        self._guards = GuardIndex(db)
        self._rows_changed = -1  # This is the connection's count when the guards were last checked.
        self._project_ids: dict[tuple[str, str], int] = {}
        self._sessions: set[str] = set()
        self._worked: dict[int, set[str]] = defaultdict(set)
        self._clues: dict[int, dict[Clues, list[float]]] = defaultdict(dict)  # Each has its first and last time.
        self._marks: dict[str, int] = {}  # The fingerprints of the calls that are to come, by their ids.
        self._counted: set[int] = set()
        self._new_calls: list[tuple[int, int, float, str, str]] = []
        self._fired_on: set[str] = set()
        self._awaiting: set[str] = set()
        self._erased_at = 0.0
        self._is_pruned = False
        self._is_new_batch = True
        self._version = -1

    def expect(self, call_ids: Iterable[str]) -> None:
        """Names every call that will be asked about, until it is called again."""
        self._marks, self._is_new_batch = {call_id: fingerprint(call_id) for call_id in call_ids}, True

    def begin(self) -> None:
        """Call it whenever the write lock has been taken."""
        db = self._db
        self._awaiting = {session for (session,) in db.execute("SELECT DISTINCT session FROM open_failures")}
        known, (self._version,) = self._version, db.execute("PRAGMA data_version").fetchone()
        if known != self._version or self._is_new_batch:
            self._counted = marks.counted_among(db, list(self._marks.values()))
            self._is_new_batch = False
        if known == self._version:  # Only another connection's writing changes it.
            return
        self._rows_changed = -1
        self._fired_on = evidence.calls_with_pending_firings(db)
        self._erased_at = marks.last_erased_at(db)
        self._is_pruned = marks.any_was_pruned(db)

    def end(self) -> None:
        """Call it before the write lock is given up."""
        self._db.executemany(marks.ADD_CALL, sorted(self._new_calls))
        self._new_calls = []

    def catch_up(self) -> None:
        """Reads again the lessons that any process has changed."""
        if self._rows_changed != self._db.total_changes:
            self._rows_changed = self._db.total_changes
            if self._guards.catch_up():
                self._project_ids = {}

    def has_call(self, call_id: str, at: float) -> bool:
        return self._marks[call_id] in self._counted or (self._is_pruned and marks.has_call(self._db, call_id, at))

    def add_call(self, call_id: str, project_id: int, at: float, model: str, task: str) -> bool:
        if self.has_call(call_id, at):
            return False
        self._counted.add(self._marks[call_id])
        self._new_calls.append((self._marks[call_id], project_id, at, model, task))
        return True

    def note_firing(self, call_id: str) -> None:
        self._fired_on.add(call_id)

    def may_have_fired(self, call_id: str) -> bool:
        return call_id in self._fired_on

    def note_open_failure(self, session: str) -> None:
        self._awaiting.add(session)

    def may_await_a_fix(self, session: str) -> bool:
        return session in self._awaiting

    def has_erased_after(self, moment: float) -> bool:
        return self._erased_at > moment

    def project_id(self, path: str, stamp: str) -> int:
        found = self._project_ids.get((path, stamp), projects.UNKNOWN)
        if found == projects.UNKNOWN:
            found = self._project_ids[path, stamp] = super().project_id(path, stamp)
        return found

    def forget_projects(self) -> None:
        self.end()
        self.flush()
        self._project_ids = {}

    def guarding(self, project_id: int, keys: list[str], call: Call | None = None) -> list[Lesson]:
        return self._guards.matching(project_id, keys, call)

    def automatic_guards(self, project_id: int | None) -> list[Lesson]:
        return self._guards.automatic(project_id)

    def note_turn(self, session: str, project_id: int, at: float) -> None:
        if session not in self._sessions:
            self._sessions.add(session)
            super().note_turn(session, project_id, at)

    def add_worked(self, project_id: int, keys: list[str]) -> None:
        known = self._worked[project_id]
        if not known.issuperset(keys):
            new = [key for key in keys if key not in known]
            if len(known) > _MOST_REMEMBERED:
                known.clear()
            known.update(new)
            super().add_worked(project_id, new)

    def add_clues(self, project_id: int, found: list[Clues], at: float) -> None:
        held = self._clues[project_id]
        for clues in found:
            times = held.get(clues)
            if times is None:
                held[clues] = [at, at]
            elif at > times[1]:
                times[1] = at
            elif at < times[0]:
                times[0] = at

    def clue_times(self, project_id: int, names: list[str]) -> list[float]:
        is_other = frozenset(names).isdisjoint
        for owner, held in self._clues.items() if names else ():
            if asked := [clues for clues in held if not is_other(clues[0])]:
                marks.add_clues(self._db, owner, [(clues, held.pop(clues)) for clues in asked])
        return super().clue_times(project_id, names)

    def flush(self) -> None:
        """Writes the clues that were held back."""
        while self._clues:
            project_id, held = self._clues.popitem()
            marks.add_clues(self._db, project_id, held.items())
