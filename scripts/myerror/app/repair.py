"""Getting over a database that is damaged, missing, or older than its backup."""

from __future__ import annotations

import os

from myerror.app import background
from myerror.core.model import SUPERSEDED
from myerror.store import backups, ledger, lessons, notes, projects, salvage
from myerror.store import db as database

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

    from myerror.core.model import Lesson
    from myerror.store.salvage import Replaced

_LONGEST_REPAIR = 300.0


def repair(directory: str, now: float, *, patient: bool = True) -> str | None:
    """What to tell the user; None if the database is sound by now. Unless `patient`, a busy one raises that error."""
    from myerror.store import salvage

    if not os.path.isdir(directory):
        return None
    with database.Lock(directory, database.REPAIR, _LONGEST_REPAIR if patient else 0):
        patience = database.COMMAND_PATIENCE if patient else database.HOOK_PATIENCE
        replaced = salvage.replace_if_corrupt(directory, now, patience)
        if replaced is None:
            return None
        notes.wake(directory, *notes.IDLE_MARKERS)
        db = database.connect_existing(database.path_in(directory))
        try:
            with database.writing(db):
                _forget_again(db, directory, now)
        finally:
            db.close()
    return _account(replaced)


def repair_in_hook(directory: str, now: float) -> str | None:
    """Like `repair`, but None also when another process is seeing to it. That process leaves the notice."""
    if backups.is_large(directory, backups.MOST_BYTES_TO_REPAIR):
        background.start(directory, database.REPAIR, now)
        return None
    try:
        return repair(directory, now, patient=False)
    except database.Error as error:
        if not database.is_busy(error):
            raise
        return None


def take_backup(db: Connection, directory: str, now: float, patience: float) -> None:
    """Replaces the latest backup, after bringing back any lesson that only the backup still has."""
    with database.Lock(directory, database.BACKUP, patience):
        if lost := _lost_since_backup(db, directory):
            kept = backups.keep_latest(directory, f"kept-{now:.0f}.db")
            with database.writing(db):
                _bring_back(db, lost, now)
                _forget_again(db, directory, now)
                notes.wake(directory, *notes.IDLE_MARKERS)
            notes.leave_notice(
                directory,
                f"my-error: the database had lost {len(lost)} lesson(s), or changes to them, so they were restored "
                f"from the backup. That backup is kept as {kept}",
            )
        backups.take(db, directory)


def _lost_since_backup(db: Connection, directory: str) -> list[tuple[Lesson, str, bool]]:
    if not os.path.exists(backups.latest(directory)):
        return []
    backup = database.connect_existing(backups.latest(directory), mode="ro")
    try:
        return [] if database.has_only_other_tables(backup) else salvage.lost_lessons(db, backup)
    except database.Error as error:
        if not database.is_corrupt(error):
            raise
        return []  # If the damage is not the backup's, the copy fails its check and replaces nothing.
    finally:
        backup.close()


def _bring_back(db: Connection, lost: list[tuple[Lesson, str, bool]], now: float) -> None:
    new_ids: dict[int | None, int] = {}
    for lesson, project, known in lost:
        old_id = lesson.id
        lesson.id = old_id if known else 0  # Its id may have been given to another lesson since.
        lesson.project_id = projects.ensure(db, project) if project else lesson.project_id
        lesson.predecessor_id = new_ids.get(lesson.predecessor_id, lesson.predecessor_id)
        ledger.save(db, lesson, now, "salvaged", "only the backup still had it")
        new_ids[old_id] = lesson.id


def _forget_again(db: Connection, directory: str, now: float) -> None:
    for lesson_id in backups.forgotten_since(directory):
        lesson = lessons.get(db, lesson_id)
        if lesson and lesson.state != SUPERSEDED:
            ledger.move(db, lesson, now, "forgotten", "it was forgotten after the backup was taken")


def _account(replaced: Replaced) -> str:
    outcome = "the latest backup was restored" if replaced.restored else "there was no backup, so a new one was started"
    if replaced.set_aside is None:
        return f"my-error: the database was missing, and {outcome}"
    rest = ", with all that could still be read" if replaced.salvaged else ""
    return f"my-error: the database was corrupt, and {outcome}{rest}. The damaged file is kept as {replaced.set_aside}"
