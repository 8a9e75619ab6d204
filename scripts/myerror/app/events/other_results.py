"""After a read or an MCP call. Only facts come of these, and a success matters only to what it disproves."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.event import Decision, Event
from myerror.core.model import OK, READ
from myerror.store import evidence


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    call = event.call
    if ctx.settings.values["facts"] == "off" or not call.command:
        return
    if ctx.world is None:
        ctx.past_of(project_id).take(call, (), event.at)
    fired = evidence.facts_fired_on(ctx.db, call.id) if ctx.routine.may_have_fired(call.id) else []
    if call.ending == OK and not fired and (ctx.world or call.kind == READ):
        return
    decision.concerns_facts = True
    if ctx.can_reply and call.ending != OK:
        from myerror.app import fact_telling
        from myerror.core.diagnose.diagnosis import IGNORED, Diagnosis

        fact_telling.explain(ctx, event, project_id, Diagnosis(IGNORED), decision, fired)


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    from myerror.app.learning import facts, scoring
    from myerror.app.lifecycle import erased
    from myerror.core.diagnose.diagnosis import IGNORED, Diagnosis

    call, diagnosis = event.call, Diagnosis(IGNORED)
    scoring.score(ctx, event, project_id, diagnosis)
    if call.ending != OK and not erased.holds_text(ctx, event, f"{call.command} {call.output}"):
        facts.learn(ctx, event, project_id, diagnosis)
    elif call.ending == OK and call.kind != READ:
        from myerror.core.facts.parameter import proofs

        ctx.routine.add_clues(project_id, [(tuple(proofs(call)), "")], event.at)
