"""Where Claude Code keeps transcripts: FOLDER/SESSION.jsonl, and FOLDER/SESSION/subagents/agent-ID.jsonl."""

from __future__ import annotations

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
