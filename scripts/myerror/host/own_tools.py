"""The hooks around a call of our own server, which knows neither the session nor what the user typed."""

from __future__ import annotations

import json
import os

from myerror.app.events.live import LiveStore
from myerror.app.workplace import locate
from myerror.core.event import ATTENDED, Decision
from myerror.host.calls import LEARN_TOOL
from myerror.host.payload import audience, field
from myerror.store import notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def attend(store: LiveStore, payload: dict[str, Any], decision: Decision) -> list[str]:
    """Before the call it tells the server who is calling. After it, it returns what the user is to be shown."""
    call_id = field(payload, "tool_use_id")
    if field(payload, "hook_event_name") != "PreToolUse":
        receipt = notes.take(store.directory, notes.RECEIPT, call_id)
        return [receipt] if receipt else []
    approved = field(payload, "tool_name") == LEARN_TOOL and _may_approve(store, payload)
    caller = {"session": field(payload, "session_id"), "cwd": field(payload, "cwd"), "approved": approved}
    caller["is_seen"] = not field(payload, "agent_id")  # What a hook shows in a subagent does not reach the user.
    notes.leave(store.directory, notes.CALLER, call_id, json.dumps(caller))
    decision.approved = approved
    return []


def _may_approve(store: LiveStore, payload: dict[str, Any]) -> bool:
    """A subagent has not heard the user."""
    if audience(payload) != ATTENDED or field(payload, "agent_id") or not field(payload, "tool_use_id"):
        return False
    from myerror.app.learning.approval import needs_no_prompt

    said = (notes.read(store.directory, notes.SAID, field(payload, "session_id")) or "").split("\n")[1:]
    project = locate(field(payload, "cwd") or os.getcwd(), os.environ.get("CLAUDE_PROJECT_DIR", ""))[0]
    return store.read(lambda ctx: needs_no_prompt(ctx, payload.get("tool_input"), said, project))
