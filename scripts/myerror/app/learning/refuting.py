"""What follows when a mistake succeeds: it is weighed against the times that its guard was right."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.lifecycle import MOVES
from myerror.core.model import RETIRED, Lesson
from myerror.store import evidence, ledger

# The ledger's reasons. They are how a refuted lesson is told from one that the user retired.
FIRED_IN_VAIN, NOW_WORKS = "its guard fired, and the call succeeded", "the mistake now works"
CONFIRMATIONS_NEEDED = 3
_SAME_CALL = 60  # A hook and a transcript give one call slightly different times.


def refute(ctx: Context, lesson: Lesson, at: float, call_id: str, reason: str) -> bool:
    """Returns whether the lesson falls. An automatic one is retired. A success counts once, and only if it is news."""
    if not lesson.live or at < lesson.mistake_seen_at:
        return False
    earlier = evidence.refuted_at(ctx.db, lesson.id)
    is_counted = not call_id and at < max(earlier, default=0.0) + _SAME_CALL
    if is_counted or not evidence.add(ctx.db, lesson.id, evidence.REFUTED, at, ref=call_id or None):
        return False
    # After an install or an edit that may have cured the mistake, its success is no luck.
    if not lesson.stood_down and evidence.confirmations(ctx.db, lesson.id) >= CONFIRMATIONS_NEEDED * (len(earlier) + 1):
        return False
    if lesson.automatic:
        ledger.move(ctx.db, lesson, at, "retired", reason)
    return True


def retired_at(ctx: Context, lesson: Lesson) -> float | None:
    """When a success retired it. None if it is live, or if the user or its harms stopped it."""
    moves = [entry for entry in ledger.of_lesson(ctx.db, lesson.id) if entry.action in MOVES]
    was_refuted = lesson.state == RETIRED and moves and moves[-1].note in (FIRED_IN_VAIN, NOW_WORKS)
    return moves[-1].at if was_refuted else None
