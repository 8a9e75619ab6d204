"""A person says how a lesson did."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.lifecycle import outcomes, revisions, standing
from myerror.app.lifecycle.changes import Change, change_lesson, note_from
from myerror.core.lesson import Lesson
from myerror.core.times import DAY
from myerror.store import evidence


def give(ctx: Context, typed_id: object, kind: str, now: float, *, session: str = "", remark: str = "") -> Change:
    """`kind` is HELPED, HARMED or WRONG. `session` is empty outside Claude Code."""
    note = f"feedback: {note_from(ctx, remark)}" if remark.strip() else "feedback"
    # In a session this is the outcome that a hook may have seen too. Outside, each counts, and a day is one session.
    ref, session = (f"{session}/", session) if session else (None, f"day {now // DAY:.0f}")

    def apply(lesson: Lesson) -> None:
        if kind != evidence.WRONG:
            outcomes.record(ctx, lesson, kind, now, ref=ref, session=session, note=note)
            return
        evidence.add(ctx.db, lesson.id, kind, now, ref=ref, session=session, note=note)
        reason = f"it is wrong ({note})"
        if lesson.predecessor_id and lesson.live:
            revisions.roll_back(ctx, lesson, now, reason)
        else:
            standing.put_away(ctx, lesson, now, reason)

    return change_lesson(ctx, typed_id, apply)
