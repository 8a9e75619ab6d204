"""A hook's input, reduced to an event."""

from __future__ import annotations

import json
import os

from myerror.app.workplace import locate
from myerror.core import event as kinds
from myerror.core.event import Event
from myerror.core.inputs import storable
from myerror.core.model import EDIT, OTHER, POWERSHELL, SHELL, SHELL_TOOL, UNFINISHED, Call
from myerror.host.calls import (
    POWERSHELL_TOOL,
    STOPPED_BEFORE_RUNNING,
    end_in_error,
    end_without_error,
    end_without_status,
    is_in_vs_code,
    is_ours,
    started_call,
    who_is_there,
)
from myerror.store import notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_BYTES = 32 * 1024 * 1024
_LONGEST_NAME = 4096  # no id or path is longer
CLAUDE_CODE, CODEX, COPILOT, UNKNOWN_HOST = "claude_code", "codex", "copilot", "unknown"
# Claude Code sends none of these keys.
_COPILOT_KEYS = frozenset(("tool_result", "initial_prompt", "stop_reason"))
_FOREIGN_KEYS = frozenset(("timestamp", "conversation_id", "sessionId", "hookEventName"))
_RESULT_KEYS = frozenset(("stdout", "stderr", "interrupted", "backgroundTaskId"))  # It sends these for a command.
_KINDS = {
    "SessionStart": kinds.SESSION_START,
    "SubagentStart": kinds.AGENT_START,
    "UserPromptSubmit": kinds.PROMPT,
    "PreToolUse": kinds.BEFORE_CALL,
    "PostToolUse": kinds.AFTER_CALL,
    "PostToolUseFailure": kinds.AFTER_CALL,
    "PostToolBatch": kinds.BATCH_END,
    "Stop": kinds.STOP,
}


class UnusableInputError(Exception):
    """Its one argument is the kind of fault to count."""


def decode(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_BYTES:
        raise UnusableInputError("too_large")
    try:
        payload = json.loads(raw.decode("utf-8", "replace").removeprefix("\ufeff"), strict=False)
    except RecursionError:
        raise UnusableInputError("too_large") from None
    except ValueError:
        raise UnusableInputError("bad_input") from None
    if not isinstance(payload, dict) or not (field(payload, "hook_event_name") or _FOREIGN_KEYS & payload.keys()):
        raise UnusableInputError("bad_input")
    return payload


def field(payload: dict[str, Any], name: str) -> str:
    return storable(payload.get(name))[:_LONGEST_NAME]


def host_of(payload: dict[str, Any]) -> str:
    """Variables count for little, because one of these programs may have started another."""
    name, env = field(payload, "hook_event_name"), os.environ
    if name and env.get("CLAUDE_CODE_SESSION_ID", "?") == payload.get("session_id"):
        return CLAUDE_CODE
    if not _FOREIGN_KEYS.isdisjoint(payload):
        is_copilot = "transcript_path" not in payload or "COPILOT_CLI" in env or _COPILOT_KEYS & payload.keys()
        return COPILOT if name in _KINDS and "timestamp" in payload and is_copilot else UNKNOWN_HOST
    # At its start, Codex has no turn yet, and under --ephemeral it has no log either.
    log = os.path.basename(field(payload, "transcript_path"))
    if "turn_id" in payload or log.startswith("rollout-") or ("PLUGIN_ROOT" in env and not log):
        return CODEX
    if name == "PostToolUse" and payload.get("tool_name") in (SHELL_TOOL, POWERSHELL_TOOL):
        result = payload.get("tool_response")
        if not isinstance(result, dict) or (result and _RESULT_KEYS.isdisjoint(result)):
            return UNKNOWN_HOST
    return CLAUDE_CODE


def to_event(payload: dict[str, Any], directory: str, now: float) -> Event | None:
    """None for an event or a tool that we do not watch."""
    kind = _KINDS.get(field(payload, "hook_event_name"))
    if kind is None:
        return None
    launch_directory = os.environ.get("CLAUDE_PROJECT_DIR", "")
    cwd = field(payload, "cwd") or launch_directory or os.getcwd()
    event = Event(kind, now, "", field(payload, "session_id"), field(payload, "agent_id"), field(payload, "model"))
    event.launch = launch_directory and os.path.realpath(launch_directory)
    event.is_watched, event.reports_batches = is_watched(payload), "_host" not in payload
    if os.environ.get("MY_ERROR_EVENT_ORIGIN") == kinds.CONTROLLED_TEST:
        event.origin = kinds.CONTROLLED_TEST
    if kind in (kinds.BEFORE_CALL, kinds.AFTER_CALL):
        tool = field(payload, "tool_name")
        if not tool or is_ours(tool, payload.get("tool_input")):
            return None
        event.call = call = _call(payload, directory, cwd, finished=kind == kinds.AFTER_CALL)
        event.project, call.root = locate(call.cwd, launch_directory)
        return event
    event.project, event.root = locate(cwd, launch_directory)
    if kind == kinds.PROMPT:
        from myerror.host.prompts import set_prompt  # Other hooks are spared compiling its expressions.

        set_prompt(event, storable(payload.get("prompt")))
        event.turn = field(payload, "prompt_id")
    elif kind == kinds.SESSION_START:
        event.text = field(payload, "source")
    elif kind == kinds.STOP:
        event.text = audience(payload)
    elif kind == kinds.BATCH_END and isinstance(calls := payload.get("tool_calls"), list):
        event.call_ids = tuple(field(each, "tool_use_id") for each in calls if isinstance(each, dict))
        event.calls = tuple(filter(None, map(_as_typed, calls)))
        event.refused = tuple(filter(None, (_refused(each, cwd, event.root) for each in calls)))
    return event


def _as_typed(ended: object) -> Call | None:
    """A finished command, before any other hook rewrote it. The client does not say here how it ended."""
    if not (isinstance(ended, dict) and field(ended, "tool_name") == SHELL_TOOL):
        return None
    call = started_call(SHELL_TOOL, ended.get("tool_input"), field(ended, "tool_use_id"), "")
    if call is None or len(call.command) > kinds.MAX_COMMAND_LENGTH:
        return None
    end_without_error(call, storable(ended.get("tool_response")), {})
    return call


def _refused(ended: object, cwd: str, root: str) -> Call | None:
    """No other hook hears how such a call ended."""
    response = ended.get("tool_response") if isinstance(ended, dict) else None
    if not (isinstance(ended, dict) and isinstance(response, str) and response.startswith(STOPPED_BEFORE_RUNNING)):
        return None
    tool, call_id = field(ended, "tool_name"), field(ended, "tool_use_id")
    call = started_call(tool, ended.get("tool_input"), call_id, os.path.realpath(cwd))
    if call is None or len(call.command) > kinds.MAX_COMMAND_LENGTH:
        return None
    call.root = root
    end_in_error(call, storable(response))
    return call


def audience(payload: dict[str, Any]) -> str:
    if payload.get("stop_hook_active"):
        return kinds.CONTINUING
    if "_audience" in payload:
        return field(payload, "_audience")
    return who_is_there(in_a_hook=True)


def is_watched(payload: dict[str, Any]) -> bool:
    """Whether a person would see our message. hooks/launch.sh judges that in the same way."""
    return audience(payload) == kinds.ATTENDED and not hides_messages(payload)


def hides_messages(payload: dict[str, Any]) -> bool:
    """Whether the client would show our message to nobody, whoever is there."""
    return bool(field(payload, "agent_id")) or (payload.get("hook_event_name") == "SessionStart" and is_in_vs_code())


def _call(payload: dict[str, Any], directory: str, cwd: str, *, finished: bool) -> Call:
    call_id = field(payload, "tool_use_id") or os.urandom(12).hex()
    call = started_call(field(payload, "tool_name"), payload.get("tool_input"), call_id, os.path.realpath(cwd))
    if call is None:
        raise UnusableInputError("bad_input")
    if call.kind != OTHER and len(call.command) > kinds.MAX_COMMAND_LENGTH:
        raise UnusableInputError("too_large")
    if call.kind == SHELL and (finished or any(word in call.command for word in ("cd", "pushd", "popd"))):
        _carry_start_directory(call, directory, finished=finished)
    if not finished:
        return call
    if payload["hook_event_name"] == "PostToolUseFailure":
        end_in_error(call, storable(payload.get("error")))
        if payload.get("is_interrupt"):
            call.ending = UNFINISHED
    else:
        response = payload.get("tool_response")
        details = response if isinstance(response, dict) else {"stdout": response}
        is_printed = call.kind in (SHELL, POWERSHELL, EDIT)
        streams = [storable(details.get("stdout")), storable(details.get("stderr"))] if is_printed else _texts(response)
        output = "\n".join(filter(None, streams))
        if payload.get("_has_no_status"):
            end_without_status(call, output)
        else:
            end_without_error(call, output, details)
    return call


def _texts(response: object) -> list[str]:
    """All the text in a tool's response, whose shape differs from tool to tool."""
    found, waiting = [], [response]
    while waiting:
        value = waiting.pop()
        if isinstance(value, (dict, list)):
            waiting += reversed(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, str):
            found.append(storable(value))
    return found


def _carry_start_directory(call: Call, directory: str, *, finished: bool) -> None:
    """After a call, the client reports the directory in which it ended."""
    try:
        if finished:
            call.cwd = os.path.realpath(notes.take(directory, notes.START, call.id) or call.cwd)
        else:
            notes.leave(directory, notes.START, call.id, call.cwd)
    except OSError:
        pass  # guards must still work on a full disk
