"""Before a call: which guards match, and whether one denies it."""

from __future__ import annotations

from myerror.app import neighbours
from myerror.app.context import Context
from myerror.core.actions import action_for
from myerror.core.event import DENIED, SCAN, Decision, Event
from myerror.core.keys import lookup_keys
from myerror.core.model import Lesson
from myerror.store import evidence, lessons


def guards_for(ctx: Context, event: Event, project_id: int) -> list[Lesson]:
    """Lessons whose guard is on and might match this call, the one that takes precedence first."""
    keyed = ctx.routine.guarding(project_id, lookup_keys(event.call))
    if not keyed:
        return []
    from myerror.app.delivery import holds_in  # Most calls concern no guard, and need not load it.

    found = [lesson for lesson in keyed if _is_on(ctx, event, lesson) and holds_in(ctx, lesson, project_id)]
    return sorted(found, key=lambda lesson: lesson.precedence, reverse=True) if len(found) > 1 else found


def _is_on(ctx: Context, event: Event, lesson: Lesson) -> bool:
    return (
        (lesson.guard_expires_at is None or event.at < lesson.guard_expires_at)
        and (event.origin != SCAN or lesson.created_at <= event.at)  # a backtest knows only the past
        and ctx.settings.gate_is_on(lesson.source)
    )


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    hits = _hits(ctx, event, project_id)
    if not hits:
        return
    decision.matched = [lesson.id for lesson, _ in hits]
    # A reviewed guard goes first, because its denial offers no way out.
    for lesson, instead in sorted(hits, key=lambda hit: hit[0].guard().automatic):
        action = action_for(lesson, event.call, ctx.settings, can_reply=ctx.can_reply)
        if action == DENIED:
            from myerror.core.framing import denial

            decision.denial = denial(lesson, instead)
            decision.fired = [(lesson.id, DENIED)]
            decision.delivered = [lesson.id]
            return
        decision.fired.append((lesson.id, action))


def _hits(ctx: Context, event: Event, project_id: int) -> list[tuple[Lesson, str]]:
    """One for each trigger, or conflicting lessons would score one prediction twice."""
    hits: dict[str, tuple[Lesson, str]] = {}
    guarded = guards_for(ctx, event, project_id)
    beside = neighbours.checks(ctx, event, lookup_keys(event.call))
    if not (guarded or beside):
        return []
    from myerror.core.guards import match

    for lesson in guarded:
        instead = None if lesson.guard_trigger in hits else match(lesson.guard(), event.call, ctx.world)
        if instead is not None and _is_armed(ctx, event, lesson):
            stored = lesson.guard_json
            if lessons.made_safe(ctx.db, lesson).guard_json != stored:  # its advice was taken out
                instead = match(lesson.guard(), event.call, ctx.world) or ""
            hits[lesson.guard_trigger] = lesson, instead
    for lesson, view in beside:
        instead = None if lesson.guard_trigger in hits else match(lesson.guard(), view, ctx.world)
        if instead is not None and _is_on(ctx, event, lesson):
            is_whole = view.command == event.call.command
            hits[lesson.guard_trigger] = lesson, instead if is_whole else lesson.guard().replacement
    return list(hits.values())


def _is_armed(ctx: Context, event: Event, lesson: Lesson) -> bool:
    if not lesson.guard().automatic:
        return True
    from myerror.app.learning import arming

    return arming.is_armed(ctx, lesson, event.call)


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:

    told = evidence.in_context(ctx.db, event.session, event.agent)
    for lesson_id, action in decision.fired:
        lesson = lessons.get(ctx.db, lesson_id)
        if lesson is None:
            continue
        outcome = DENIED if action == DENIED else evidence.PENDING
        is_new = evidence.add_firing(
            ctx.db, event, project_id, lesson, action, outcome, after_delivery=lesson_id in told
        )
        if is_new and action == DENIED:
            from myerror.app.learning import recurrence

            recurrence.note(ctx, event, project_id, [lesson])
