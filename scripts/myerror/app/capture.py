"""Keeping a failure as a candidate."""

from __future__ import annotations

from myerror.app import recurrence
from myerror.app.context import Context
from myerror.app.scrubbing import scrubbed, trimmed
from myerror.core.call import Call
from myerror.core.candidate import Candidate
from myerror.core.diagnosis import FAILURE, Diagnosis, diagnose
from myerror.core.event import Event
from myerror.core.fingerprint import fingerprint
from myerror.core.lesson import Lesson
from myerror.core.storable import shortened
from myerror.store import candidates, idle, lessons, open_failures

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
    candidate = count(ctx, event, candidates.with_identity(ctx.db, project_id, candidate.identity) or candidate)
    same_pattern = lessons.with_signature(ctx.db, project_id, candidate.signature)
    recurrence.note(ctx, event, project_id, [*predicted_by, *same_pattern])
    return candidate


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
