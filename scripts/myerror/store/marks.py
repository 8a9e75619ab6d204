"""What everyday use leaves behind: calls, what worked, clues, days of use, and how far `scan` has read.

Only paths are kept as text. Everything else is a fingerprint or a time.
"""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from myerror.core.keys import MACHINE, fingerprint
from myerror.core.model import Call, Lesson
from myerror.core.times import DAY
from myerror.store import lessons, projects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.keys import Clues


# What a purge erased is kept among the evidence, under an id that no lesson has, and is never pruned.
_NO_LESSON, _ERASED = 0, "erased"

_EVERY_PROJECT = 0
ADD_CALL = "INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?, ?)"


def add_call(db: Connection, call_id: str, project_id: int, at: float, model: str, task: str) -> bool:
    """Records a call, and returns whether it is new."""
    if _was_pruned(db, call_id, at):
        return False
    return db.execute(ADD_CALL, (fingerprint(call_id), project_id, at, model, task)).rowcount == 1


def has_call(db: Connection, call_id: str, at: float) -> bool:
    stored = db.execute("SELECT 1 FROM calls WHERE id = ?", (fingerprint(call_id),)).fetchone()
    return stored is not None or _was_pruned(db, call_id, at)


def counted_among(db: Connection, fingerprints: list[int]) -> set[int]:
    """Returns those that belong to stored calls."""
    return {mark for (mark,) in db.execute(f"SELECT id FROM calls WHERE id IN ({','.join(map(str, fingerprints))})")}


def any_was_pruned(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM pruned_calls LIMIT 1").fetchone() is not None


def _was_pruned(db: Connection, call_id: str, at: float) -> bool:
    # Only old calls are pruned, so a hook need not look.
    if at > time.time() - 28 * DAY or not any_was_pruned(db):
        return False
    from myerror.store.pruning import was_counted

    return was_counted(db, call_id, at)


def see(db: Connection, *name: str) -> bool:
    """Marks something as seen, and returns whether this is the first time."""
    return db.execute("INSERT OR IGNORE INTO seen VALUES (?)", (fingerprint(*name),)).rowcount == 1


def was_seen(db: Connection, *name: str) -> bool:
    return db.execute("SELECT 1 FROM seen WHERE mark = ?", (fingerprint(*name),)).fetchone() is not None


def add_worked(db: Connection, project_id: int, keys: list[str]) -> None:
    db.executemany("INSERT OR IGNORE INTO worked VALUES (?, ?)", [(project_id, fingerprint(key)) for key in keys])


def has_worked(db: Connection, project_id: int, key: str) -> bool:
    query = "SELECT 1 FROM worked WHERE project_id = ? AND mark = ?"
    return db.execute(query, (project_id, fingerprint(key))).fetchone() is not None


def add_erased(db: Connection, traces: Iterable[str], at: float) -> None:
    query = """INSERT OR REPLACE INTO evidence (lesson_id, kind, ref, at, session, value, note)
        VALUES (?, ?, ?, ?, '', 0, '')"""
    db.executemany(query, [(_NO_LESSON, _ERASED, trace, at) for trace in traces])


def erased_after(db: Connection, moment: float) -> set[str]:
    query = "SELECT ref FROM evidence WHERE lesson_id = ? AND kind = ? AND at > ?"
    return {trace for (trace,) in db.execute(query, (_NO_LESSON, _ERASED, moment))}


def last_erased_at(db: Connection) -> float:
    """It is before any moment if nothing was ever erased."""
    query = "SELECT coalesce(max(at), ?) FROM evidence WHERE lesson_id = ? AND kind = ?"
    return float(db.execute(query, (float("-inf"), _NO_LESSON, _ERASED)).fetchone()[0])


def erased_at(db: Connection) -> dict[str, float]:
    return dict(db.execute("SELECT ref, at FROM evidence WHERE lesson_id = ? AND kind = ?", (_NO_LESSON, _ERASED)))


def add_clues(db: Connection, project_id: int, found: Iterable[tuple[Clues, Sequence[float]]]) -> None:
    """Keeps the first and the last time of each clue. Each of `found` comes with such a pair of times."""
    times: dict[str, dict[str, Sequence[float]]] = {}
    for (names, where), seen in found:
        here = times.setdefault(where, {})
        for name in names:
            known = here.setdefault(name, seen)
            if known is not seen:
                here[name] = min(known[0], seen[0]), max(known[1], seen[1])
    query = """INSERT INTO clues VALUES (?, ?, ?, ?, ?) ON CONFLICT (mark, project_id, place)
        DO UPDATE SET first_at = min(first_at, excluded.first_at), last_at = max(last_at, excluded.last_at)"""
    rows = []
    for where, here in times.items():
        owner, place = _EVERY_PROJECT if where == MACHINE else project_id, _clue_mark(where)
        rows += [(_clue_mark(name), owner, place, first, last) for name, (first, last) in here.items()]
    db.executemany(query, sorted(rows))


def clue_times(db: Connection, project_id: int, names: Iterable[str], place: str | None = None) -> list[float]:
    """Returns the first and the last time of each of these clues, in one place or in any."""
    query = """SELECT first_at, last_at FROM clues
        WHERE mark = ? AND project_id IN (?, ?) AND place = coalesce(?, place)"""
    where = (project_id, _EVERY_PROJECT, None if place is None else _clue_mark(place))
    return [at for name in names for row in db.execute(query, (_clue_mark(name), *where)) for at in row]


def last_mistake_at(db: Connection, lesson: Lesson) -> float:
    query = "SELECT coalesce(max(at), 0) FROM mistakes WHERE project_id = ? AND signature = ?"
    return float(db.execute(query, (lesson.project_id, lesson.signature)).fetchone()[0])


def _clue_mark(text: str) -> int:
    """Returns half a fingerprint, which keeps the table small and is too short to confirm a guess at a long command."""
    return fingerprint(text) >> 32


def watermarks(db: Connection) -> dict[str, tuple[int, str]]:
    """Returns each transcript's position in bytes, and whatever else its reader needs to go on from there."""
    return {path: (position, state) for path, position, state in db.execute("SELECT * FROM watermarks")}


def put_watermark(db: Connection, path: str, position: int, state: str) -> None:
    db.execute("INSERT OR REPLACE INTO watermarks VALUES (?, ?, ?)", (path, position, state))


def has_watermarks(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM watermarks LIMIT 1").fetchone() is not None


def latest_days(db: Connection) -> list[tuple[int, float, bool]]:
    """Returns (id, reading, whether its upkeep is done) of the last two days, the newer first."""
    return db.execute("SELECT id, at, tidied FROM days ORDER BY id DESC LIMIT 2").fetchall()


def first_days(db: Connection, count: int) -> list[float]:
    return [at for (at,) in db.execute("SELECT at FROM days ORDER BY id LIMIT ?", (count,))]


def add_day(db: Connection, at: float) -> None:
    db.execute("INSERT INTO days (at) VALUES (?)", (at,))


def note_tidied(db: Connection, day_id: int) -> None:
    db.execute("UPDATE days SET tidied = 1 WHERE id = ?", (day_id,))


class Routine:
    """The queries that every call makes. A hook asks each once, but a scan would ask each thousands of times."""

    def __init__(self, db: Connection) -> None:
        self._db = db

    def add_call(self, call_id: str, project_id: int, at: float, model: str, task: str) -> bool:
        return add_call(self._db, call_id, project_id, at, model, task)

    def note_firing(self, call_id: str) -> None:
        """Call it when a guard's firing is stored."""

    def may_have_fired(self, call_id: str) -> bool:
        return True

    def note_open_failure(self, session: str) -> None:
        """Call it when a failure is stored to wait for its fix."""

    def may_await_a_fix(self, session: str) -> bool:
        return True

    def has_erased_after(self, moment: float) -> bool:
        return last_erased_at(self._db) > moment

    def project_id(self, path: str, stamp: str) -> int:
        return projects.with_checkout(self._db, path, stamp)

    def forget_projects(self) -> None:
        """Call it when projects may be merged."""

    def guarding(self, project_id: int, keys: list[str], call: Call | None = None) -> list[Lesson]:
        """Guards that cannot match `call`, if it is given, may be left out."""
        return lessons.guarding(self._db, project_id, keys)

    def note_turn(self, session: str, project_id: int, at: float) -> None:
        projects.note_session(self._db, session, project_id, at, had_turn=True)

    def add_worked(self, project_id: int, keys: list[str]) -> None:
        add_worked(self._db, project_id, keys)

    def automatic_guards(self, project_id: int | None) -> list[Lesson]:
        return lessons.with_automatic_guard(self._db, project_id)

    def add_clues(self, project_id: int, found: list[Clues], at: float) -> None:
        add_clues(self._db, project_id, [(clues, (at, at)) for clues in found])

    def clue_times(self, project_id: int, names: list[str]) -> list[float]:
        return clue_times(self._db, project_id, names)
