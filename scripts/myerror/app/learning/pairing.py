"""Pairing a success with the failures before it."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.diagnose.diagnosis import SUCCESS, UNCLEAR, Diagnosis
from myerror.core.diagnose.known_good import disturbs
from myerror.core.event import Event
from myerror.core.keys import WORKED, clue_name
from myerror.core.model import EDIT, OK, Call
from myerror.core.times import HOUR, MINUTE
from myerror.store import candidates, marks, notes
from myerror.store.candidates import OpenFailure

# A correction must come this soon.
WINDOW_SECONDS = 15 * MINUTE
WINDOW_CALLS = 10
# A recovery, which teaches nothing by itself, may take longer.
RECOVERY_SECONDS = 4 * HOUR
_MOST_OPEN = 12


def advance(ctx: Context, event: Event, diagnosis: Diagnosis) -> None:
    call = event.call
    waiting = candidates.open_failures(ctx.db, event.session, event.agent)
    for rank, failure in enumerate(waiting):
        if rank >= _MOST_OPEN or event.at - failure.at > RECOVERY_SECONDS:
            candidates.close_failure(ctx.db, failure.id)
        elif diagnosis.result in (SUCCESS, UNCLEAR) and not failure.fixed_by and failure.at <= event.at:
            _pair(ctx, event, failure, succeeded=diagnosis.result == SUCCESS)
    if waiting and call.kind != EDIT:
        candidates.count_call(ctx.db, event.session, event.agent)
    if candidates.any_deterministic_in(ctx.db, event.session) and (
        call.ending == OK if call.kind == EDIT else disturbs(call)
    ):
        candidates.disturb(ctx.db, event.session)


def _pair(ctx: Context, event: Event, failure: OpenFailure, *, succeeded: bool) -> None:
    call, failed = event.call, failure.call
    if call.kind == EDIT or failed.kind == EDIT:
        recovered = call.kind == EDIT and failed.kind == EDIT and call.command == failed.command
    else:
        in_window = event.at - failure.at <= WINDOW_SECONDS and failure.calls_since < WINDOW_CALLS
        if failure.deterministic and in_window and _learn_from(ctx, event, failure):
            return
        from myerror.core.diagnose.known_good import recovers

        recovered = recovers(failed.command, call)
    if recovered and succeeded:
        from myerror.app.learning import capture

        capture.note_recovery(ctx, event, failure.candidate_id)
        candidates.close_failure(ctx.db, failure.id)


def _learn_from(ctx: Context, event: Event, failure: OpenFailure) -> bool:
    """Whether the event's call is a correction of this failure."""
    from myerror.app.learning.capture import lost_text, scrubbed
    from myerror.core.repairs.gates import AutomaticLesson, propose

    def proposal_for(success: Call) -> AutomaticLesson | None:
        return propose(
            failure.call,
            success,
            disturbed=bool(failure.disturbed),
            has_worked=lambda key: _had_worked(ctx, event, failure.project_id, key),
            world=ctx.world,
        )

    # Most successes answer nothing, and need not be redacted to show it. A failure that lost some text is another
    # matter: it can only be compared with a success that lost the same.
    if not lost_text(failure.call.command) and proposal_for(event.call) is None:
        return False
    success = scrubbed(ctx.settings, event.call, answering=failure.call)
    success.output = event.call.output  # read by the gates, and never stored
    proposal = proposal_for(success)
    if proposal is None or not ctx.settings.gate_is_on(proposal.source):
        return False
    from myerror.app.lifecycle import erased

    if erased.holds_lesson(ctx, event, proposal.identity):
        return False
    same_batch = _same_batch(ctx, event, failure)
    if same_batch:  # the model had not seen the failure
        return True
    from myerror.app.learning import auto_learning

    undo = auto_learning.learn(ctx, event, failure, success.command, proposal)
    if same_batch is None:  # the end of the batch may yet tell
        candidates.set_fixed_by(ctx.db, failure.id, success.id, undo)
        ctx.wake(notes.BATCH)
    else:
        candidates.close_failure(ctx.db, failure.id)
    return True


def _had_worked(ctx: Context, event: Event, project_id: int, key: str) -> bool:
    """A scan must not count what worked only after the event that it is replaying."""
    if not marks.has_worked(ctx.db, project_id, key):
        return False
    ctx.routine.flush()
    return min(marks.clue_times(ctx.db, project_id, [clue_name(WORKED, key)]), default=0.0) <= event.at


def _same_batch(ctx: Context, event: Event, failure: OpenFailure) -> bool | None:
    if event.batch and failure.batch:
        return event.batch == failure.batch
    return ctx.conversation.same_batch(failure.call.id, event.call.id) if ctx.conversation else None
