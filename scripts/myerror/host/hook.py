"""One hook process: an event on standard input, at most one JSON object on standard output, and never a failure."""

from __future__ import annotations

import json
import os
import sys
import time

from myerror import __version__
from myerror.app.events.live import LiveStore
from myerror.core.event import AFTER_CALL, BEFORE_CALL, SESSION_START, STOP, Decision, Event
from myerror.core.model import EDIT
from myerror.health import beacon
from myerror.health.paths import data_dir
from myerror.host.payload import MAX_BYTES, UnusableInputError, decode, field, to_event
from myerror.store import notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REFUSAL = b"want to proceed with this tool use"  # hooks/launch.sh looks for these words too.


def main() -> None:
    os.umask(0o077)
    directory, now = data_dir(), time.time()
    payload: dict[str, Any] = {}
    store: LiveStore | None = None
    faults: list[tuple[str, bool]] = []
    messages: list[str] = []
    decision = Decision()
    bug: Exception | None = None
    try:
        store = LiveStore(directory, _Conversation(payload))
        faults = store.faults
        raw = _read_input()
        payload.update(decode(raw))
        event = to_event(payload, directory, now)
        if event:
            decision, messages = _respond(store, payload, event)
        if not event or event.kind not in (BEFORE_CALL, AFTER_CALL) or event.call.kind == EDIT or _REFUSAL in raw:
            from myerror.host.listening import listen  # Most calls have nothing of the user's words in them.

            messages += listen(store, payload, event, decision)
        store.close()
    except Exception as error:
        unusable = isinstance(error, UnusableInputError)
        kind = error.args[0] if unusable else f"internal:{type(error).__name__}"
        faults.append((kind, True))
        bug = None if unusable else error
        if store and field(payload, "hook_event_name") == "PreToolUse" and not decision.denial:
            store.warn_of_unguarded_call("it was too large to check" if kind == "too_large" else f"of a fault ({kind})")
    if store:
        messages += _new_warnings(store, payload)
    if reply := _reply(field(payload, "hook_event_name"), decision, messages):
        sys.stdout.buffer.write(json.dumps(reply).encode() + b"\n")
        sys.stdout.buffer.flush()
    if last_error := bug or (store.last_error if store else None):
        beacon.keep_traceback(directory, last_error)
    _leave_beacon(directory, now, payload, store.settings.mode if store else "", faults)


def _leave_beacon(
    directory: str, now: float, payload: dict[str, Any], mode: str, faults: list[tuple[str, bool]]
) -> None:
    for kind, dropped in faults:
        beacon.note_fault(directory, kind, now, dropped=dropped)
    beacon.leave(
        directory,
        version=__version__,
        mode=mode,
        session=field(payload, "session_id"),
        event=field(payload, "hook_event_name"),
        now=now,
        fault=faults[-1][0] if faults else "",
    )


def _read_input() -> bytes:
    raw = sys.stdin.buffer.read(MAX_BYTES + 1)
    while len(raw) > MAX_BYTES and sys.stdin.buffer.read(1 << 20):
        pass  # The rest is drained, or the client would write to a closed pipe.
    return raw


def _respond(store: LiveStore, payload: dict[str, Any], event: Event) -> tuple[Decision, list[str]]:
    """Returns the decision, and what the user is to be shown."""
    if event.kind == STOP:
        from myerror.host.rejections import capture_rejections

        capture_rejections(store, event, field(payload, "transcript_path"))
    decision = store.handle(event)
    messages = [*decision.catches, *decision.notices.values()]
    try:
        # The user is not shown a subagent's messages.
        if not event.agent and (notice := notes.take_notice(store.directory)):
            messages.insert(0, notice)
        if event.kind == SESSION_START:
            _tidy(store.directory, event.at)
    except OSError as error:
        store.note_disk_fault(error)
    return decision, messages


def _new_warnings(store: LiveStore, payload: dict[str, Any]) -> list[str]:
    """Returns the warnings that this session has not had. A subagent gets none, as the user would not see them."""
    if not store.warnings or field(payload, "agent_id"):
        return []
    session = field(payload, "session_id")
    try:
        return [each for each in store.warnings if notes.warning_is_new(store.directory, session, each)]
    except OSError:
        return store.warnings if field(payload, "hook_event_name") in ("SessionStart", "PreToolUse") else []


def _reply(event_name: str, decision: Decision, messages: list[str]) -> dict[str, object]:
    reply: dict[str, object] = {}
    specific: dict[str, str] = {}
    if decision.denial or decision.question:
        specific["permissionDecision"] = "deny" if decision.denial else "ask"
        specific["permissionDecisionReason"] = decision.denial or decision.question
    elif decision.approved:
        specific["permissionDecision"] = "allow"
    if not decision.denial and (decision.reminder or decision.context):
        specific["additionalContext"] = "\n\n".join(filter(None, (decision.reminder, decision.context)))
    if specific:
        reply["hookSpecificOutput"] = {"hookEventName": event_name, **specific}
    if messages:
        reply["systemMessage"] = "\n".join(messages)
    return reply


def _tidy(directory: str, now: float) -> None:
    from myerror.host import stable_launcher

    beacon.prune(directory, now)
    if root := os.environ.get("CLAUDE_PLUGIN_ROOT"):
        stable_launcher.install(directory, root)


class _Conversation:
    """The transcript is seldom needed, so its reader is imported late."""

    def __init__(self, payload: dict[str, Any]) -> None:
        self._payload = payload

    def same_batch(self, first_call: str, second_call: str) -> bool | None:
        from myerror.host.transcript_files import same_batch

        transcript, agent = field(self._payload, "transcript_path"), field(self._payload, "agent_id")
        return same_batch(transcript, agent, first_call, second_call)

    def lessons_cut_off(self) -> set[int]:
        from myerror.host.transcript_files import lessons_cut_off

        return lessons_cut_off(field(self._payload, "transcript_path"))
