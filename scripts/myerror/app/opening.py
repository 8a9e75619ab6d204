"""Opening the store for a command or a library caller, which can afford to wait and to report errors."""

from __future__ import annotations

import os
import time

from myerror.app.context import Context, with_mode_override
from myerror.app.repair import repair, take_backup
from myerror.app.workplace import ThisMachine
from myerror.core.settings import Settings
from myerror.store import db as database
from myerror.store import ledger, migrations, notes, settings_file
from myerror.store.routine import Routine


def open_store(
    directory: str, *, create: bool, settings: Settings | None = None, patience: float = database.COMMAND_PATIENCE
) -> Context:
    """Without `create`, a database that was never made reads as an empty one, and stays missing."""
    settings = with_mode_override(settings or settings_file.load(directory))
    waiting = notes.spooled(directory)
    if not (create or waiting or os.path.exists(database.path_in(directory)) or migrations.was_lost(directory)):
        db = database.connect(":memory:")
        migrations.migrate(db)
        return Context("", db, settings, world=ThisMachine())
    ctx = Context(directory, database.open_in(directory, patience), settings, world=ThisMachine())
    try:
        if waiting:
            _store_waiting(ctx, waiting)
    except BaseException:
        ctx.db.close()
        raise
    return ctx


def _store_waiting(ctx: Context, waiting: list[str]) -> None:
    from myerror.app.events import backlog

    try:
        backlog.store(ctx, waiting)
    except Exception as error:
        if not (database.is_busy(error) or database.is_disk_trouble(error)):  # they can go on waiting
            raise


def scratch_copy(ctx: Context) -> Context:
    """The same contents in a database that vanishes when it is closed."""
    db = database.connect("")
    ctx.db.backup(db)
    return Context("", db, ctx.settings, world=ctx.world)


def back_up(ctx: Context) -> None:
    """After a change that a person made. The change stands even if there is no room for the backup.

    The backup checks the whole database. If it is damaged it is repaired now, while a loss can still be reported.
    """
    if ctx.directory and not _back_up_unless_damaged(ctx):
        _repair_after_change(ctx)
        _back_up_unless_damaged(ctx)


def _back_up_unless_damaged(ctx: Context) -> bool:
    try:
        take_backup(ctx.db, ctx.directory, time.time(), database.COMMAND_PATIENCE)
    except Exception as error:
        if not (database.is_busy(error) or database.is_disk_trouble(error) or database.is_corrupt(error)):
            raise
        return not database.is_corrupt(error)
    return True


def _repair_after_change(ctx: Context) -> None:
    """Leaves `ctx` on the repaired database, and raises an error if the last change to a lesson is not in it."""
    try:
        position = ledger.end(ctx.db)
    except database.Error:
        position = 0  # The change wrote no lesson, or it would have met this damage itself.
    ctx.db.close()
    notice = repair(ctx.directory, time.time())
    ctx.db = database.open_in(ctx.directory)
    ctx.routine = Routine(ctx.db)
    if notice:
        notes.leave_notice(ctx.directory, notice)
    if ledger.end(ctx.db) < position:
        raise database.Error("it was damaged and has been repaired, but this change was not kept; make it again")
