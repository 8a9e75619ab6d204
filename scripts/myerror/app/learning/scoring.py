"""What a finished call says about the guards that saw it coming, and about the fixes that Claude was given."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.events.guarding import guards_for
from myerror.core.event import SCAN, Event
from myerror.core.lesson import RETIRED, Lesson
from myerror.core.outcome.diagnosis import IGNORED, SUCCESS, Diagnosis
from myerror.store import firings, lessons


def score(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> list[Lesson]:
    """Returns the lessons whose prediction came true."""
    confirmed = _settle_firings(ctx, event, project_id, diagnosis)
    if diagnosis.result == SUCCESS:
        _retire_disproved(ctx, event, project_id, diagnosis)
    if diagnosis.result != IGNORED and event.origin != SCAN:  # nothing was delivered to the past
        _credit_fixes(ctx, event, project_id, diagnosis)
    return confirmed


def _settle_firings(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> list[Lesson]:
    confirmed = []
    for lesson_id, outcome in firings.outcomes_of_call(ctx.db, event.call.id).items():
        lesson = lessons.get(ctx.db, lesson_id)
        if outcome != firings.PENDING or lesson is None or not lesson.guard_json:
            continue
        from myerror.core.guards.guard_outcome import settle

        outcome = settle(lesson.guard(), event.call, diagnosis)
        firings.settle(ctx.db, event.call.id, lesson_id, outcome, event.at)
        if outcome == "confirmed":
            confirmed.append(lesson)
        elif outcome == "refuted":
            # Every repair of a mistake falls with the mistake.
            for refuted in (lesson, *lessons.rivals(ctx.db, lesson, project_id)):
                _retire(ctx, refuted, event, "its guard fired, and the call succeeded")
    return confirmed


def _retire_disproved(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> None:
    """A guard is silent once the world has changed, but its lesson would go on being taught."""
    guarded = guards_for(ctx, event, project_id)
    if not guarded:
        return
    from myerror.core.guards.guard_outcome import disproves

    for lesson in guarded:
        # Read again: this same call may just have retired it.
        if disproves(lesson.guard(), event.call, diagnosis) and (current := lessons.get(ctx.db, lesson.id)):
            _retire(ctx, current, event, "the mistake now works")


def _retire(ctx: Context, lesson: Lesson, event: Event, reason: str) -> None:
    if lesson.automatic and lesson.live:
        from myerror.store import ledger

        lesson.state = RETIRED
        ledger.save(ctx.db, lesson, event.at, "retired", reason)


def _credit_fixes(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> None:
    for lesson in lessons.guarded_in_context(ctx.db, event.session, event.agent):
        from myerror.core.guards.guard_outcome import fix_outcome

        outcome = fix_outcome(lesson.guard(), event.call, diagnosis) if lesson.live else ""
        if outcome:
            from myerror.app.lifecycle import outcomes

            # One delivery earns one outcome of each kind, however often its fix is then used.
            delivery = f"{event.session}/{event.agent}"
            outcomes.observe(
                ctx,
                lesson,
                outcome,
                event.at,
                ref=delivery,
                project_id=project_id,
                session=event.session,
                may_demote=lesson.automatic,
            )
