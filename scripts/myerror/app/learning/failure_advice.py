"""The lesson for an error that Claude has just hit."""

from __future__ import annotations

from myerror.app import delivery
from myerror.app.context import Context
from myerror.app.learning import recurrence
from myerror.core.diagnose.diagnosis import Diagnosis
from myerror.core.event import Decision, Event
from myerror.core.model import Lesson
from myerror.store import evidence, lessons

_BUDGET = 1500


def offer(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis, decision: Decision) -> None:
    same_pattern = recurrence.lessons_of_failure(ctx, project_id, event.call, diagnosis)
    found = [*_predicted_it(ctx, event, diagnosis), *same_pattern]
    ready = [lesson for lesson in found if lesson.deliverable or recurrence.earns_activation(ctx, event, lesson)]
    chosen = delivery.choose(ctx, ready or _name_its_symptoms(ctx, project_id, diagnosis), project_id, 1)
    decision.matched = [lesson.id for lesson in chosen]
    delivery.offer(ctx, event, chosen, _BUDGET, decision)


def _predicted_it(ctx: Context, event: Event, diagnosis: Diagnosis) -> list[Lesson]:
    found = []
    for lesson_id in evidence.outcomes_of_call(ctx.db, event.call.id):
        from myerror.core.guards.outcomes import settle

        lesson = lessons.get(ctx.db, lesson_id)
        check = lesson.check if lesson and not lesson.is_fact else None
        if lesson and check and settle(check, event.call, diagnosis) == "confirmed":
            found.append(lesson)
    return found


def _name_its_symptoms(ctx: Context, project_id: int, diagnosis: Diagnosis) -> list[Lesson]:
    """Automatic lessons are left out: they all share words such as "not found", and are matched exactly above."""
    if diagnosis.deterministic or not diagnosis.line:
        return []
    from myerror.app.delivery import relevant

    found = [lessons.get(ctx.db, lesson_id) for lesson_id, _ in relevant(ctx.db, diagnosis.line, project_id, 3)]
    return [lesson for lesson in found if lesson and not lesson.automatic]
