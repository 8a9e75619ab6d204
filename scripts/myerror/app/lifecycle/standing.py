"""A person retires a lesson, restores it, or undoes a revision."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.lifecycle import revisions
from myerror.app.lifecycle.changes import Change, change_lesson, note_from
from myerror.core.errors import InputError
from myerror.core.lesson import ACTIVE, GUARD_LIFETIME, INACTIVE, RETIRED, TRIAL, Lesson
from myerror.store import evidence, ledger, timeline


def retire(ctx: Context, typed_id: object, now: float, remark: str = "") -> Change:
    reason = note_from(ctx, remark) or "it is no longer needed"
    return change_lesson(ctx, typed_id, lambda lesson: put_away(ctx, lesson, now, reason))


def put_away(ctx: Context, lesson: Lesson, now: float, reason: str) -> None:
    if lesson.state != RETIRED:
        lesson.state = RETIRED
        ledger.save(ctx.db, lesson, now, "retired", reason)


def roll_back(ctx: Context, typed_id: object, now: float, remark: str = "") -> Change:
    def apply(lesson: Lesson) -> None:
        predecessor, served = revisions.predecessor_of(ctx, lesson), revisions.served_instead(ctx, lesson)
        if served and served.id > lesson.id:
            raise InputError(f"{served.label} is served in place of {lesson.label}; roll that one back")
        if predecessor is None:
            raise InputError(f"{lesson.label} revises no lesson; `my-error retire {lesson.label}` stops it")
        if predecessor.purged:
            raise InputError(f"its predecessor was purged; `my-error retire {lesson.label}` stops it")
        if not lesson.live and (served or not revisions.state_before_replacement(ctx, predecessor)):
            raise InputError(f"{lesson.label} is {lesson.state} already, and has no place to give back")
        revisions.roll_back(ctx, lesson, now, note_from(ctx, remark) or "a person asked for it")

    return change_lesson(ctx, typed_id, apply)


def restore(ctx: Context, typed_id: object, now: float, *, activate: bool = False) -> Change:
    def apply(lesson: Lesson) -> None:
        if revisions.never_accepted(ctx, lesson):
            if lesson.state == INACTIVE:
                raise InputError(f"{lesson.label} was imported; `my-error accept {lesson.label}` activates it")
            revisions.bring_back(ctx, lesson, INACTIVE, now, "restored", "it is still to be accepted")
            return
        if not lesson.live:
            _start_afresh(ctx, lesson, now)
        elif not (activate and lesson.state == TRIAL):
            raise InputError(f"{lesson.label} needs no restoring: its state is {lesson.state}")
        if activate:
            lesson.state = ACTIVE
            ledger.save(ctx.db, lesson, now, "activated", "a person vouched for it")

    return change_lesson(ctx, typed_id, apply)


def _start_afresh(ctx: Context, lesson: Lesson, now: float) -> None:
    served = revisions.served_instead(ctx, lesson)
    if served and served.id != lesson.predecessor_id:
        way = "rollback" if served.id > lesson.id else "retire"
        raise InputError(f"{served.label} is served in place of {lesson.label}; run `my-error {way} {served.label}`")
    evidence.add(ctx.db, lesson.id, evidence.RESTORED, now)
    lesson.confidence = max(lesson.confidence, timeline.of_lesson(ctx.db, lesson.id)[0].lesson.confidence)
    if lesson.guard_expires_at is not None and lesson.guard_expires_at <= now:
        lesson.guard_expires_at = now + GUARD_LIFETIME
    revisions.bring_back(ctx, lesson, TRIAL, now, "restored", "it is judged by what happens from here on")
    if served:
        revisions.step_aside(ctx, served, lesson, now)
