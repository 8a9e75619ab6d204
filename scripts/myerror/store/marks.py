"""What has been seen, has worked or was changed, and how far `scan` has read. Only paths are kept as text."""

from __future__ import annotations

import time

from myerror.core.guards.clues import MACHINE
from myerror.core.keys import fingerprint
from myerror.core.times import DAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from sqlite3 import Connection

    from myerror.core.guards.clues import Clue
    from myerror.core.model import Lesson

# What a purge erased is kept among the evidence, under an id that no lesson has, and is never pruned.
_NO_LESSON, _ERASED = 0, "erased"


def add_call(db: Connection, call_id: str, project_id: int, at: float, model: str, task: str) -> bool:
    """Whether the call is new."""
    if _was_pruned(db, call_id, at):
        return False
    row = (fingerprint(call_id), project_id, at, model, task)
    return db.execute("INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?, ?)", row).rowcount == 1


def has_call(db: Connection, call_id: str, at: float) -> bool:
    row = db.execute("SELECT 1 FROM calls WHERE id = ?", (fingerprint(call_id),)).fetchone()
    return row is not None or _was_pruned(db, call_id, at)


def _was_pruned(db: Connection, call_id: str, at: float) -> bool:
    if at > time.time() - 28 * DAY:  # Only old calls are pruned, so a hook need not look.
        return False
    from myerror.store.pruning import was_counted

    return was_counted(db, call_id, at)


def see(db: Connection, *name: str) -> bool:
    """Whether this is the first time."""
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


_EVERY_PROJECT = 0


def add_clues(db: Connection, times: Mapping[tuple[int, Clue], tuple[float, float]]) -> None:
    """`times` holds the first and the last time of each project's clues."""
    query = """INSERT INTO clues VALUES (?, ?, ?, ?, ?) ON CONFLICT (mark, project_id, place)
        DO UPDATE SET first_at = min(first_at, excluded.first_at), last_at = max(last_at, excluded.last_at)"""
    rows = [
        (_clue_mark(name), _EVERY_PROJECT if where == MACHINE else project_id, _clue_mark(where), first, last)
        for (project_id, (name, where)), (first, last) in times.items()
    ]
    db.executemany(query, rows)


def clue_times(db: Connection, project_id: int, names: Iterable[str], place: str | None = None) -> list[float]:
    """The first and the last time of each of these clues, in one place or in any."""
    query = """SELECT first_at, last_at FROM clues
        WHERE mark = ? AND project_id IN (?, ?) AND place = coalesce(?, place)"""
    where = (project_id, _EVERY_PROJECT, None if place is None else _clue_mark(place))
    return [at for name in names for row in db.execute(query, (_clue_mark(name), *where)) for at in row]


def last_mistake_at(db: Connection, lesson: Lesson) -> float:
    query = "SELECT coalesce(max(at), 0) FROM mistakes WHERE project_id = ? AND signature = ?"
    return float(db.execute(query, (lesson.project_id, lesson.signature)).fetchone()[0])


def _clue_mark(text: str) -> int:
    """Half a fingerprint keeps the table small, and is too short to confirm a guess at a long command."""
    return fingerprint(text) >> 32


def watermarks(db: Connection) -> dict[str, tuple[int, str]]:
    """By path: the position in bytes, and whatever else the reader needs to go on from there."""
    return {path: (position, state) for path, position, state in db.execute("SELECT * FROM watermarks")}


def put_watermark(db: Connection, path: str, position: int, state: str) -> None:
    db.execute("INSERT OR REPLACE INTO watermarks VALUES (?, ?, ?)", (path, position, state))


def has_watermarks(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM watermarks LIMIT 1").fetchone() is not None
