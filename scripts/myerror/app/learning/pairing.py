"""Pairing a success with the failures before it."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.diagnose.diagnosis import FAILURE, SUCCESS, UNCLEAR, Diagnosis, diagnose
from myerror.core.event import SCAN, Event
from myerror.core.model import EDIT, OK, SHELL, Call, Candidate
from myerror.core.times import HOUR, MINUTE
from myerror.store import candidates, notes
from myerror.store.candidates import OpenFailure

# A correction must come this soon.
WINDOW_SECONDS = 15 * MINUTE
WINDOW_CALLS = 10
# A recovery, which teaches nothing by itself, may take longer.
RECOVERY_SECONDS = 4 * HOUR
_MOST_OPEN = 12


def wait_for_fix(ctx: Context, event: Event, candidate: Candidate, call: Call, diagnosis: Diagnosis) -> None:
    """`call` is the failure, redacted and with its whole output. Only what a fix could answer is kept of that."""
    from myerror.app.learning.capture import trimmed

    if diagnosis.deterministic:
        call.output = trimmed(call.output, candidate.excerpt)
    else:
        from myerror.core.repairs.hints import worth_keeping

        call.output = worth_keeping(call.output, candidate.excerpt) if call.kind == SHELL else ""
    may_teach = diagnosis.deterministic or bool(call.output)
    candidates.add_open_failure(ctx.db, event, candidate.project_id, candidate.id, call, may_teach=may_teach)
    ctx.routine.note_open_failure(event.session)
    if may_teach or call.kind != SHELL:
        ctx.wake(notes.EDITS)
    if may_teach and ctx.directory and event.origin != SCAN:  # The end of the batch shows what Claude typed.
        notes.mark_awaits_batch(ctx.directory, event.session, awaits=True)


def advance(ctx: Context, event: Event, diagnosis: Diagnosis) -> None:
    if not ctx.routine.may_await_a_fix(event.session):
        return
    call = event.call
    waiting = candidates.open_failures(ctx.db, event.session, event.agent)
    for rank, failure in enumerate(waiting):
        if rank >= _MOST_OPEN or event.at - failure.at > RECOVERY_SECONDS:
            candidates.close_failure(ctx.db, failure.id)
        elif diagnosis.result in (SUCCESS, UNCLEAR) and not failure.fixed_by and failure.at <= event.at:
            _pair(ctx, event, failure, succeeded=diagnosis.result == SUCCESS)
    if call.kind != EDIT and any(failure.calls_since < WINDOW_CALLS for failure in waiting):
        candidates.count_call(ctx.db, event.session, event.agent)
    if candidates.any_may_teach(ctx.db, event.session, event.at - WINDOW_SECONDS, WINDOW_CALLS):
        _note_step(ctx, event, diagnosis)


def end_batch(ctx: Context, event: Event) -> None:
    """Only now is it known which calls were made together, and what Claude typed before another hook rewrote it."""
    typed = {call.id: call for call in event.calls}
    for failure in candidates.open_failures(ctx.db, event.session, event.agent):
        if failure.fixed_by and not {failure.call.id, failure.fixed_by}.issubset(event.call_ids):
            candidates.close_failure(ctx.db, failure.id)
            continue
        if failure.fixed_by:
            from myerror.app.learning.auto_learning import take_back

            take_back(ctx, failure)
            candidates.set_fixed_by(ctx.db, failure.id, None)
        if failure.may_teach and failure.call.id in event.call_ids:
            _note_as_typed(ctx, failure, typed.get(failure.call.id))
        elif failure.successes:
            _pair_as_typed(ctx, event, failure, typed)
    if ctx.directory and not candidates.any_awaits_its_batch(ctx.db, event.session, event.at - WINDOW_SECONDS):
        notes.mark_awaits_batch(ctx.directory, event.session, awaits=False)


def _pair(ctx: Context, event: Event, failure: OpenFailure, *, succeeded: bool) -> None:
    call, failed = event.call, failure.call
    is_late = event.at - failure.at > WINDOW_SECONDS or failure.calls_since >= WINDOW_CALLS
    # Most failures have no known cause, and any step after one spoils it.
    is_spoilt = failure.may_teach and not is_late and bool(failure.effects) and not diagnose(failed).deterministic
    if call.kind == EDIT or failed.kind == EDIT:
        recovered = call.kind == EDIT and failed.kind == EDIT and call.command == failed.command
    else:
        if failure.may_teach and not (is_late or is_spoilt) and _learns_from(ctx, event, failure):
            return
        from myerror.core.diagnose.known_good import recovers

        recovered = recovers(failed.command, call)
    if recovered and succeeded:
        from myerror.app.learning import capture
        from myerror.core.repairs.refusals import STEP_BETWEEN, TOO_LATE

        capture.note_recovery(ctx, event, failure.candidate_id)
        if failure.may_teach and (is_late or (is_spoilt and failed.command != call.command)):
            capture.note_refusal(ctx, failure.candidate_id, TOO_LATE if is_late else STEP_BETWEEN)
        if failure.successes is None:
            candidates.close_failure(ctx.db, failure.id)


def _learns_from(ctx: Context, event: Event, failure: OpenFailure) -> bool:
    if failure.successes is None:
        from myerror.app.learning.correcting import learn_from

        return learn_from(ctx, event, failure)
    if event.call.cwd == failure.call.cwd:  # The end of the batch will not say where this call started.
        candidates.set_successes(ctx.db, failure.id, {**failure.successes, event.call.id: failure.effects})
        ctx.wake(notes.BATCH)
    return False


def _note_step(ctx: Context, event: Event, diagnosis: Diagnosis) -> None:
    from myerror.core.repairs.between import EDITED, effects_of

    call = event.call
    if call.kind == SHELL:
        effects = effects_of(call.script.commands)
        if diagnosis.result == FAILURE:  # Another try that fails has cured nothing, but its earlier steps may have.
            effects &= EDITED
    else:
        effects = EDITED if call.kind == EDIT and call.ending == OK else 0
    if effects:
        candidates.disturb(ctx.db, event.session, effects)


def _note_as_typed(ctx: Context, failure: OpenFailure, typed: Call | None) -> None:
    ran = failure.call.command
    if typed and not typed.command.endswith(ran):  # The client itself only takes a leading `cd` away.
        from myerror.app.learning.capture import scrubbed

        command = scrubbed(ctx.settings, typed, answering=failure.call).command
        if not command.endswith(ran):
            candidates.set_rewritten(ctx.db, failure.id, command)
            return
    candidates.set_fixed_by(ctx.db, failure.id, None)


def _pair_as_typed(ctx: Context, event: Event, failure: OpenFailure, typed: dict[str, Call]) -> None:
    from myerror.app.learning.correcting import learn_from

    successes = failure.successes or {}
    candidates.set_successes(ctx.db, failure.id, {})
    for call in (typed[call_id] for call_id in successes if call_id in typed):
        call.ending, call.cwd, call.root = OK, failure.call.cwd, failure.call.root
        failure.effects = successes[call.id]
        success = Event(event.kind, event.at, event.project, event.session, event.agent, origin=event.origin, call=call)
        if learn_from(ctx, success, failure, same_batch=False):
            return
