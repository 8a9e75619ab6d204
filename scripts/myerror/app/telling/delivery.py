"""Placing lessons in Claude's context, and keeping the record of it."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.telling.reach import holds_in
from myerror.core.decision import Decision
from myerror.core.event import Event
from myerror.core.lesson import Lesson
from myerror.store import evidence, lessons


def choose(ctx: Context, ranked: list[Lesson], project_id: int, limit: int) -> list[Lesson]:
    """The first `limit`, with one side of each conflict and at most one revision that is still on trial."""
    chosen: dict[int, Lesson] = {}
    for lesson in ranked:
        if len(chosen) == limit:
            break
        rivals = [rival for rival in lessons.rivals(ctx.db, lesson, project_id) if rival.deliverable]
        winner = max([lesson, *rivals], key=lambda each: each.precedence)
        second_revision = winner.revision_on_trial and any(other.revision_on_trial for other in chosen.values())
        if not second_revision and holds_in(ctx, winner, project_id):
            chosen.setdefault(winner.id, winner)
    return list(chosen.values())


def offer(ctx: Context, event: Event, chosen: list[Lesson], budget: int, decision: Decision) -> None:
    """Those that this agent has not been told yet. They are not made up for, or each repeat would bring weaker ones."""
    told = evidence.in_context(ctx.db, event.session, event.agent) if chosen else set()
    tell([lesson for lesson in chosen if lesson.id not in told], budget, decision)


def tell(chosen: list[Lesson], budget: int, decision: Decision) -> None:
    if chosen:
        from myerror.core.framing import lessons_block

        decision.context, included = lessons_block(chosen, budget)
        decision.delivered = [lesson.id for lesson in included]


def record(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    for lesson_id in decision.matched:
        lessons.note_matched(ctx.db, lesson_id, event.at)
    for lesson_id in decision.delivered:
        lesson = lessons.get(ctx.db, lesson_id)
        if lesson is None:
            continue
        evidence.put_in_context(ctx.db, event.session, event.agent, lesson_id, event.at)
        evidence.add(
            ctx.db,
            lesson_id,
            evidence.DELIVERED,
            event.at,
            project_id=project_id,
            session=event.session,
            value=lesson.project_id != project_id,
            note=event.kind,
        )
