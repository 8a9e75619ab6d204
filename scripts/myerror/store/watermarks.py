"""How far `scan` has read each transcript."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection


def everything(db: Connection) -> dict[str, tuple[int, str]]:
    """By path: the position in bytes, and whatever else the reader needs to go on from there."""
    return {path: (position, state) for path, position, state in db.execute("SELECT * FROM watermarks")}


def put(db: Connection, path: str, position: int, state: str) -> None:
    db.execute("INSERT OR REPLACE INTO watermarks VALUES (?, ?, ?)", (path, position, state))


def exist(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM watermarks LIMIT 1").fetchone() is not None
