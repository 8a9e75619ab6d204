"""Keeping a failure as a candidate."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.learning import own_lessons, recurrence
from myerror.app.learning.scrubbing import scrubbed, trimmed
from myerror.core.call import Call
from myerror.core.candidate import LEARNED, Candidate, same_error
from myerror.core.event import Event
from myerror.core.fingerprint import fingerprint
from myerror.core.lesson import Lesson
from myerror.core.outcome.diagnosis import FAILURE, Diagnosis, diagnose
from myerror.core.storable import shortened
from myerror.store import candidates, idle, open_failures

LONGEST_COMMAND = 2000
_LONGEST_LINE = 500


def failure(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis, predicted_by: list[Lesson]) -> None:
    call = scrubbed(ctx.settings, event.call, with_output=True)
    # The signature and the line are cut from the call's text, so they must come from its redacted form.
    safe = diagnosis if (call.command, call.output) == (event.call.command, event.call.output) else diagnose(call)
    signature, line = (safe.signature, safe.line) if safe.result == FAILURE else (diagnosis.cause, "")
    candidate = keep(ctx, event, project_id, Diagnosis(FAILURE, diagnosis.cause, signature, line), call, predicted_by)

    call.output = trimmed(call.output, candidate.excerpt) if diagnosis.deterministic else ""
    open_failures.add(ctx.db, event, project_id, candidate.id, call, deterministic=diagnosis.deterministic)
    if diagnosis.deterministic or call.tool != "Bash":
        ctx.wake(idle.EDITS)


def keep(
    ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis, call: Call, predicted_by: list[Lesson]
) -> Candidate:
    """`call` is redacted, and `diagnosis` was made from that form."""
    candidate = Candidate()
    candidate.project_id, candidate.tool, candidate.cause = project_id, call.tool, diagnosis.cause
    candidate.signature = ctx.settings.redact(diagnosis.signature)
    candidate.command = shortened(call.command, LONGEST_COMMAND)
    candidate.excerpt = shortened(ctx.settings.redact(diagnosis.line), _LONGEST_LINE)
    candidate.identity = fingerprint(call.tool, " ".join(call.command.split()), candidate.signature)
    candidate = count(ctx, event, _stored_as(ctx, event, candidate))
    as_stored = Diagnosis(FAILURE, diagnosis.cause, candidate.signature, diagnosis.line)
    same_pattern = own_lessons.of_failure(ctx, project_id, call.tool, as_stored)
    recurrence.note(ctx, event, project_id, [*predicted_by, *same_pattern])
    return candidate


def _stored_as(ctx: Context, event: Event, new: Candidate) -> Candidate:
    """One candidate follows a job from error to error, until a lesson answers it. The next error starts another."""
    while stored := candidates.with_identity(ctx.db, new.project_id, new.identity):
        if not own_lessons.names_only_a_job(new.tool, new.cause) or same_error(stored.excerpt, new.excerpt):
            return stored
        if stored.state != LEARNED:
            if event.at >= stored.last_at:  # an earlier recovery is no evidence about this error
                stored.excerpt, stored.fix = new.excerpt, None
            return stored
        new.identity = fingerprint(str(new.identity))
    return new


def count(ctx: Context, event: Event, candidate: Candidate) -> Candidate:
    """Save a new candidate, or raise a stored one's count."""
    if candidate.id:
        candidate.count += 1
    candidate.first_at = min(candidate.first_at or event.at, event.at)
    if event.at >= candidate.last_at:
        candidate.last_at, candidate.session = event.at, event.session
    candidates.save(ctx.db, candidate)
    candidates.add_mistake(ctx.db, candidate, event)
    return candidate
