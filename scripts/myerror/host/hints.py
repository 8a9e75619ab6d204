"""Hints that work inside Claude Code, where `my-error` is not on PATH and Bash may not write our store."""

from __future__ import annotations

import os
import re

COMMANDS = (
    "scan", "status", "lessons", "review", "learn", "digest", "backtest", "edit", "forget", "doctor", "why", "facts",
    "explain", "history", "patterns", "models", "report", "demo", "feedback", "rollback", "retire", "restore",
    "conflicts", "resolve", "ignore", "log", "experiment", "mode", "trial", "export", "import", "accept", "config",
    "mcp", "projects",
)  # fmt: skip
_SKILLS_WITH_ARGUMENTS = ("forget", "mode")
_SKILLS = ("scan", "status", "review", "learn", "doctor")
# A hint stands in backticks, after a colon, or indented on a line of its own.
_HINT = r"(?m)(`|: |^ +)my-error ([a-z]+|--help)\b( (?=[^ ]))?"


def is_inside_claude_code() -> bool:
    return bool(os.environ.get("CLAUDECODE") or os.environ.get("CLAUDE_CODE_SESSION_ID"))


def sandbox_locks(directory: str) -> bool:
    return os.environ.get("SANDBOX_RUNTIME") == "1" and not os.access(directory, os.W_OK)


def as_skills(text: str) -> str:
    """The text, with a skill in the place of each `my-error COMMAND`."""
    return re.sub(_HINT, _as_skill, text) if "my-error " in text else text


def _as_skill(hint: re.Match[str]) -> str:
    before, command, goes_on = hint.groups("")
    if command not in (*COMMANDS, "--help"):
        return hint[0]
    has_own_skill = command in _SKILLS_WITH_ARGUMENTS or (command in _SKILLS and not goes_on)
    return f"{before}/my-error:{'' if has_own_skill else 'run '}{command}{goes_on}"


def about_sandbox(directory: str) -> str:
    return (
        f"{directory} cannot be written from Claude Code's Bash sandbox. my-error's tools and /my-error:run work "
        "outside it. To let Bash write there too, add that path to sandbox.filesystem.allowWrite in its settings"
    )
