"""After a PowerShell call that cannot be read as sh. A failure is kept for review, and nothing is learned from it."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core import powershell
from myerror.core.diagnose.diagnosis import FAILURE, SEMANTIC, Diagnosis
from myerror.core.event import Decision, Event
from myerror.core.model import ERROR, REFUSED, Call
from myerror.store import candidates, marks


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    """Claude is told nothing."""


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    call = event.call
    if call.ending == REFUSED or not marks.add_call(ctx.db, call.id, project_id, event.at, event.model, call.tool):
        return
    ctx.routine.note_turn(event.session, project_id, event.at)
    candidates.disturb(ctx.db, event.session)  # It may be what cures an earlier failure.
    if call.ending == ERROR:
        _capture(ctx, event, project_id)


def _capture(ctx: Context, event: Event, project_id: int) -> None:
    from myerror.app.learning import capture
    from myerror.app.lifecycle import erased
    from myerror.core.diagnose.error_lines import plain

    call, redact = event.call, ctx.settings.redact
    command = powershell.outline(redact(call.command))
    line = powershell.error_line(redact(plain(call.output)), command)
    if erased.holds_text(ctx, event, f"{command} {line}"):
        return
    diagnosis = Diagnosis(FAILURE, SEMANTIC, f"{command.partition(' ')[0].strip('…') or call.tool} failed", line)
    kept = Call(command, ERROR, line, call.exit_code, kind=call.kind, tool=call.tool, cwd=call.cwd, root=call.root)
    capture.keep(ctx, event, project_id, diagnosis, kept, [])
