"""Keeping a failure as a candidate, in a form that may reach a disk, and noting that it later recovered."""

from __future__ import annotations

from functools import lru_cache

from myerror.app.context import Context
from myerror.app.learning import recurrence
from myerror.core.diagnose.diagnosis import FAILURE, Diagnosis, diagnose
from myerror.core.event import Event
from myerror.core.inputs import shortened
from myerror.core.keys import fingerprint
from myerror.core.model import EDIT, LEARNED, Call, Candidate, Lesson, same_error
from myerror.core.redaction.inline_code import Elision
from myerror.core.redaction.secrets import without_echoed_secrets
from myerror.core.settings import Settings
from myerror.store import candidates, evidence

LONGEST_COMMAND = 2000
_LONGEST_LINE = 500

_KEPT_AT_EACH_END = 2000
_elision_of = lru_cache(maxsize=4)(Elision)  # One call is scrubbed for its candidate, its facts and what it may fix.


def failure(
    ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis, predicted_by: list[Lesson]
) -> tuple[Candidate, Call]:
    """Returns its candidate, and the call as redacted."""
    call = scrubbed(ctx.settings, event.call, with_output=True)
    # The signature and the line are cut from the call's text, so they must come from its redacted form.
    safe = diagnosis if (call.command, call.output) == (event.call.command, event.call.output) else diagnose(call)
    signature, line = (safe.signature, safe.line) if safe.result == FAILURE else (diagnosis.cause, "")
    candidate = keep(ctx, event, project_id, Diagnosis(FAILURE, diagnosis.cause, signature, line), call, predicted_by)
    return candidate, call


def keep(
    ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis, call: Call, predicted_by: list[Lesson]
) -> Candidate:
    """`call` is redacted, and `diagnosis` was made from that form."""
    candidate = Candidate(
        project_id=project_id,
        tool=call.tool,
        cause=diagnosis.cause,
        signature=ctx.settings.redact(diagnosis.signature),
        command=shortened(call.command, LONGEST_COMMAND),
        excerpt=shortened(ctx.settings.redact(diagnosis.line), _LONGEST_LINE),
    )
    candidate.identity = fingerprint(call.tool, " ".join(call.command.split()), candidate.signature)
    candidate = count(ctx, event, _stored_as(ctx, event, candidate))
    as_stored = Diagnosis(FAILURE, diagnosis.cause, candidate.signature, diagnosis.line)
    same_pattern = recurrence.lessons_of_failure(ctx, project_id, call, as_stored)
    recurrence.note(ctx, event, project_id, [*predicted_by, *same_pattern])
    return candidate


def _stored_as(ctx: Context, event: Event, new: Candidate) -> Candidate:
    """One candidate follows a job from error to error, until a lesson answers it. The next error starts another."""
    while stored := candidates.with_identity(ctx.db, new.project_id, new.identity):
        if not recurrence.names_only_a_job(event.call, new.cause) or same_error(stored.excerpt, new.excerpt):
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


def scrubbed(settings: Settings, call: Call, *, with_output: bool = False, answering: Call | None = None) -> Call:
    """Redacted, and without its inline code. `answering` is a stored failure that it will be compared with."""
    command, output = call.command, call.output if with_output else ""
    if call.kind != EDIT:
        elision = _elision_of(command, answering.output if answering else output)
        # Redaction comes first in the output, where masking an echoed word could hide what marks a secret.
        command, output = elision.command, elision.without_echoes(settings.redact(output))
    else:
        output = settings.redact(output)
    redacted = settings.redact(command)
    safe = Call(
        redacted,
        call.ending,
        output if redacted == command else without_echoed_secrets(output, command, redacted),
        call.exit_code,
        kind=call.kind,
        tool=call.tool,
        id=call.id,
        cwd=call.cwd,
        root=call.root,
    )
    safe.complaint = call.complaint
    return safe


def trimmed(redacted_output: str, error_line: str) -> str:
    """Only ever after redaction: a cut could hide what marks a secret, and leave the secret."""
    if len(redacted_output) <= 2 * _KEPT_AT_EACH_END:
        return redacted_output
    head, tail = redacted_output[:_KEPT_AT_EACH_END], redacted_output[-_KEPT_AT_EACH_END:]
    return "\n".join([head, tail] if error_line in head or error_line in tail else [head, error_line, tail])


def note_recovery(ctx: Context, event: Event, candidate_id: int, lesson_id: int | None = None) -> None:
    from myerror.core.repairs.advice import without_values  # A failure is spared this import.

    candidate = candidates.get(ctx.db, candidate_id)
    if candidate is None:
        return
    candidate.fix = shortened(
        without_values(scrubbed(ctx.settings, event.call).command, event.call.root), LONGEST_COMMAND
    )
    candidate.session = event.session
    if lesson_id:
        candidate.state, candidate.lesson_id = LEARNED, lesson_id
    candidates.save(ctx.db, candidate)


def note_refusal(ctx: Context, candidate_id: int, reason: str) -> None:
    """Keep for `explain` which check refused a lesson. `reason` is a fixed sentence, with no text of any call."""
    evidence.note_refusal(ctx.db, candidate_id, reason)
