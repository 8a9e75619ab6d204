"""Where Claude Code keeps transcripts, and what the end of a live one says about a batch of calls.

They are FOLDER/SESSION.jsonl, and FOLDER/SESSION/subagents/agent-ID.jsonl.
"""

from __future__ import annotations

import json
import os

SUFFIX = ".jsonl"
_SUBAGENTS = "subagents"


def subagent_folder(transcript: str) -> str:
    return os.path.join(transcript.removesuffix(SUFFIX), _SUBAGENTS)


def of_agent(transcript: str, agent: str) -> str:
    return os.path.join(subagent_folder(transcript), f"agent-{agent}{SUFFIX}") if agent else transcript


def of_session(path: str, session: str) -> str:
    """The main transcript of the session that a subagent's transcript belongs to."""
    session_folder, found, _ = path.rpartition(f"{os.sep}{_SUBAGENTS}{os.sep}")
    return (session_folder if found else os.path.join(os.path.dirname(path), os.path.basename(session))) + SUFFIX


def agent_of(path: str) -> str:
    name = os.path.basename(path).removesuffix(SUFFIX)
    return name.removeprefix("agent-") if name.startswith("agent-") else ""


def project_folder(path: str) -> str:
    session_folder, found, _ = path.rpartition(f"{os.sep}{_SUBAGENTS}{os.sep}")
    return os.path.dirname(session_folder if found else path)


def under(folder: str) -> list[str]:
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sorted(path for path in paths if path.endswith(SUFFIX) and os.path.isfile(path))


_TAIL_BYTES = 2 * 1024 * 1024


def same_batch(transcript: str, agent: str, first_call: str, second_call: str) -> bool | None:
    """None if it cannot tell: the client writes late, and the second call may not be there yet."""
    path = of_agent(transcript, agent)
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            file.seek(max(0, os.fstat(file.fileno()).st_size - _TAIL_BYTES))
            lines = file.read(_TAIL_BYTES).split(b"\n")
    except OSError:
        return None
    first, second = _batch_of(lines, first_call), _batch_of(lines, second_call)
    return first == second if first and second else None


def _batch_of(lines: list[bytes], call_id: str) -> object:
    wanted = call_id.encode()
    for line in lines:
        if wanted in line and b'"tool_use"' in line:
            try:
                message = json.loads(line.decode("utf-8-sig", "replace"))["message"]
                if any(block.get("id") == call_id for block in message["content"]):
                    return message["id"]
            except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
                continue
    return None
