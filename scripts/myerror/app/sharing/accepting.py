"""A person puts imported lessons to use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from myerror.app.context import Context
from myerror.app.lifecycle import revisions
from myerror.app.lookup import lesson_named
from myerror.app.opening import back_up
from myerror.core.errors import InputError
from myerror.core.lesson import ACTIVE, GUARD_LIFETIME, INACTIVE, Lesson
from myerror.store import db as database
from myerror.store import idle, ledger, shared_lessons


@dataclass
class Accepted:
    lesson: Lesson
    is_new: bool
    replaced: Lesson | None = None


def acceptable(ctx: Context, project_id: int) -> list[Lesson]:
    """What may be accepted in bulk: not what its own source found harmful."""
    harmful = shared_lessons.that_came(ctx.db, shared_lessons.FOUND_HARMFUL)
    return [lesson for lesson in shared_lessons.waiting_in(ctx.db, project_id) if lesson.id not in harmful]


def accept(
    ctx: Context, typed_ids: Sequence[object], now: float, *, scope: str | None, confidence: float | None
) -> list[Accepted]:
    """All of them, or none."""
    with database.writing(ctx.db):
        named = {lesson.id: lesson for lesson in (lesson_named(ctx, typed) for typed in typed_ids)}
        # Oldest first, so that a revision finds its predecessor in use, and replaces it.
        accepted = [_accept_one(ctx, named[number], now, scope, confidence) for number in sorted(named)]
        if any(each.is_new and each.lesson.guard_json for each in accepted):
            ctx.wake(idle.FILE_GUARDS, idle.EDITS)
    if any(each.is_new for each in accepted):
        back_up(ctx)
    return accepted


def _accept_one(ctx: Context, lesson: Lesson, now: float, scope: str | None, confidence: float | None) -> Accepted:
    if lesson.live:
        return Accepted(lesson, is_new=False)
    if lesson.state != INACTIVE:
        raise InputError(f"{lesson.label} is {lesson.state}, and only an inactive lesson can be accepted")
    lesson.state, lesson.matched_at = ACTIVE, now
    lesson.scope, lesson.confidence = scope or lesson.scope, confidence or lesson.confidence
    if lesson.guard_expires_at is not None:
        lesson.guard_expires_at = now + GUARD_LIFETIME
    ledger.save(ctx.db, lesson, now, "accepted", "a person accepted the import")
    return Accepted(lesson, is_new=True, replaced=_replace_predecessors(ctx, lesson, now))


def _replace_predecessors(ctx: Context, lesson: Lesson, now: float) -> Lesson | None:
    """Versions that were never accepted may lie between it and the one in use, which is returned."""
    earlier = revisions.predecessor_of(ctx, lesson)
    while earlier and earlier.state == INACTIVE:
        revisions.step_aside(ctx, earlier, lesson, now)
        earlier = revisions.predecessor_of(ctx, earlier)
    served = revisions.served_instead(ctx, lesson) if lesson.predecessor_id else None
    if served:
        revisions.step_aside(ctx, served, lesson, now)
    return served
