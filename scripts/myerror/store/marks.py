"""What has been seen, and what has worked. These tables hold fingerprints, never the text."""

from __future__ import annotations

import time

from myerror.core.fingerprint import fingerprint
from myerror.core.times import DAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from sqlite3 import Connection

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
