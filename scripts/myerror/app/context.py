"""What every use case works with, and finding the lesson or candidate that a person named."""

from __future__ import annotations

import os
import time

from myerror import __version__
from myerror.core.inputs import InputError, candidate_label, candidate_number, lesson_label, lesson_number
from myerror.core.keys import FILE_KEY
from myerror.core.model import RULE_KEY, Candidate, Lesson
from myerror.core.settings import ENFORCE, SHADOW, Settings
from myerror.core.times import HOUR, MINUTE
from myerror.store import candidates, files, lessons, notes
from myerror.store import db as database
from myerror.store.marks import Routine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection
    from typing import Protocol

    from myerror.core.facts.past import Past
    from myerror.core.model import World

    class Conversation(Protocol):
        """What the host's record of a running session shows."""

        def same_batch(self, first_call: str, second_call: str) -> bool | None:
            """None if there is no sign either way."""

        def loads(self, path: str, root: str) -> bool:
            """Whether the host gives Claude this file, in a session in the worktree at `root`."""

        def lessons_cut_off(self) -> set[int]:
            """Those that Claude was told only in turns that the user has since rewound."""


_MOST_CHECKS_IN_SH = 2000
_WATCHED_FOR = 20 * MINUTE  # This is a little over the time that a correction may take.


class Context:
    __slots__ = (
        "can_reply",
        "conversation",
        "db",
        "directory",
        "past",
        "routine",
        "session_notes",
        "settings",
        "world",
    )

    def __init__(
        self,
        directory: str,
        db: Connection,
        settings: Settings,
        *,
        world: World | None = None,
        can_reply: bool = False,
        session_notes: str = "",
        conversation: Conversation | None = None,
    ) -> None:
        self.directory = directory  # empty for a scratch database, which has no files beside it
        self.db = db
        self.routine = Routine(db)
        self.settings = settings
        self.world = world  # None when the past is replayed, which today's files cannot judge
        self.can_reply = can_reply  # whether Claude can still be told or denied anything
        self.session_notes = session_notes  # The data directory, if what rules do in a session may be noted there.
        self.conversation = conversation
        self.past: dict[int, Past] = {}

    def past_of(self, project_id: int) -> Past:
        """What a replay has shown of a project's disk and machines."""
        if project_id not in self.past:
            from myerror.core.facts.past import Past

            self.past[project_id] = Past(next((each.machines for each in self.past.values()), {}))
        return self.past[project_id]

    def wake(self, *markers: str) -> None:
        if self.directory:
            notes.wake(self.directory, *markers)


def refresh_idle_markers(ctx: Context, now: float) -> None:
    """Tells the launcher what it may skip. Call it inside a write transaction."""
    if not ctx.directory:
        return
    triggers = [lesson.trigger for lesson in lessons.with_key(ctx.db, RULE_KEY) if lesson.trigger]
    edits_matter, batches_matter = candidates.watchers_since(ctx.db, now - _WATCHED_FOR)
    edits_matter = edits_matter or bool(triggers) or lessons.any_guard_has_key(ctx.db, FILE_KEY)
    results_matter = any("output" in when for trigger in triggers for when in trigger["when"])
    notes.mark_idle(ctx.directory, notes.EDITS, idle=not edits_matter)
    notes.mark_idle(ctx.directory, notes.RESULTS, idle=not results_matter)
    notes.mark_idle(ctx.directory, notes.BATCH, idle=not batches_matter)
    notes.mark_has_rules(ctx.directory, present=bool(triggers))
    notes.remove_marks_before(ctx.directory, now - HOUR)
    if not _calls_script_is_current(ctx):
        live = lessons.with_live_check(ctx.db, _MOST_CHECKS_IN_SH + 1, now)
        script = "return 0\n"
        if len(live) <= _MOST_CHECKS_IN_SH:
            from myerror.app.machine import system
            from myerror.core.triggers.shortcut import script_for

            script = script_for([lesson.guard() for lesson in live], system())
        files.make_directory(notes.folder(ctx.directory))  # The shortcut writes there, and cannot make it.
        files.write(notes.calls_script_path(ctx.directory), _calls_script_stamp(ctx) + script)


def _calls_script_stamp(ctx: Context) -> str:
    return f"# Written by my-error {__version__}, after change {lessons.last_change(ctx.db)}.\n"


def _calls_script_is_current(ctx: Context) -> bool:
    return (files.read(notes.calls_script_path(ctx.directory)) or "").startswith(_calls_script_stamp(ctx))


def refresh_standby(ctx: Context) -> None:
    """Brings the standby copy of the guards, and the launcher's list of them, up to date.

    If that is not possible now, a later hook does it.
    """
    if not ctx.directory:
        return
    from myerror.store import standby  # A hook that changes no lesson does not need it.

    try:
        standby.refresh(ctx.db, ctx.directory)
        if not _calls_script_is_current(ctx):
            with database.without_waiting(ctx.db), database.writing(ctx.db):
                refresh_idle_markers(ctx, time.time())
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
