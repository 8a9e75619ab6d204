"""What every use case works with, and finding the lesson or candidate that a person named."""

from __future__ import annotations

import os

from myerror.core.inputs import InputError, candidate_label, candidate_number, lesson_label, lesson_number
from myerror.core.keys import FILE_KEY
from myerror.core.model import Candidate, Lesson
from myerror.core.settings import ENFORCE, SHADOW, Settings
from myerror.core.times import MINUTE
from myerror.store import candidates, lessons, notes, standby
from myerror.store import db as database
from myerror.store.marks import Routine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from sqlite3 import Connection

    from myerror.core.model import World


_WATCHED_FOR = 20 * MINUTE  # This is a little over the time that a correction may take.


class Context:
    __slots__ = ("can_reply", "db", "directory", "routine", "same_batch", "settings", "world")

    def __init__(
        self,
        directory: str,
        db: Connection,
        settings: Settings,
        *,
        world: World | None = None,
        can_reply: bool = False,
        same_batch: Callable[[str, str], bool | None] | None = None,
    ) -> None:
        self.directory = directory  # empty for a scratch database, which has no files beside it
        self.db = db
        self.routine = Routine(db)
        self.settings = settings
        self.world = world  # None when the past is replayed, which today's files cannot judge
        self.can_reply = can_reply  # whether Claude can still be told or denied anything
        self.same_batch = same_batch  # were these two calls made in one batch? None: no sign

    def wake(self, *markers: str) -> None:
        if self.directory:
            notes.wake(self.directory, *markers)


def refresh_idle_markers(ctx: Context, now: float) -> None:
    """Call it inside a write transaction."""
    file_guards = lessons.any_guard_has_key(ctx.db, FILE_KEY)
    edits_matter, batches_matter = candidates.watchers_since(ctx.db, now - _WATCHED_FOR)
    notes.mark_idle(ctx.directory, notes.FILE_GUARDS, idle=not file_guards)
    notes.mark_idle(ctx.directory, notes.EDITS, idle=not (file_guards or edits_matter))
    notes.mark_idle(ctx.directory, notes.BATCH, idle=not batches_matter)


def refresh_standby(ctx: Context) -> None:
    """Brings the standby copy of the guards up to date. If that is not possible now, a later hook does it."""
    try:
        if ctx.directory:
            standby.refresh(ctx.db, ctx.directory)
    except (database.Error, OSError):
        pass


def with_mode_override(settings: Settings) -> Settings:
    override = os.environ.get("MY_ERROR_MODE", "").strip().upper()
    if override in (SHADOW, ENFORCE):
        settings.values["mode"] = override
    return settings


def lesson_named(ctx: Context, typed: object, *, even_purged: bool = False) -> Lesson:
    number = lesson_number(typed)
    lesson = lessons.get(ctx.db, number)
    if lesson is None:
        raise InputError(f"there is no lesson {lesson_label(number)}; `my-error lessons` lists them")
    if lesson.purged and not even_purged:
        raise InputError(f"{lesson.label} was purged")
    return lesson


def candidate_named(ctx: Context, typed: object) -> Candidate:
    number = candidate_number(typed)
    candidate = candidates.get(ctx.db, number)
    if candidate is None:
        raise InputError(f"there is no candidate {candidate_label(number)}; `my-error review` lists them")
    return candidate
