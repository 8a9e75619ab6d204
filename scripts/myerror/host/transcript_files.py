"""Where Claude Code keeps transcripts, and what the end of a live one says about a batch of calls or a rewind.

They are FOLDER/SESSION.jsonl, and FOLDER/SESSION/subagents/agent-ID.jsonl.
"""

from __future__ import annotations

import json
import os
import re

from myerror.core.inputs import InputError
from myerror.health.paths import config_dir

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


def own_folder() -> str:
    return os.path.join(config_dir(), "projects")


def users_own() -> list[str]:
    return under(os.path.realpath(own_folder()))


def named(places: list[str]) -> list[str]:
    """The transcripts among these files, and under these folders."""
    found: set[str] = set()
    for place in map(os.path.expanduser, places):
        if not (os.path.isfile(place) or os.path.isdir(place)):
            raise InputError(f"{place} is not a file or a folder")
        found.update([os.path.realpath(place)] if os.path.isfile(place) else under(os.path.realpath(place)))
    return sorted(found)


def under(folder: str) -> list[str]:
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sorted(path for path in paths if path.endswith(SUFFIX) and os.path.isfile(path))


_TAIL_BYTES = 2 * 1024 * 1024
_LAST_TURN_BYTES = 128 * 1024


def same_batch(transcript: str, agent: str, first_call: str, second_call: str) -> bool | None:
    """None if it cannot tell: the client writes late, and the second call may not be there yet."""
    lines = _last_lines(of_agent(transcript, agent))
    first, second = _batch_of(lines, first_call), _batch_of(lines, second_call)
    return first == second if first and second else None


def lessons_cut_off(transcript: str) -> set[int]:
    """A rewind leaves the old turns in the file, and goes on from an earlier record."""
    parents: dict[str, str] = {}
    told: dict[str, list[bytes]] = {}
    last = ""
    for line in _last_lines(transcript):
        try:
            record = json.loads(line)
            name, parent = str(record["uuid"]), str(record["parentUuid"])
        except (ValueError, RecursionError, LookupError, TypeError):
            continue
        parents[name] = parent
        if record.get("type") == "attachment":
            told[name] = re.findall(rb"- \[ERR-(\d{1,9})\]", line)
        elif record.get("type") in ("user", "assistant") and not record.get("isSidechain"):
            last = name
    kept: set[bytes] = set()
    while last in parents:
        kept.update(told.pop(last, ()))
        last = parents.pop(last)
    return {int(number) for numbers in told.values() for number in numbers if number not in kept}


def ends_in_interrupt(transcript: str, notice: str) -> bool:
    """Whether the user cut in with this notice after Claude's last message."""
    for line in reversed(_last_lines(transcript, _LAST_TURN_BYTES)):
        try:
            message = json.loads(line)["message"]
            content = message["content"]
            if message["role"] == "assistant":
                return False
            if any(text.startswith(notice) for text in _texts(content)):
                return True
        except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
            continue
    return False


def _texts(content: str | list[dict[str, str]]) -> list[str]:
    return [content] if isinstance(content, str) else [block.get("text", "") for block in content]


def _last_lines(path: str, most_bytes: int = _TAIL_BYTES) -> list[bytes]:
    if not os.path.isfile(path):
        return []
    try:
        with open(path, "rb") as file:
            file.seek(max(0, os.fstat(file.fileno()).st_size - most_bytes))
            return file.read(most_bytes).split(b"\n")
    except OSError:
        return []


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
