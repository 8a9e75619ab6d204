"""When each thing last worked or was changed, as fingerprints, so that the past can be scanned in any order."""

from __future__ import annotations

from myerror.core.fingerprint import fingerprint
from myerror.core.guards.clues import MACHINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from sqlite3 import Connection

    from myerror.core.guards.clues import Clue
    from myerror.core.lesson import Lesson

_EVERY_PROJECT = 0


def add(db: Connection, times: Mapping[tuple[int, Clue], tuple[float, float]]) -> None:
    """`times` holds the first and the last time of each project's clues."""
    query = """INSERT INTO clues VALUES (?, ?, ?, ?, ?) ON CONFLICT (mark, project_id, place)
        DO UPDATE SET first_at = min(first_at, excluded.first_at), last_at = max(last_at, excluded.last_at)"""
    rows = [
        (_mark(name), _EVERY_PROJECT if where == MACHINE else project_id, _mark(where), first, last)
        for (project_id, (name, where)), (first, last) in times.items()
    ]
    db.executemany(query, rows)


def times_of(db: Connection, project_id: int, names: Iterable[str], place: str | None = None) -> list[float]:
    """The first and the last time of each of these clues, in one place or in any."""
    query = """SELECT first_at, last_at FROM clues
        WHERE mark = ? AND project_id IN (?, ?) AND place = coalesce(?, place)"""
    where = (project_id, _EVERY_PROJECT, None if place is None else _mark(place))
    return [at for name in names for row in db.execute(query, (_mark(name), *where)) for at in row]


def last_mistake_at(db: Connection, lesson: Lesson) -> float:
    query = "SELECT coalesce(max(at), 0) FROM mistakes WHERE project_id = ? AND signature = ?"
    return float(db.execute(query, (lesson.project_id, lesson.signature)).fetchone()[0])


def _mark(text: str) -> int:
    """Half a fingerprint keeps the table small, and is too short to confirm a guess at a long command."""
    return fingerprint(text) >> 32
