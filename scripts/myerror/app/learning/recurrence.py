"""Which lessons a failure belongs to, and what follows when their mistake comes back."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.diagnose.diagnosis import Diagnosis
from myerror.core.event import Event
from myerror.core.model import SEMANTIC, SHELL, TRIAL, Call, Lesson, same_error
from myerror.store import candidates, evidence, lessons


def note(ctx: Context, event: Event, project_id: int, returned: list[Lesson]) -> None:
    told = evidence.in_context(ctx.db, event.session, event.agent) if returned else set()
    for lesson in {lesson.id: lesson for lesson in returned}.values():
        if lesson.created_at <= event.at:
            evidence.add(
                ctx.db,
                lesson.id,
                evidence.REPEAT,
                event.at,
                ref=event.call.id or None,
                project_id=project_id,
                session=event.session,
                value=lesson.id in told,
            )
        activate_if_due(ctx, event, lesson)
        lessons.note_matched(ctx.db, lesson.id, event.at)


def earns_activation(ctx: Context, event: Event, lesson: Lesson) -> bool:
    """For a lesson whose mistake happened in this event's session. Most mistakes never return, and cost no context."""
    if lesson.state != TRIAL or lesson.revision_on_trial:
        return False
    restored = not lesson.automatic  # nothing else puts a person's lesson on trial
    return (
        restored
        or evidence.was_corrected_in_another_session(ctx.db, lesson.id, event.session)
        or candidates.happened_in_another_session(ctx.db, lesson.project_id, lesson.signature, event.session)
    )


def activate_if_due(ctx: Context, event: Event, lesson: Lesson) -> None:
    if earns_activation(ctx, event, lesson):
        from myerror.store import ledger

        ledger.move(ctx.db, lesson, max(event.at, lesson.created_at), "activated", "it happened in a second session")


def names_only_a_job(call: Call, cause: str) -> bool:
    """`pytest failed` names a job, and a job fails for many reasons."""
    return call.kind == SHELL and cause == SEMANTIC


def lessons_of_failure(ctx: Context, project_id: int, call: Call, diagnosis: Diagnosis) -> list[Lesson]:
    found = lessons.with_signature(ctx.db, project_id, diagnosis.signature)
    if not found or not names_only_a_job(call, diagnosis.cause):
        return found
    line = ctx.settings.redact(diagnosis.line)
    answered = [(lesson, candidates.errors_answered_by(ctx.db, lesson)) for lesson in found]
    return [lesson for lesson, errors in answered if not errors or any(same_error(line, each) for each in errors)]
