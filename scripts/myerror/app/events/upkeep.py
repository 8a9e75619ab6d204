"""Chores for the quiet ends of a session."""

from __future__ import annotations

import os
import time

from myerror.app.context import Context
from myerror.core.guards.guard import FILE_KEY
from myerror.core.times import DAY, MINUTE, MONTH
from myerror.store import backups, candidates, files, firings, lessons, notes
from myerror.store import db as database

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

_COURTESY = 0.025  # between two steps of pruning; SQLite retries a lock at least this often while a hook waits
_WATCHED_FOR = 20 * MINUTE  # a little over the time that a correction may take


def refresh_idle_markers(ctx: Context, now: float) -> None:
    """Call it inside a write transaction."""
    file_guards = lessons.any_guard_has_key(ctx.db, FILE_KEY)
    edits_matter, turns_matter = candidates.watchers_since(ctx.db, now - _WATCHED_FOR)
    notes.mark_idle(ctx.directory, notes.FILE_GUARDS, idle=not file_guards)
    notes.mark_idle(ctx.directory, notes.EDITS, idle=not (file_guards or edits_matter))
    notes.mark_idle(ctx.directory, notes.BATCH, idle=not turns_matter)


def daily(ctx: Context, now: float) -> None:
    """Drop what has expired, and take a backup. Call it outside a transaction."""
    if database.schema_version(ctx.db) != database.SCHEMA_VERSION:  # Its migration is still to come.
        return
    if _is_new_day(ctx.db, now):
        with database.writing(ctx.db):
            if _is_new_day(ctx.db, now):
                firings.add_day(ctx.db, now)
    _, _, tidied = firings.latest_days(ctx.db)[0]
    if tidied and not backups.is_due(ctx.directory, now):
        return
    if backups.is_large(ctx.directory):
        from myerror.app import background

        background.start(ctx.directory, database.UPKEEP, now)
    else:
        tidy(ctx.db, ctx.directory, now, unhurried=False)


def tidy(db: Connection, directory: str, now: float, *, unhurried: bool) -> None:
    """The day's pruning, unless it is done, and then a backup, so that pruned text leaves that too."""
    from myerror.app.repair import take_backup

    with database.Lock(directory, database.UPKEEP, database.HOOK_PATIENCE if unhurried else 0):
        (today, _, tidied), *earlier = firings.latest_days(db)
        if not tidied:
            # Today's clock may be wrong, so nothing goes unless it was already old on the previous day of use.
            for _, previous, _ in earlier:
                _prune(db, directory, min(now, previous), _COURTESY if unhurried else 0)
        take_backup(db, directory, now, database.COMMAND_PATIENCE if unhurried else 0)
        with database.writing(db):
            firings.note_tidied(db, today)


def work(directory: str, job: str) -> None:
    """The whole life of the process that `background.start` starts."""
    from myerror.app import background
    from myerror.app.repair import repair

    damaged = job == database.REPAIR or not _tidy_unless_damaged(directory)
    if damaged and (notice := repair(directory, time.time())) and os.path.isdir(directory):
        notes.leave_notice(directory, notice)
    background.note_finished(directory, job)


def _tidy_unless_damaged(directory: str) -> bool:
    db = database.connect_to_ours(database.path_in(directory), database.COMMAND_PATIENCE)
    try:
        tidy(db, directory, time.time(), unhurried=True)
    except database.Error as error:
        if not database.is_corrupt(error):
            raise
        return False
    finally:
        db.close()
    return True


def _is_new_day(db: Connection, now: float) -> bool:
    return all(abs(now - at) >= DAY for _, at, _ in firings.latest_days(db)[:1])


def _prune(db: Connection, directory: str, moment: float, pause: float) -> None:
    from myerror.store import pruning

    for _ in pruning.steps(db, moment):
        time.sleep(pause)
    notes.remove_before(directory, moment - MONTH)
    for folder in (directory, backups.folder(directory)):
        files.remove_older_than(folder, moment - DAY, suffix=".tmp")  # left by a process that was killed
    backups.remove_old_migration_backups(directory, moment)
    pruning.give_back_space(db)
