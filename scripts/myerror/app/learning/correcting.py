"""Keeping a user's correction, and tying it to the lesson that answers it."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.delivery.choosing import relevant
from myerror.app.learning import recurrence
from myerror.app.learning.capture import count
from myerror.app.lifecycle import erased
from myerror.core.corrections.similar import same_point
from myerror.core.event import SCAN, Event
from myerror.core.keys import fingerprint
from myerror.core.model import CORRECTION, LEARNED, Candidate, Lesson
from myerror.store import candidates, lessons, marks

_RECENT = 40


def capture(ctx: Context, event: Event, project_id: int, excerpt: str) -> None:
    if erased.holds_correction(ctx, event, excerpt) or not _is_new(ctx, event, excerpt):
        return
    identity = fingerprint(CORRECTION, excerpt.casefold())
    candidate = candidates.with_identity(ctx.db, project_id, identity) or _making_the_same_point(
        ctx, project_id, excerpt
    )
    if candidate is None:
        candidate = Candidate(
            project_id=project_id,
            identity=identity,
            kind=CORRECTION,
            cause=CORRECTION,
            excerpt=excerpt,
            signature=excerpt,
        )
    lesson = None if candidate.lesson_id else _lesson_about(ctx, project_id, excerpt)
    if lesson:
        attach(ctx, candidate, lesson)
    count(ctx, event, candidate)
    recurrence.note(ctx, event, project_id, lessons.with_signature(ctx.db, project_id, candidate.signature))


def attach(ctx: Context, candidate: Candidate, lesson: Lesson) -> None:
    """From now on this candidate counts toward the lesson's pattern. The caller saves it."""
    candidate.state, candidate.lesson_id = LEARNED, lesson.id
    if candidate.kind == CORRECTION:
        candidates.move_to_pattern(ctx.db, candidate, lesson.signature)


def answers(lesson: Lesson, excerpt: str) -> bool:
    return same_point(excerpt, f"{lesson.title}. {lesson.rule}")


def _is_new(ctx: Context, event: Event, excerpt: str) -> bool:
    """A scan must not count what a hook saw. Not every client gives a prompt an id, so hooks also mark its words."""
    if event.origin != SCAN:
        marks.see(ctx.db, "correction", event.session, excerpt)
    elif marks.was_seen(ctx.db, "correction", event.session, excerpt):
        return False
    return not event.turn or marks.see(ctx.db, "prompt", event.turn, excerpt)


def _making_the_same_point(ctx: Context, project_id: int, excerpt: str) -> Candidate | None:
    earlier = candidates.recent_corrections(ctx.db, project_id, _RECENT)
    return next((candidate for candidate in earlier if same_point(excerpt, candidate.excerpt)), None)


def _lesson_about(ctx: Context, project_id: int, excerpt: str) -> Lesson | None:
    near = (lessons.get(ctx.db, lesson_id) for lesson_id, _ in relevant(ctx.db, excerpt, project_id, 3))
    return next((lesson for lesson in near if lesson and answers(lesson, excerpt)), None)
