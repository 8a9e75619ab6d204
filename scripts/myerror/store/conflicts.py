"""Live lessons that share a subject or a trigger, and differ in their fix."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.core.lesson import EVERYWHERE, LIVE_STATES, Lesson
from myerror.store import lessons
from myerror.store.db import marks

SUBJECT = "subject"
TRIGGER = "guard_trigger"


def groups(db: Connection, project_id: int, column: str) -> list[list[Lesson]]:
    """`column` is SUBJECT or TRIGGER. Only the lessons in a conflict are read."""
    here = f"{column} != '' AND audience IN (?, ?) AND state IN ({marks(len(LIVE_STATES))})"
    contested = f"SELECT {column} FROM lessons WHERE {here} GROUP BY {column} HAVING count(DISTINCT repair) > 1"
    parameters = (project_id, EVERYWHERE, *LIVE_STATES)
    found: dict[bytes, list[Lesson]] = {}
    for lesson in lessons.select(db, f"WHERE {here} AND {column} IN ({contested}) ORDER BY id", *parameters * 2):
        key = getattr(lesson, column).encode()
        found.setdefault(key.lower() if column == SUBJECT else key, []).append(lesson)  # as NOCASE folds: ASCII only
    return list(found.values())
