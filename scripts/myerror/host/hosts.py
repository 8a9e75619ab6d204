"""Another program that loads this plugin. Its events are put in Claude Code's form, and our replies in its own.

A translated event may carry these keys beside Claude Code's:

- `_host`: the program's name.
- `_audience`: who is there, as `core/event.py` names them.
- `_has_no_status`: the command has ended, and the program did not say how.
"""

from __future__ import annotations

import os
import re

from myerror.core.event import ATTENDED, FRONT_END, UNATTENDED
from myerror.core.model import SHELL_TOOL
from myerror.host.calls import OWN_SERVER, POWERSHELL_TOOL, id_from_input
from myerror.host.payload import field
from myerror.store import notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    Json = dict[str, Any]

    class Host(Protocol):
        """A module for one program."""

        def translate(self, payload: Json, directory: str) -> list[Json]:
            """Returns the events that one of its own stands for: none, or one for each file of a patch."""

        def replies(self, event: Json, reply: Json) -> list[Json]:
            """Returns the lines that say to it what `reply` would say to Claude Code."""


_ATTENDANCE = "attendance"  # This kind of note is named after a session.
_ONE_PROMPT = "one prompt"
_OWN_TOOL = re.compile(r"(?:mcp__my[-_]error__|my-error-)(learn|show|change)")
_FILE_OF_A_PATCH = re.compile(r"\*\*\* (Add File|Update File|Delete File|Move to): (.+)")


def attendance(event: Json, directory: str, known: str = "") -> str:
    """Returns who is there. Unless that is `known` at the start, only a second prompt in one run shows a person."""
    name, session = event["hook_event_name"], field(event, "session_id")
    try:
        before = now = notes.read(directory, _ATTENDANCE, session) or ""
        if name == "SessionStart" and event.get("source") != "compact":
            now = known
        elif name == "UserPromptSubmit" and not event.get("agent_id"):
            now = {"": _ONE_PROMPT, _ONE_PROMPT: ATTENDED}.get(before, before)
        if now != before:
            notes.leave(directory, _ATTENDANCE, session, now)
    except OSError:
        now = ""
    if now in (ATTENDED, UNATTENDED):
        return now
    return UNATTENDED if name == "Stop" else FRONT_END


def with_our_names(event: Json) -> Json:
    """Names our own tools as Claude Code does. On Windows, what these programs call Bash is PowerShell."""
    if own := _OWN_TOOL.fullmatch(str(event.get("tool_name"))):
        named = {"tool_name": OWN_SERVER + own[1], "tool_use_id": id_from_input(event.get("tool_input"))}
        return {**event, **named, "_audience": FRONT_END}  # Then we approve nothing in the user's name.
    is_powershell = os.name == "nt" and event.get("tool_name") == SHELL_TOOL
    return {**event, "tool_name": POWERSHELL_TOOL} if is_powershell else event


def edits_in(event: Json, patch: str) -> list[Json]:
    """Returns the event once for each file that a call of `apply_patch` writes, moves or removes."""
    files: list[tuple[str, str, list[str]]] = []
    for line in patch.split("\n"):
        if heading := _FILE_OF_A_PATCH.fullmatch(line.rstrip()):
            files.append((heading[1], heading[2].strip(), []))
        elif files:
            files[-1][2].append(line)
    return [
        {**event, **_edit(how, path, lines), "tool_use_id": f"{event.get('tool_use_id')}-{number}"}
        for number, (how, path, lines) in enumerate(files)
    ]


def _edit(how: str, path: str, lines: list[str]) -> Json:
    old, new = ("\n".join(line[1:] for line in lines if line.startswith((sign, " "))) for sign in "-+")
    if how == "Add File":
        return {"tool_name": "Write", "tool_input": {"file_path": path, "content": new}}
    return {"tool_name": "Edit", "tool_input": {"file_path": path, "old_string": old, "new_string": new}}


def without_skills(text: str, directory: str) -> str:
    """Our skills need Claude Code, so each hint names the launcher instead."""
    from myerror.host.hints import as_skills

    launcher = os.path.join(directory, "bin", "my-error")
    return re.sub(r"/my-error:(?:run )?", lambda _: f"{launcher} ", as_skills(text))
