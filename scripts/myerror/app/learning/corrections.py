"""Keeping what a user corrects or logs by hand, and tying it to the lesson that answers it."""

from __future__ import annotations

import os

from myerror.app import identity
from myerror.app.context import Context
from myerror.app.delivery import relevant
from myerror.app.learning import capture, recurrence
from myerror.app.learning.capture import count
from myerror.app.lifecycle import erased
from myerror.app.upkeep import back_up
from myerror.core.corrections.quotes import overlap
from myerror.core.corrections.similar import same_point
from myerror.core.event import IN_REJECTION, PROMPT, SCAN, Event
from myerror.core.inputs import InputError, shortened, storable
from myerror.core.keys import fingerprint
from myerror.core.model import CORRECTION, LEARNED, OPEN, Candidate, Lesson
from myerror.store import candidates, lessons, marks, reports, reviews
from myerror.store import db as database

_RECENT = 40

_LONGEST_NAME = 300
_LONGEST_CONTEXT = 300


def keep(ctx: Context, event: Event, project_id: int, excerpt: str) -> None:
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
    if event.channel == IN_REJECTION:  # Claude is pointed to it at once, which costs no extra turn.
        reviews.note_asked(ctx.db, candidate.id)
    recurrence.note(ctx, event, project_id, lessons.with_signature(ctx.db, project_id, candidate.signature))


def attach(ctx: Context, candidate: Candidate, lesson: Lesson) -> None:
    """From now on this candidate counts toward the lesson's pattern. The caller saves it."""
    candidate.state, candidate.lesson_id = LEARNED, lesson.id
    if candidate.kind == CORRECTION:
        candidates.move_to_pattern(ctx.db, candidate, lesson.signature)


def answers(lesson: Lesson, excerpt: str) -> bool:
    return overlap(lesson.quote, excerpt) or same_point(excerpt, f"{lesson.title}. {lesson.rule}")


def _is_new(ctx: Context, event: Event, excerpt: str) -> bool:
    """A scan must not count what a hook saw. Not every client gives a prompt an id, so hooks also mark its words."""
    if event.origin != SCAN:
        marks.see(ctx.db, "correction", event.session, excerpt)
    elif marks.was_seen(ctx.db, "correction", event.session, excerpt):
        return False
    return not event.turn or marks.see(ctx.db, "prompt", event.turn, excerpt)


def _making_the_same_point(ctx: Context, project_id: int, excerpt: str) -> Candidate | None:
    earlier = candidates.recent_corrections(ctx.db, project_id, _RECENT)
    return next((candidates.get(ctx.db, number) for number, words in earlier if same_point(excerpt, words)), None)


def _lesson_about(ctx: Context, project_id: int, excerpt: str) -> Lesson | None:
    near = (lessons.get(ctx.db, lesson_id) for lesson_id, _ in relevant(ctx.db, excerpt, project_id, 3))
    return next((lesson for lesson in near if lesson and answers(lesson, excerpt)), None)


class Entry:
    """What a person typed, checked before the store is opened."""

    def __init__(self, pattern: str, context: str) -> None:
        self.pattern, self.context = " ".join(storable(pattern).split()), storable(context).strip()
        if not self.pattern:
            raise InputError("--pattern is empty; give the mistake a short name, such as force-push")
        if len(self.pattern) > _LONGEST_NAME:
            raise InputError(f"--pattern is over {_LONGEST_NAME} characters; put the details in --context")
        if not self.context:
            raise InputError("--context is empty; say what happened")


def log(ctx: Context, entry: Entry, project: str, session: str, now: float) -> Candidate:
    """A pattern has one candidate, which holds the latest context. With no session, the entry is one of its own."""
    event = Event(PROMPT, now, project, session or f"logged-{os.urandom(8).hex()}")
    with database.writing(ctx.db):
        project_id = identity.ensure(ctx, project, now)
        candidate = _candidate(ctx, project_id, ctx.settings.redact(entry.pattern))
        candidate.excerpt = shortened(" ".join(ctx.settings.redact(entry.context).split()), _LONGEST_CONTEXT)
        candidate.state, candidate.lesson_id = OPEN, None
        answers = lessons.with_signature(ctx.db, project_id, candidate.signature)
        if answers:
            attach(ctx, candidate, max(answers, key=lambda lesson: lesson.precedence))
        capture.count(ctx, event, candidate)
        recurrence.note(ctx, event, project_id, answers)
    back_up(ctx)
    return candidate


def _candidate(ctx: Context, project_id: int, typed_name: str) -> Candidate:
    name = reports.pattern_spelt_like(ctx.db, project_id, typed_name) or typed_name
    identity = fingerprint("logged", name.casefold())
    return candidates.with_identity(ctx.db, project_id, identity) or Candidate(
        project_id=project_id, identity=identity, kind=CORRECTION, cause=CORRECTION, signature=name
    )
