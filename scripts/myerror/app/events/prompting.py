"""The user sends a prompt: recall what bears on it, and notice a correction."""

from __future__ import annotations

from collections.abc import Sequence

from myerror.app import delivery, neighbours
from myerror.app.context import Context
from myerror.app.delivery import relevant
from myerror.core.corrections.cues import asks_to_remember, excerpt, is_correction
from myerror.core.event import IN_REJECTION, Decision, Event
from myerror.core.lifecycle import for_ranking
from myerror.core.model import Lesson
from myerror.core.settings import Settings
from myerror.store import evidence, lessons, projects

MOST_LESSONS = 3
BUDGET = 1500
_SHORTLIST = 8


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    decision.correction = correction_in(ctx.settings, event)
    if ctx.can_reply and event.text:
        outer = neighbours.outer_ids(ctx, project_id, event.root, event.launch)
        chosen = delivery.choose(
            ctx, ranked_for(ctx, event.text, project_id, event.at, outer), project_id, MOST_LESSONS
        )
        decision.matched = [lesson.id for lesson in chosen]
        told = evidence.in_context(ctx.db, event.session, event.agent) if chosen else set()
        if ctx.conversation and told.intersection(decision.matched, evidence.recalled_in(ctx.db, event.session, -1)):
            told -= ctx.conversation.lessons_cut_off()
        delivery.tell(chosen, BUDGET, decision, told)


def ranked_for(ctx: Context, text: str, project_id: int, now: float, outer: Sequence[int] = ()) -> list[Lesson]:
    """Relevance decides; confidence only tips the balance."""
    weighted = []
    for lesson_id, score in relevant(ctx.db, text, project_id, _SHORTLIST, outer):
        lesson = lessons.get(ctx.db, lesson_id)
        if lesson and lesson.deliverable and not (lesson.automatic and lesson.audience in outer):
            weighted.append((score * (1 + for_ranking(lesson.confidence, lesson.matched_at, now)), lesson))
    return [lesson for _, lesson in sorted(weighted, key=lambda pair: -pair[0])]


def correction_in(settings: Settings, prompt: Event) -> str:
    corrects = prompt.channel == IN_REJECTION or (not prompt.approved_plan and is_correction(prompt.text))
    return excerpt(settings.redact(prompt.text)) if corrects else ""


def _follows_work(ctx: Context, event: Event, correction: str) -> bool:
    """A session's first prompt has nothing to correct, but it may set a rule."""
    return event.channel == IN_REJECTION or projects.had_turn(ctx.db, event.session) or asks_to_remember(correction)


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    if decision.correction and _follows_work(ctx, event, decision.correction):
        from myerror.app.learning import corrections

        corrections.keep(ctx, event, project_id, decision.correction)
    for lesson_id in decision.matched:
        evidence.note_recalled(ctx.db, event.session, lesson_id, event.at)
    # Claude answers this prompt, and a turn that the user interrupts ends without a Stop.
    ctx.routine.note_turn(event.session, project_id, event.at)
