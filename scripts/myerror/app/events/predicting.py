"""Before a call that no lesson's guard matches: which facts expect it to fail."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.known_facts import holds_here, misplaced, record_for
from myerror.core.event import ALLOW_COMMENT, DENIAL_OPENING, DENIED, Decision, Event
from myerror.core.facts.drift import Drift
from myerror.core.facts.habit import habits_in
from myerror.core.guards import match
from myerror.core.model import SHELL, Call, Lesson
from myerror.store import evidence, ledger

UNRECORDED = 0  # This is the id of a shipped fact that has never fired.


def decide(
    ctx: Context, event: Event, project_id: int, decision: Decision, keyed: list[Lesson], *, may_be_shipped: bool
) -> None:
    """`keyed` are the observed facts that might match."""
    found = [(fact, fact.rule) for fact in keyed if _expects_failure(ctx, fact, event.call)]
    for fact, sentence in [*(shipped(ctx, event, project_id) if may_be_shipped else ()), *found]:
        action = _action(ctx, event, fact)
        if action == DENIED:
            decision.denial, decision.fired = _denial(fact, sentence, event.call), [(fact.id, DENIED)]
            return
        decision.fired.append((fact.id, action))


def record_new(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    """Give each shipped fact that has just fired for the first time its record."""
    actions = [action for fact_id, action in decision.fired if fact_id == UNRECORDED]
    decision.fired = [each for each in decision.fired if each[0] != UNRECORDED]
    new = [fact for fact, _ in shipped(ctx, event, project_id) if fact.id == UNRECORDED]
    for fact, action in zip(new, actions):
        ledger.save(ctx.db, fact, event.at, "proved", "it matched a call for the first time")
        decision.fired.append((fact.id, action))


def shipped(ctx: Context, event: Event, project_id: int) -> list[tuple[Lesson, str]]:
    """What the table and the disk say of a command, each with its sentence."""
    call, found = event.call, []
    if call.kind != SHELL:
        return []
    for habit in habits_in(call):
        fact = record_for(ctx, habit, project_id, event.at) if habit.predictions(call) else None
        is_on = fact and fact.live and fact.guard().kind == habit.kind and fact.created_at <= event.at
        if fact and is_on and holds_here(ctx, fact, call, project_id) and _expects_failure(ctx, fact, call):
            found.append((fact, habit.reason))
    path = misplaced(ctx, call, project_id)
    if path and not (path.is_to_be_removed(call) or path.may_be_made_first(call)):
        fact = record_for(ctx, Drift.anywhere(), project_id, event.at)
        found += [(fact, path.sentence)] if fact and fact.live else []
    return found


def _expects_failure(ctx: Context, fact: Lesson, call: Call) -> bool:
    if match(fact.guard(), call, ctx.world) is None:
        return False
    from myerror.app.learning import arming

    return arming.is_armed(ctx, fact, call)


def _action(ctx: Context, event: Event, fact: Lesson) -> str:
    from myerror.core.actions import action_for  # Most calls that get this far match no fact.

    has_denied = ctx.can_reply and event.call.kind != SHELL and evidence.has_denied_in(ctx.db, fact.id, event.session)
    return action_for(fact, event, ctx.settings, can_reply=ctx.can_reply, has_denied=has_denied)


def _denial(fact: Lesson, sentence: str, call: Call) -> str:
    from myerror.core.sanitize import sanitize

    way_out = (
        f"run the same command with the comment `# {ALLOW_COMMENT}` added" if call.kind == SHELL else "repeat the call"
    )
    label = f" ({fact.label})" if fact.id else ""
    return f"{DENIAL_OPENING} this call{label}. {sanitize(sentence)}\nIf that is wrong here, {way_out}."
