"""A failed job later succeeded. That is evidence for a review, and not yet a lesson."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.learning.capture import LONGEST_COMMAND
from myerror.app.learning.scrubbing import scrubbed
from myerror.core.candidate import LEARNED
from myerror.core.event import Event
from myerror.core.storable import shortened
from myerror.store import candidates


def note(ctx: Context, event: Event, candidate_id: int, lesson_id: int | None = None) -> None:
    candidate = candidates.get(ctx.db, candidate_id)
    if candidate is None:
        return
    candidate.fix = shortened(scrubbed(ctx.settings, event.call).command, LONGEST_COMMAND)
    candidate.session = event.session
    if lesson_id:
        candidate.state, candidate.lesson_id = LEARNED, lesson_id
    candidates.save(ctx.db, candidate)
