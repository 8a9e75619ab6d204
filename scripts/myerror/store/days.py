"""One reading of the clock for each day of use. A wrong clock shows as a reading that its neighbours contradict."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection


def latest(db: Connection) -> list[tuple[int, float, bool]]:
    """(Id, reading, whether its upkeep is done) of the last two days, the newer first."""
    return db.execute("SELECT id, at, tidied FROM days ORDER BY id DESC LIMIT 2").fetchall()


def first(db: Connection, count: int) -> list[float]:
    return [at for (at,) in db.execute("SELECT at FROM days ORDER BY id LIMIT ?", (count,))]


def add(db: Connection, at: float) -> None:
    db.execute("INSERT INTO days (at) VALUES (?)", (at,))


def note_tidied(db: Connection, day_id: int) -> None:
    db.execute("UPDATE days SET tidied = 1 WHERE id = ?", (day_id,))
