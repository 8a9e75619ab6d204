"""After a PowerShell call that cannot be read as sh. A failure is kept for review, and nothing is learned from it."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.learning import scoring
from myerror.core import powershell
from myerror.core.diagnose.diagnosis import FAILURE, IGNORED, SEMANTIC, Diagnosis
from myerror.core.event import Decision, Event
from myerror.core.model import ERROR, REFUSED, UNFINISHED, Call
from myerror.store import candidates, marks


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    """Claude is told nothing."""


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    call = event.call
    if call.ending == REFUSED or not marks.add_call(ctx.db, call.id, project_id, event.at, event.model, call.tool):
        return
    ctx.routine.note_turn(event.session, project_id, event.at)
    candidates.disturb(ctx.db, event.session)  # It may be what cures an earlier failure.
    _stand_down_guards(ctx, event, project_id)
    if call.ending == ERROR:
        _capture(ctx, event, project_id)


def _stand_down_guards(ctx: Context, event: Event, project_id: int) -> None:
    """It may have installed or written what a guard misses. Here a wrong reading as sh can only silence a guard."""
    call = event.call
    as_sh = Call(call.command.replace("\\", "/"), UNFINISHED, id=call.id, cwd=call.cwd, root=call.root)
    read = Event(event.kind, event.at, event.project, event.session, event.agent, origin=event.origin, call=as_sh)
    scoring.weigh(ctx, read, project_id, Diagnosis(IGNORED))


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
