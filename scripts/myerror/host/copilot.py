"""Copilot CLI. Its calls have no ids, and it sends its own messages to the model as if the user had typed them."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from myerror.core.model import SHELL_TOOL
from myerror.health.files import text_at
from myerror.host.calls import id_from_input
from myerror.host.hosts import attendance, edits_in, with_our_names
from myerror.host.payload import field
from myerror.store import notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.host.hosts import Json

_CALL_ID = "id"  # This kind of note is named after a call's input.
_HANDED_BACK = "Stop hook feedback:\n"
_NOT_TYPED = (_HANDED_BACK, "<system_notification>", "You have not yet marked the task as complete")
_FILE_TOOLS = ("Write", "Edit", "Read")
_INPUT_KEYS = {
    "path": "file_path",
    "file_text": "content",
    "old_str": "old_string",
    "new_str": "new_string",
    "view_range": "limit",
}
_EXIT_STATUS = re.compile(r"<shellId: \S+ completed with exit code (\d{1,10})>\s*")


def translate(payload: Json, directory: str) -> list[Json]:
    name = payload["hook_event_name"]
    event = {**payload, "_host": "copilot", "transcript_path": ""}
    if payload.get("agent_id"):
        event["session_id"] = payload.get("parent_agent_id")
        # A subagent's task is the only event of its start that can be answered.
        event["hook_event_name"] = {"UserPromptSubmit": "SubagentStart", "Stop": "SubagentStop"}.get(name, name)
    elif field(payload, "prompt").startswith(_NOT_TYPED):
        return []
    event["_audience"] = attendance(event, directory)
    if "tool_name" not in payload:
        return [event]
    event["tool_use_id"] = _call_id(payload, directory)
    if name == "PostToolUse":
        event |= _result(payload)
    given = payload.get("tool_input")
    if payload["tool_name"] in _FILE_TOOLS and isinstance(given, str):
        return edits_in(event, given)
    if payload["tool_name"] in _FILE_TOOLS and isinstance(given, dict):
        event["tool_input"] = {_INPUT_KEYS.get(key, key): value for key, value in given.items()}
    return [with_our_names(event)]


def replies(event: Json, reply: Json) -> list[Json]:
    """The user is shown a line of progress, and never a `systemMessage`."""
    lines = [{"type": "progress", "message": reply["systemMessage"]}] if "systemMessage" in reply else []
    specific = reply.get("hookSpecificOutput")
    if not specific:
        return lines
    if event["hook_event_name"] == "PreToolUse":
        return [*lines, {"hookSpecificOutput": specific}]
    if event["hook_event_name"] == "Stop":
        return [*lines, {"decision": "block", "reason": _HANDED_BACK + specific["additionalContext"]}]
    return [*lines, {"additionalContext": specific["additionalContext"]}]


def _call_id(payload: Json, directory: str) -> str:
    """A result must meet the guards that fired before its call, and a repeat of the call must count as another."""
    name, call_id = id_from_input([payload.get("session_id"), payload.get("tool_input")]), os.urandom(12).hex()
    with suppress(OSError):
        if payload["hook_event_name"] != "PreToolUse":
            return notes.take(directory, _CALL_ID, name) or call_id
        notes.leave(directory, _CALL_ID, name, call_id)
    return call_id


def _result(payload: Json) -> Json:
    """Copilot calls a command a success if it could be started. The last line of the output says how it ended."""
    output = text_at(payload, "tool_result", "text_result_for_llm")
    if payload["tool_name"] != SHELL_TOOL:
        is_success = text_at(payload, "tool_result", "result_type") == "success"
        return {"tool_response": {"stdout": output, "interrupted": not is_success}}
    at = max(output.rfind("<shellId: "), 0)
    status = _EXIT_STATUS.fullmatch(output, at)
    if status and int(status[1]):
        return {"hook_event_name": "PostToolUseFailure", "error": f"Exit code {status[1]}\n{output[:at]}"}
    return {"tool_response": {"stdout": output[:at] if status else output}, "_has_no_status": not status}
