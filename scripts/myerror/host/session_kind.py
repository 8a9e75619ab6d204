"""What is off in the kind of session that this process runs in, and why. `doctor` shows it."""

from __future__ import annotations

import os
import re

from myerror.core.event import FRONT_END, UNATTENDED
from myerror.core.settings import Settings
from myerror.host.calls import is_in_vs_code, who_is_there

OLDEST_CLIENT = (2, 1, 163)
_NO_APPROVAL = "Recording a rule needs your approval, because no quote can be checked against a person's words."
_NOTICES_WAIT = "One-time notices wait for a session in which they can be seen."


def oldest_client() -> str:
    return ".".join(map(str, OLDEST_CLIENT))


def what_is_off(settings: Settings) -> list[str]:
    """Returns a sentence for each thing, and none for a current Claude Code in a terminal."""
    at_stop = settings.values["stop_review"] == "attended"
    if other := _other_host():
        return _on_other_host(other, at_stop=at_stop)
    return [*_in_an_old_client(), *_without_a_person(at_stop=at_stop), *_in_vs_code()]


def _other_host() -> str:
    """Goes by what each puts in the environment of a command and of our server."""
    if "COPILOT_AGENT_SESSION_ID" in os.environ:
        return "Copilot CLI"
    return "Codex CLI" if "CODEX_THREAD_ID" in os.environ or os.environ.get("PLUGIN_ROOT") == "." else ""


def _on_other_host(name: str, *, at_stop: bool) -> list[str]:
    lines = [
        f"`scan`, `digest` and `backtest` do not read {name}'s sessions, only Claude Code's transcripts.",
        f"The skills and the status line need Claude Code. In {name}, use my-error's tools or its launcher.",
        f"my-error approves nothing for you in {name}, so recording a rule follows its own permissions.",
    ]
    if name == "Codex CLI":
        lines.append("A rule with `ask` denies, because Codex cannot ask for a hook. Rules on `read` see no call.")
    if at_stop:
        lines.append("Reviews and rules at the end of a turn wait until a person is known to be there.")
    return lines


def _in_an_old_client() -> list[str]:
    found = re.match(r"claude-code_(\d+)-(\d+)-(\d+)", os.environ.get("AI_AGENT", ""))
    if not found or tuple(map(int, found.groups())) >= OLDEST_CLIENT:
        return []
    return [
        f"Reviews and rules at the end of a turn are off, because Claude Code {'.'.join(found.groups())} cannot take "
        f"them. Update it to {oldest_client()} or newer."
    ]


def _without_a_person(*, at_stop: bool) -> list[str]:
    who = who_is_there(in_a_hook=False)
    if who == UNATTENDED:
        lines = ["This session is unattended, so Claude is not asked to record rules, and a rule with `ask` denies."]
        stop = "Reviews and rules at the end of a turn are off, because the answer would replace a script's result."
    elif who == FRONT_END:
        lines = [f"A program runs this session, and a person may not be there. {_NO_APPROVAL}"]
        stop = "Reviews are off, and rules at the end of a turn wait for a second prompt, to keep a script's result."
    else:
        return []
    if at_stop:
        lines.append(f"{stop} `my-error config stop_review always` turns them on.")
    return [*lines, _NOTICES_WAIT]


def _in_vs_code() -> list[str]:
    line = "VS Code shows no status line and no message at a session's start, so notices come with the first prompt."
    return [line] if is_in_vs_code() else []
