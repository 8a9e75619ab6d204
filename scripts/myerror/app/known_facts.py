"""What firing, learning and telling a fact all ask: its record, and whether it holds on this disk and machine."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.machine import Present
from myerror.core.facts.drift import Drift, Misplaced, misplaced_path
from myerror.core.facts.fact import record_of
from myerror.core.facts.habit import Habit
from myerror.core.model import ACTIVE, GLOBAL, Call, Lesson
from myerror.store import lessons, marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.facts.past import Past
    from myerror.core.mistakes.mistake import Mistake


def view_of(ctx: Context, project_id: int) -> Present | Past:
    return Present() if ctx.world else ctx.past_of(project_id)


def misplaced(ctx: Context, call: Call, project_id: int) -> Misplaced | None:
    return misplaced_path(call, view_of(ctx, project_id))


def record_for(ctx: Context, mistake: Mistake, project_id: int, at: float, signature: str = "") -> Lesson | None:
    """The stored fact about this mistake, in any state, or else a new one. None if a lesson or a purge answers it."""
    trigger = mistake.spec["trigger"]
    known = [each for each in lessons.with_trigger(ctx.db, project_id, trigger) if each.guard().automatic]
    if known:
        return known[0] if all(each.is_fact for each in known) else None
    from myerror.app import delivery  # Most calls match no fact, and need not load it.

    if delivery.was_purged(ctx, trigger, project_id):
        return None
    fact = record_of(mistake, project_id, at, signature or f"fact: {trigger}")
    if isinstance(mistake, (Habit, Drift)):
        fact.guard_expires_at = None
        fact.scope = GLOBAL if isinstance(mistake, Habit) else fact.scope
    return fact


def has_worked(ctx: Context, mistake: Mistake, project_id: int) -> bool:
    key = mistake.spec.get("worked_key")
    return bool(key and "place" not in mistake.spec and marks.has_worked(ctx.db, project_id, key))


def holds_here(ctx: Context, fact: Lesson, call: Call, project_id: int) -> bool:
    """For a fact from the table."""
    habit = Habit.stored(fact)
    fits = habit.holds_where(view_of(ctx, project_id).has_trait(call, habit.spec["needs"]))
    return fits and not has_worked(ctx, habit, project_id)


def standing_of(fact: Lesson, now: float) -> str:
    """Its state in the words that users see."""
    if not fact.live:
        return "stopped"
    if fact.guard_expires_at is not None and now >= fact.guard_expires_at:
        return "expired"
    return "maybe cured" if fact.stood_down else "recurred" if fact.state == ACTIVE else "new"
