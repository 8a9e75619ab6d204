"""Opening the store for a command or a library caller, which can afford to wait and to report errors."""

from __future__ import annotations

import os

from myerror.app.context import Context, with_mode_override
from myerror.app.workplace import ThisMachine
from myerror.core.settings import Settings
from myerror.store import db as database
from myerror.store import notes, schema, settings_file


def open_store(
    directory: str, *, create: bool, settings: Settings | None = None, patience: float = database.COMMAND_PATIENCE
) -> Context:
    """Without `create`, a database that was never made reads as an empty one, and stays missing."""
    settings = with_mode_override(settings or settings_file.load(directory))
    waiting = notes.spooled(directory)
    if not (create or waiting or os.path.exists(database.path_in(directory)) or schema.was_lost(directory)):
        db = database.connect(":memory:")
        schema.migrate(db)
        return Context("", db, settings, world=ThisMachine())
    ctx = Context(directory, schema.open_in(directory, patience), settings, world=ThisMachine())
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
