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
from myerror.host.payload import (
    CLAUDE_CODE,
    CODEX,
    MAX_BYTES,
    UNKNOWN_HOST,
    UnusableInputError,
    decode,
    field,
    hides_messages,
    host_of,
    to_event,
)
from myerror.store import notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from myerror.host.hosts import Host

_MOST_TEXTS = 20  # A patch may break a rule in hundreds of files.
_REFUSAL = b"want to proceed with this tool use"  # hooks/launch.sh looks for these words too.


def main() -> None:
    os.umask(0o077)
    directory, now = data_dir(), time.time()
    payload: dict[str, Any] = {}
    store: LiveStore | None = None
    faults: list[tuple[str, bool]] = []
    host: Host | None = None
    reply = _Reply()
    bug: Exception | None = None
    try:
        store = LiveStore(directory, _Conversation(payload))
        faults = store.faults
        raw = _read_input()
        payload.update(decode(raw))
        name = host_of(payload)
        if name == UNKNOWN_HOST:
            return
        host = None if name == CLAUDE_CODE else _other_host(name)
        for each in host.translate(payload, directory) if host else [payload]:
            payload.update(each)
            _answer(store, payload, now, reply, holds_a_refusal=_REFUSAL in raw)
        store.close()
    except Exception as error:
        unusable = isinstance(error, UnusableInputError)
        kind = error.args[0] if unusable else f"internal:{type(error).__name__}"
        faults.append((kind, True))
        bug = None if unusable else error
        if store and field(payload, "hook_event_name") == "PreToolUse" and not reply.denials:
            store.warn_of_unguarded_call("it was too large to check" if kind == "too_large" else f"of a fault ({kind})")
    if store:
        reply.messages += _new_warnings(store, payload)
    _send(reply, payload, host, directory)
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


def _other_host(name: str) -> Host:
    from myerror.host import codex, copilot

    return codex if name == CODEX else copilot


def _answer(store: LiveStore, payload: dict[str, Any], now: float, reply: _Reply, *, holds_a_refusal: bool) -> None:
    event, decision = to_event(payload, store.directory, now), Decision()
    if event and event.kind == STOP:
        from myerror.host.rejections import capture_rejections

        capture_rejections(store, event, field(payload, "transcript_path"))
    if event:
        decision = store.handle(event)
        reply.messages += [*_look_after_files(store, event), *decision.catches, *decision.notices.values()]
    reply.decisions.append(decision)
    if not event or event.kind not in (BEFORE_CALL, AFTER_CALL) or event.call.kind == EDIT or holds_a_refusal:
        from myerror.host.listening import listen  # Most calls have nothing of the user's words in them.

        reply.messages += listen(store, payload, event, decision)


def _look_after_files(store: LiveStore, event: Event) -> list[str]:
    """Returns the notice that another process left for the user, if they would see it now."""
    notice = None
    try:
        notice = notes.take_notice(store.directory) if event.is_watched else None
        if event.kind == SESSION_START:
            _tidy(store.directory, event.at)
    except OSError as error:
        store.note_disk_fault(error)
    return [notice] if notice else []


def _new_warnings(store: LiveStore, payload: dict[str, Any]) -> list[str]:
    """Returns the warnings that this session has not had. They wait for an event whose message is shown."""
    if not store.warnings or hides_messages(payload):
        return []
    session = field(payload, "session_id")
    try:
        return [each for each in store.warnings if notes.warning_is_new(store.directory, session, each)]
    except OSError:
        return store.warnings if field(payload, "hook_event_name") in ("SessionStart", "PreToolUse") else []


def _send(reply: _Reply, payload: dict[str, Any], host: Host | None, directory: str) -> None:
    event_name = field(payload, "hook_event_name")
    if host:
        from myerror.host.hosts import without_skills

        said = reply.as_json(event_name, lambda text: without_skills(text, directory))
        lines = host.replies(payload, said) if said else []
    else:
        lines = [reply.as_json(event_name, _with_skills)]
    for line in filter(None, lines):
        sys.stdout.buffer.write(json.dumps(line).encode() + b"\n")
        sys.stdout.buffer.flush()


def _with_skills(message: str) -> str:
    if "my-error " not in message:
        return message
    from myerror.host.hints import as_skills

    return as_skills(message)


def _tidy(directory: str, now: float) -> None:
    from myerror.host import stable_launcher

    beacon.prune(directory, now)
    if root := os.environ.get("CLAUDE_PLUGIN_ROOT"):
        stable_launcher.install(directory, root)


class _Reply:
    """What is said to one event. A patch has a decision for each of its files."""

    def __init__(self) -> None:
        self.decisions: list[Decision] = []
        self.messages: list[str] = []  # For the user.

    @property
    def denials(self) -> list[str]:
        return [each.denial for each in self.decisions if each.denial]

    def as_json(self, event_name: str, with_hints: Callable[[str], str]) -> dict[str, object]:
        """Returns it in Claude Code's form."""
        reply: dict[str, object] = {}
        specific: dict[str, str] = {}
        questions = [each.question for each in self.decisions if each.question]
        if self.denials or questions:
            specific["permissionDecision"] = "deny" if self.denials else "ask"
            specific["permissionDecisionReason"] = _each_once(self.denials or questions, "\n\n")
        elif any(each.approved for each in self.decisions):
            specific["permissionDecision"] = "allow"
        told = [text for each in self.decisions if not each.denial for text in (each.reminder, each.context) if text]
        if told:
            specific["additionalContext"] = _each_once(told, "\n\n")
        if specific:
            reply["hookSpecificOutput"] = {"hookEventName": event_name, **specific}
        if self.messages:
            reply["systemMessage"] = with_hints(_each_once(self.messages, "\n"))
        return reply


def _each_once(texts: list[str], separator: str) -> str:
    return separator.join(list(dict.fromkeys(texts))[:_MOST_TEXTS])


class _Conversation:
    """The transcript is seldom needed, so its reader is imported late."""

    def __init__(self, payload: dict[str, Any]) -> None:
        self._payload = payload

    def same_batch(self, first_call: str, second_call: str) -> bool | None:
        from myerror.host.transcript_files import same_batch

        transcript, agent = field(self._payload, "transcript_path"), field(self._payload, "agent_id")
        return same_batch(transcript, agent, first_call, second_call)

    def loads(self, path: str, root: str) -> bool:
        from myerror.app.instruction_files import is_imported, is_instruction_file, is_memory

        if self._payload.get("_host") == CODEX:
            return os.path.basename(path) == "AGENTS.md"
        return is_instruction_file(path) or is_memory(path) or is_imported(path, root)

    def lessons_cut_off(self) -> set[int]:
        from myerror.host.transcript_files import lessons_cut_off

        return lessons_cut_off(field(self._payload, "transcript_path"))
