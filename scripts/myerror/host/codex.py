"""Codex CLI. Its events give no exit status and do not say who is there, so both are read from its session's log."""

from __future__ import annotations

import os
import re

from myerror.core.event import ATTENDED, UNATTENDED
from myerror.core.model import SHELL_TOOL
from myerror.health.files import object_at, parse_object, read_bytes, size, text_at
from myerror.host.hosts import attendance, edits_in, with_our_names
from myerror.host.payload import field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.host.hosts import Json

_LONGEST_RECORD = 2 * 1024 * 1024
_AUDIENCES = {"codex-tui": ATTENDED, "codex_exec": UNATTENDED}  # by the program that began the log
_CANNOT_ASK = "Codex cannot ask for that approval. Stop, and ask the user to do this themselves, or to change the rule."


def translate(payload: Json, directory: str) -> list[Json]:
    log, name = field(payload, "transcript_path"), payload["hook_event_name"]
    event = {**payload, "_host": "codex", "transcript_path": "", "prompt_id": payload.get("turn_id")}
    known = _who_began(log, field(payload, "source")) if name == "SessionStart" else ""
    event["_audience"] = attendance(event, directory, known)
    response = payload.get("tool_response")
    output = response if isinstance(response, str) else ""
    if payload.get("tool_name") == "apply_patch":
        if name == "PostToolUse" and not re.match(r"Exit code: 0\b|Success\.", output):
            return []
        return edits_in({**event, "tool_response": {}}, str(object_at(payload, "tool_input").get("command")))
    if payload.get("tool_name") == SHELL_TOOL and name == "PostToolUse":
        status = _exit_status(log, field(payload, "tool_use_id"))
        event |= {"tool_response": {"stdout": output}, "_has_no_status": status is None}
        if status:
            event |= {"hook_event_name": "PostToolUseFailure", "error": f"Exit code {status}\n{output}"}
    return [] if name == "UserPromptSubmit" and payload.get("agent_id") else [with_our_names(event)]


def replies(event: Json, reply: Json) -> list[Json]:
    """Codex takes any reply that it does not know for a failed hook, and then lets the call run."""
    specific = reply.get("hookSpecificOutput", {})
    if event["hook_event_name"] == "Stop" and specific:
        reply = {**reply, "decision": "block", "reason": specific["additionalContext"]}
        del reply["hookSpecificOutput"]
    elif event["hook_event_name"] == "PostToolUseFailure" and specific:
        specific["hookEventName"] = "PostToolUse"
    elif specific.get("permissionDecision") == "ask":
        specific["permissionDecision"] = "deny"
        specific["permissionDecisionReason"] += f"\n{_CANNOT_ASK}"
    return [reply]


def _who_began(log: str, source: str) -> str:
    """A script may resume a person's session, and a person a script's, so only a new log tells."""
    if source == "resume" or not os.path.isfile(log):
        return ""
    with open(log, "rb") as file:
        first = parse_object(file.readline(_LONGEST_RECORD))
    return _AUDIENCES.get(text_at(first, "payload", "originator"), "")


def _exit_status(log: str, call_id: str) -> int | None:
    """None if the log does not have it yet, or has it in a form that we do not know."""
    if not (call_id and os.path.isfile(log)):
        return None
    for line in reversed(read_bytes(log, max(0, size(log) - _LONGEST_RECORD)).split(b"\n")):
        item = object_at(parse_object(line), "payload", "item") if call_id.encode() in line else {}
        if item.get("id") == call_id and type(status := item.get("exit_code")) is int:
            return status if status >= 0 else None
    return None
