"""Recording by hand a mistake that no hook can see."""

from __future__ import annotations

import os

from myerror.app.context import Context
from myerror.app.learning import capture, correcting, recurrence
from myerror.app.opening import back_up
from myerror.core.event import PROMPT, Event
from myerror.core.inputs import InputError, shortened, storable
from myerror.core.keys import fingerprint
from myerror.core.model import CORRECTION, OPEN, Candidate
from myerror.store import candidates, lessons, projects, reports
from myerror.store import db as database

_LONGEST_NAME = 300
_LONGEST_CONTEXT = 300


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
        project_id = projects.ensure(ctx.db, project)
        candidate = _candidate(ctx, project_id, ctx.settings.redact(entry.pattern))
        candidate.excerpt = shortened(" ".join(ctx.settings.redact(entry.context).split()), _LONGEST_CONTEXT)
        candidate.state, candidate.lesson_id = OPEN, None
        answers = lessons.with_signature(ctx.db, project_id, candidate.signature)
        if answers:
            correcting.attach(ctx, candidate, max(answers, key=lambda lesson: lesson.precedence))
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
