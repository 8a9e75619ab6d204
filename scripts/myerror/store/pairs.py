"""Fingerprints of changes that wait for a second session."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.core.event import Event

PAIRED = "paired"  # This evidence belongs to no lesson. Its value is the mark of the error and the change.


def add(db: Connection, mark: int, failure_id: str, project_id: int, event: Event) -> None:
    query = """INSERT OR IGNORE INTO evidence (lesson_id, kind, ref, at, project_id, session, value, note)
        VALUES (0, ?, ?, ?, ?, ?, ?, '')"""
    db.execute(query, (PAIRED, failure_id, event.at, project_id, event.session, mark))


def remove(db: Connection, failure_id: str) -> None:
    db.execute("DELETE FROM evidence WHERE lesson_id = 0 AND kind = ? AND ref = ?", (PAIRED, failure_id))


def times_in_other_sessions(db: Connection, mark: int, project_id: int, session: str) -> list[float]:
    query = "SELECT at FROM evidence WHERE kind = ? AND value = ? AND project_id = ? AND session != ?"
    return [at for (at,) in db.execute(query, (PAIRED, mark, project_id, session))]
