"""What has been seen, and what has worked. These tables hold fingerprints, never the text."""

from __future__ import annotations

from myerror.core.fingerprint import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection


def add_call(db: Connection, call_id: str, project_id: int, at: float, model: str, task: str) -> bool:
    """Whether the call is new."""
    row = (fingerprint(call_id), project_id, at, model, task)
    return db.execute("INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?, ?)", row).rowcount == 1


def has_call(db: Connection, call_id: str) -> bool:
    return db.execute("SELECT 1 FROM calls WHERE id = ?", (fingerprint(call_id),)).fetchone() is not None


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
