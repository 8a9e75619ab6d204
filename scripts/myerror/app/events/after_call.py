"""After a call: what really happened, and everything that follows from it."""

from __future__ import annotations

from myerror.app import neighbours
from myerror.app.context import Context
from myerror.app.events.guarding import may_be_a_habit
from myerror.app.learning import pairing, scoring
from myerror.core.diagnose.diagnosis import FAILURE, SUCCESS, Diagnosis, diagnose
from myerror.core.diagnose.known_good import worked_keys
from myerror.core.event import Decision, Event
from myerror.core.model import CONFIDENCE, HOOK_DENIAL, REFUSED, SHELL, Call
from myerror.store import candidates, evidence, lessons

_BUDGET = 4000


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    decision.diagnosis = diagnosis = diagnose(event.call)
    if diagnosis.result == FAILURE and ctx.can_reply:
        from myerror.app.learning import failure_advice

        failure_advice.offer(ctx, event, project_id, diagnosis, decision)
    if ctx.can_reply and not decision.context:
        _brief_on_entering(ctx, event, project_id, decision)
    if ctx.can_reply and ctx.settings.values["facts"] != "off":
        fired = evidence.facts_fired_on(ctx.db, event.call.id)
        if fired or _may_prove_a_fact(event.call, diagnosis):
            from myerror.app import fact_telling

            fact_telling.explain(ctx, event, project_id, diagnosis, decision, fired)


def _may_prove_a_fact(call: Call, diagnosis: Diagnosis) -> bool:
    if call.ending == REFUSED:
        return call.complaint == HOOK_DENIAL
    if call.kind != SHELL or diagnosis.result == SUCCESS or not call.output:
        return False
    return any(finding.command for finding in diagnosis.findings) or diagnosis.forbids or may_be_a_habit(call)


def _brief_on_entering(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    """The session's start did not tell the rules of a repository that it has entered since."""
    entered = neighbours.entered_ids(ctx, event, project_id)
    rules = [rule for each in entered for rule in lessons.standing_in(ctx.db, each, CONFIDENCE["high"], _BUDGET)]
    if rules and {rule.id for rule in rules} - evidence.in_context(ctx.db, event.session, event.agent):
        from myerror.app import delivery

        delivery.offer(ctx, event, rules, _BUDGET, decision)


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    call = event.call
    if not ctx.routine.add_call(call.id, project_id, event.at, event.model, call.tool):
        return
    ctx.routine.note_turn(event.session, project_id, event.at)
    diagnosis = decision.diagnosis or diagnose(call)
    if ctx.routine.may_have_fired(call.id) and (fired := evidence.facts_fired_on(ctx.db, call.id)):
        from myerror.app.learning.facts import settle_drift

        settle_drift(ctx, event, project_id, diagnosis, fired)
    predicted = [lesson for lesson in scoring.score(ctx, event, project_id, diagnosis) if not lesson.is_fact]
    was_erased = _was_erased(ctx, event, diagnosis)
    if not was_erased:
        pairing.advance(ctx, event, diagnosis)
    scoring.weigh(ctx, event, project_id, diagnosis)
    if diagnosis.result == SUCCESS:
        ctx.routine.add_worked(project_id, worked_keys(call, diagnosis))
    elif diagnosis.result == FAILURE and not was_erased:
        from myerror.app.learning import capture

        candidate, redacted = capture.failure(ctx, event, project_id, diagnosis, predicted)
        pairing.wait_for_fix(ctx, event, candidate, redacted, diagnosis)
    if ctx.settings.values["facts"] != "off" and not was_erased:
        _learn_facts(ctx, event, project_id, diagnosis)


def _learn_facts(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> None:
    if ctx.world is None:
        ctx.past_of(project_id).take(event.call, diagnosis.proven if diagnosis.result == SUCCESS else (), event.at)
    if _may_prove_a_fact(event.call, diagnosis):
        from myerror.app.learning import facts

        facts.learn(ctx, event, project_id, diagnosis)


def _was_erased(ctx: Context, event: Event, diagnosis: Diagnosis) -> bool:
    """Whether a later purge erased this failure, or text that this call would leave behind as a fix."""
    if not ctx.routine.has_erased_after(event.at):
        return False
    from myerror.app.lifecycle import erased

    if diagnosis.result == FAILURE:
        return erased.holds_failure(ctx, event, diagnosis)
    waiting = candidates.open_failures(ctx.db, event.session, event.agent)
    if not (waiting and erased.holds_text(ctx, event, event.call.command)):
        return False
    candidates.disturb(ctx.db, event.session)  # It may have been their cure.
    return True
