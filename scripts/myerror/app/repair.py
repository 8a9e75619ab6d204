"""Getting over a corrupt database."""

from __future__ import annotations

from contextlib import closing

from myerror.core.lesson import SUPERSEDED
from myerror.store import backups, idle, ledger, lessons, salvage
from myerror.store import db as database


def repair(directory: str, now: float) -> str | None:
    """What to tell the user; None if the database is sound, or another process is seeing to it."""
    replaced = salvage.replace_if_corrupt(directory, now)
    if replaced is None:
        return None
    set_aside, restored = replaced
    idle.wake(directory, *idle.ALL)
    with closing(database.open_in(directory)) as db, database.writing(db):
        for lesson_id in backups.forgotten_since(directory):
            lesson = lessons.get(db, lesson_id)
            if lesson and lesson.state != SUPERSEDED:
                lesson.state = SUPERSEDED
                ledger.save(db, lesson, now, "forgotten", "it was forgotten after the backup was taken")
    outcome = "the latest backup was restored" if restored else "there was no backup, so a new one was started"
    return f"my-error: the database was corrupt, and {outcome}. The damaged file is kept as {set_aside}"
