"""Events that met a locked database: redacted, set aside, and stored once later."""

from __future__ import annotations

import json
from collections.abc import Callable

from myerror.app.context import Context
from myerror.app.events import pipeline
from myerror.app.learning.capture import scrubbed, trimmed
from myerror.app.workplace import stamp_of
from myerror.core.event import AFTER_CALL, BEFORE_CALL, PROMPT, Decision, Event
from myerror.core.model import EDIT, SHELL, SHELL_TOOL, UNFINISHED, Call
from myerror.core.settings import Settings
from myerror.store import db as database
from myerror.store import marks, notes

_EVENT_FIELDS = ("kind", "at", "project", "session", "agent", "model", "origin", "turn", "batch", "text", "call_ids")
_DECISION_FIELDS = ("correction", "delivered", "fired", "matched", "noted", "notices", "ruled", "to_review")


def defer(directory: str, settings: Settings, event: Event, decision: Decision | None) -> None:
    """`decision` is None if the database could not even be read."""
    record: dict[str, object] = {"format": 2, "decided": bool(decision and (decision.denial or decision.fired))}
    fields = {name: getattr(event, name) for name in _EVENT_FIELDS}
    record["channel"] = event.channel
    fields["stamp"] = stamp_of(event.project)  # Another repository may lie there by the time that it is stored.
    decision = decision or Decision()
    if event.kind == PROMPT:
        from myerror.app.events.prompting import correction_in

        fields["text"], decision.correction = "", correction_in(settings, event)
    call = _storable_call(settings, event)
    record["event"] = fields
    record["call"] = {name: getattr(call, name) for name in Call.FIELDS}
    record["decision"] = {name: getattr(decision, name) for name in _DECISION_FIELDS}
    notes.spool(directory, event.at, json.dumps(record))
    notes.wake(directory, notes.EDITS, notes.BATCH)


def _storable_call(settings: Settings, event: Event) -> Call:
    """Output is kept only for a failure: a success may have printed a file."""
    if event.call.kind not in (SHELL, EDIT):
        return Call("", kind=event.call.kind, id=event.call.id)
    if event.kind != AFTER_CALL:
        return scrubbed(settings, event.call)
    from myerror.core.diagnose.diagnosis import FAILURE, SUCCESS, diagnose

    result = diagnose(event.call).result
    call = scrubbed(settings, event.call, with_output=result == FAILURE)
    if result == FAILURE:
        call.output = trimmed(call.output, diagnose(call).line)
    elif result != SUCCESS:
        call.ending = UNFINISHED
    return call


def store(ctx: Context, names: list[str], on_bug: Callable[[Exception], None] | None = None) -> int:
    """Store these waiting events. Returns how many were unusable, and dropped.

    An event that meets a bug is dropped too, after `on_bug` is told. Without one, it waits for a hook to report it.
    """
    past = Context(ctx.directory, ctx.db, ctx.settings, world=ctx.world)
    dropped, done = 0, []
    with database.writing(ctx.db):
        for name in names:
            try:
                dropped += not _store_one(past, name)
            except Exception as error:
                if database.is_busy(error) or database.is_corrupt(error) or database.is_disk_trouble(error):
                    raise
                if on_bug is None:
                    continue
                on_bug(error)
            done.append(name)
    notes.remove_spooled(ctx.directory, done)
    return dropped


def _store_one(ctx: Context, name: str) -> bool:
    """Returns False if the file does not hold an event."""
    text = notes.read_spooled(ctx.directory, name)
    with database.writing(ctx.db):
        # The mark commits with the event, so a kill before the file is removed cannot store it twice.
        if text is None or not marks.see(ctx.db, "spool", name):
            return True
        try:
            event, decided, is_judged = _decoded(text)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return False
        decision = Decision() if is_judged else pipeline.decide(ctx, event)
        for field, value in decided.items():
            setattr(decision, field, value or getattr(decision, field))
        if pipeline.needs_saving(event, decision):
            pipeline.save(ctx, event, decision)
    return True


def _decoded(text: str) -> tuple[Event, dict[str, object], bool]:
    """Returns the event, what was decided, and whether that is all. A call may have yet to meet its guards."""
    record = json.loads(text)
    event = Event(**record["event"], call=Call(**record["call"]))
    event.channel = record.get("channel", event.channel)
    if record["format"] == 1:  # It knew one tool for commands, and others for files.
        event.call.kind = SHELL if event.call.tool == SHELL_TOOL else EDIT
        if event.call.kind == EDIT:  # It also kept the client's own words, which may quote the file.
            event.call.output = ""
    decided = {name: value for name, value in record["decision"].items() if name in _DECISION_FIELDS}
    return event, decided, event.kind != BEFORE_CALL or record["decided"]
