"""Chores for the quiet ends of a session."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.candidate import LIFETIME
from myerror.core.guards.guard import FILE_KEY
from myerror.core.times import DAY, MINUTE, MONTH
from myerror.store import backups, candidates, evidence, files, idle, lessons, notes, open_failures
from myerror.store import db as database

_WATCHED_FOR = 20 * MINUTE  # a little over the time that a correction may take


def refresh_idle_markers(ctx: Context, now: float) -> None:
    """Call it inside a write transaction."""
    file_guards = lessons.any_guard_has_key(ctx.db, FILE_KEY)
    edits_matter, turns_matter = open_failures.watchers_since(ctx.db, now - _WATCHED_FOR)
    idle.mark(ctx.directory, idle.FILE_GUARDS, idle=not file_guards)
    idle.mark(ctx.directory, idle.EDITS, idle=not (file_guards or edits_matter))
    idle.mark(ctx.directory, idle.BATCH, idle=not turns_matter)


def daily(ctx: Context, now: float) -> None:
    """Drop what has expired, and take a backup. Call it outside a transaction."""
    if not backups.is_due(ctx.directory, now):
        return
    with database.writing(ctx.db):
        candidates.remove_before(ctx.db, now - LIFETIME)
        open_failures.remove_before(ctx.db, now - DAY)
        evidence.clear_contexts_before(ctx.db, now - MONTH)
    notes.remove_before(ctx.directory, now - MONTH)
    for folder in (ctx.directory, backups.folder(ctx.directory)):
        files.remove_older_than(folder, now - DAY, suffix=".tmp")  # left by a process that was killed
    backups.take(ctx.db, ctx.directory)
