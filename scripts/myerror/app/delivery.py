"""Finding the lessons that bear on a text, placing them in Claude's context, and recording that."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.learning import prescribing
from myerror.core.event import Decision, Event
from myerror.core.model import EVERYWHERE, Lesson
from myerror.store import evidence, lessons, marks, word_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from sqlite3 import Connection

_PURGED = "purged mistake"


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
    tell([prescribing.as_of_now(ctx, event, lesson) for lesson in chosen], budget, decision, told)


def tell(chosen: list[Lesson], budget: int, decision: Decision, told: set[int] | None = None) -> None:
    untold = [lesson for lesson in chosen if lesson.id not in (told or ())]
    if untold:
        from myerror.core.framing import lessons_block

        block = lessons_block(untold, budget, {lesson.id: who_wins(lesson, chosen) for lesson in untold})
        decision.context, decision.delivered = block.text, [lesson.id for lesson in block.lessons]


def who_wins(lesson: Lesson, chosen: list[Lesson]) -> str:
    """Both sides say it, because they may arrive at different times."""
    rivals = [each for each in chosen if _in_conflict(lesson, each)] if lesson.subject or lesson.guard_trigger else []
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
        is_from_elsewhere = lessons.crosses_projects(ctx.db, lesson_id, project_id)
        if is_from_elsewhere is None:
            continue
        evidence.put_in_context(ctx.db, event.session, event.agent, lesson_id, event.at)
        evidence.add(
            ctx.db,
            lesson_id,
            evidence.DELIVERED,
            event.at,
            project_id=project_id,
            session=event.session,
            value=is_from_elsewhere,
            note=event.kind,
        )


def relevant(
    db: Connection, text: str, project_id: int, limit: int, outer: Sequence[int] = ()
) -> list[tuple[int, float]]:
    """(lesson id, score) of these projects' and global lessons over the relevance floor, best first."""
    sizes = word_index.sizes(db, project_id, *outer)
    if not sizes or limit <= 0:
        return []
    from myerror.core.recall import relevance  # With no lessons, a prompt is spared this import.

    query = relevance.Query(text)
    frequencies = word_index.frequencies(db, query.places, sizes)
    if not frequencies:
        return []
    total = sum(sizes.values())
    lessons = word_index.shortlist(
        db,
        query.leads(frequencies, total),
        sizes,
        per_word=relevance.POSTINGS_BUDGET,
        size=limit + relevance.SHORTLIST_MARGIN,
    )
    return query.rank(lessons, frequencies, total)[:limit]


def holds_in(ctx: Context, lesson: Lesson, project_id: int) -> bool:
    """What other projects learned does not reach one that has its own answer: there the "mistake" has worked, or a
    lesson about it was forgotten, retired, quarantined or purged."""
    if lesson.project_id == project_id or not (lesson.automatic and lesson.mistake):
        return True
    key = lesson.mistake.get("worked_key")
    if key and marks.has_worked(ctx.db, project_id, key):
        return False
    return not (was_purged(ctx, lesson.guard_trigger, project_id) or lessons.stopped_twins(ctx.db, lesson, project_id))


def was_purged(ctx: Context, trigger: str, project_id: int) -> bool:
    return any(marks.was_seen(ctx.db, _PURGED, str(each), trigger) for each in (project_id, EVERYWHERE))


def note_purged(ctx: Context, lesson: Lesson) -> None:
    """A purged lesson keeps no text, so its mistake is remembered by a fingerprint."""
    if lesson.guard_trigger:
        marks.see(ctx.db, _PURGED, str(lesson.audience), lesson.guard_trigger)
