"""The frame around a person's change to one lesson: one transaction, a backup, and an account of what followed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from myerror.app.context import Context
from myerror.app.lifecycle import revisions
from myerror.app.lookup import lesson_named
from myerror.app.opening import back_up
from myerror.core.lesson import Lesson
from myerror.core.storable import shortened, storable
from myerror.store import db as database
from myerror.store import timeline

_LONGEST_NOTE = 2000


@dataclass(frozen=True)
class Change:
    lesson: Lesson
    entries: list[timeline.Entry]  # what the ledger gained, for any lesson; empty if nothing changed
    could_return: Lesson | None  # the predecessor that a rollback would bring back, if no version is in use


def change_lesson(ctx: Context, typed_id: object, apply: Callable[[Lesson], None]) -> Change:
    with database.writing(ctx.db):
        lesson, position = lesson_named(ctx, typed_id), timeline.position(ctx.db)
        apply(lesson)
        change = Change(lesson, timeline.after(ctx.db, position), _could_return(ctx, lesson))
    back_up(ctx)
    return change


def note_from(ctx: Context, typed: str) -> str:
    """A person's remark, fit to store."""
    return shortened(ctx.settings.redact(storable(typed)).strip(), _LONGEST_NOTE)


def _could_return(ctx: Context, lesson: Lesson) -> Lesson | None:
    predecessor = None if lesson.live else revisions.predecessor_of(ctx, lesson)
    waiting = predecessor and revisions.state_before_replacement(ctx, predecessor)
    return predecessor if waiting and not revisions.served_instead(ctx, lesson) else None
