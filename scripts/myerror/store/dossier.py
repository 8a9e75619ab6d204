"""Everything that is recorded about one lesson, for people to read."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.store import candidates, evidence
from myerror.store.db import marks


def flagged(db: Connection, lesson_id: int, kind: str) -> int:
    """How much of its evidence of one kind has the value 1."""
    query = "SELECT count(*) FROM evidence INDEXED BY evidence_once WHERE lesson_id = ? AND kind = ? AND value = 1"
    return int(db.execute(query, (lesson_id, kind)).fetchone()[0])


def last_delivered_at(db: Connection, lesson_id: int) -> float | None:
    query = """SELECT max(at) FROM (SELECT at FROM evidence WHERE lesson_id = ? AND kind = ?
        UNION ALL SELECT last_at FROM delivery_totals WHERE lesson_id = ?)"""
    moment: float | None = db.execute(query, (lesson_id, evidence.DELIVERED, lesson_id)).fetchone()[0]
    return moment


def notes(db: Connection, lesson_id: int, kinds: tuple[str, ...]) -> list[tuple[float, str, str]]:
    """(When, kind, note), oldest first."""
    query = f"SELECT at, kind, note FROM evidence WHERE lesson_id = ? AND kind IN ({marks(len(kinds))}) ORDER BY id"
    return db.execute(query, (lesson_id, *kinds)).fetchall()


def firing_outcomes(db: Connection, lesson_id: int) -> dict[str, int]:
    return dict(db.execute("SELECT outcome, count(*) FROM firings WHERE lesson_id = ? GROUP BY 1", (lesson_id,)))


def first_excerpt(db: Connection, lesson_id: int) -> str:
    """The error line or the correction that it was learned from, for as long as the candidate is kept."""
    found = candidates.select(db, "WHERE lesson_id = ? ORDER BY id LIMIT 1", lesson_id)
    return found[0].excerpt if found else ""
