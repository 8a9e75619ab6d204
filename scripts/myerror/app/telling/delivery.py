"""Placing lessons in Claude's context, and keeping the record of it."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.telling.reach import holds_in
from myerror.core.decision import Decision
from myerror.core.event import Event
from myerror.core.lesson import Lesson
from myerror.store import evidence, lessons


def choose(ctx: Context, ranked: list[Lesson], project_id: int, limit: int) -> list[Lesson]:
    """The first `limit`. A lesson in a conflict never comes without the one that wins it, even past the limit.

    An automatic lesson that loses is left out. A person's is not, since sharing a subject need not mean disagreeing.
    """
    chosen: dict[int, Lesson] = {}
    for lesson in ranked:
        if len(chosen) >= limit:
            break
        rivals = [rival for rival in lessons.rivals(ctx.db, lesson, project_id) if rival.deliverable]
        winner = max([lesson, *rivals], key=lambda each: each.precedence)
        for side in (winner,) if lesson.automatic else (winner, lesson):
            if holds_in(ctx, side, project_id):
                chosen.setdefault(side.id, side)
    return list(chosen.values())


def offer(ctx: Context, event: Event, chosen: list[Lesson], budget: int, decision: Decision) -> None:
    """Those that this agent has not been told yet. They are not made up for, or each repeat would bring weaker ones."""
    told = evidence.in_context(ctx.db, event.session, event.agent) if chosen else set()
    tell(chosen, budget, decision, told)


def tell(chosen: list[Lesson], budget: int, decision: Decision, told: set[int] | None = None) -> None:
    untold = [lesson for lesson in chosen if lesson.id not in (told or ())]
    if untold:
        from myerror.core.framing import lessons_block

        remarks = {lesson.id: _who_wins(lesson, chosen) for lesson in untold}
        decision.context, included = lessons_block(untold, budget, remarks)
        decision.delivered = [lesson.id for lesson in included]


def _who_wins(lesson: Lesson, chosen: list[Lesson]) -> str:
    """Both sides say it, because they may arrive at different times."""
    rivals = [each for each in chosen if _in_conflict(lesson, each)]
    winner = max([lesson, *rivals], key=lambda each: each.precedence)
    if winner is not lesson:
        return f"(Where this and {winner.label} disagree, follow {winner.label}.)"
    return f"(This one wins where it disagrees with {' or '.join(each.label for each in rivals)}.)" if rivals else ""


def _in_conflict(one: Lesson, other: Lesson) -> bool:
    same_subject = one.subject and one.subject.lower() == other.subject.lower()
    same_trigger = one.guard_trigger and one.guard_trigger == other.guard_trigger
    return bool(same_subject or same_trigger) and one.repair != other.repair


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
