"""What Claude Code's own files say: where the plugin is installed, and whether a session has been at work."""

from __future__ import annotations

import os
import time

from myerror.health.files import entries, modified, object_at, parse_object, read_bytes, read_object, size, text_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PLUGIN_ID = "my-error@my-error-local"

TAIL_BYTES = 512 * 1024
# A prompt is stamped before its hooks start, but a result only when everyone's have finished, not just ours.
PROMPT_SLACK_SECONDS = 1
RESULT_SLACK_SECONDS = 120


class Install:
    __slots__ = ("plugin_id", "root", "version")

    def __init__(self, plugin_id: str, root: str, version: str) -> None:
        self.plugin_id, self.root, self.version = plugin_id, root, version


def registry_path(config_dir: str) -> str:
    return os.path.join(config_dir, "plugins", "installed_plugins.json")


def installed(config_dir: str, cwd: str = "") -> Install | None:
    """Returns the install that applies in `cwd`: the project's own, else the user's, else any."""
    found = [
        (plugin_id, entry)
        for plugin_id, entries in object_at(read_object(registry_path(config_dir)), "plugins").items()
        if plugin_id.partition("@")[0] == "my-error"
        for entry in (entries if isinstance(entries, list) else [entries])
    ]
    if not found:
        return None
    plugin_id, entry = max(found, key=lambda each: _closeness(text_at(each[1], "projectPath"), cwd))
    root = _in_place(config_dir, plugin_id) or _as_seen_here(config_dir, text_at(entry, "installPath"))
    return Install(plugin_id, root, text_at(entry, "version"))


def _as_seen_here(config_dir: str, root: str) -> str:
    """Returns the install's path on this machine.

    The registry may have been written under another home, as when a container mounts this directory.
    """
    _, marker, rest = root.rpartition("/plugins/cache/")
    return config_dir + marker + rest if marker and not os.path.isdir(root) else root


def _closeness(project: str, cwd: str) -> int:
    if not project:
        return 0
    return len(project) if os.path.join(cwd, "").startswith(os.path.join(project, "")) else -1


def _in_place(config_dir: str, plugin_id: str) -> str:
    """Returns the directory that the plugin runs from, or "" if it was copied.

    Our own marketplace, added as a directory, runs from there, whatever `installPath` says.
    """
    known = read_object(os.path.join(config_dir, "plugins", "known_marketplaces.json"))
    name = plugin_id.partition("@")[2]
    in_place = name == "my-error-local" and text_at(known, name, "source", "source") == "directory"
    return text_at(known, name, "installLocation") if in_place else ""


def worked_after(transcript: str, last_hook: float) -> bool:
    """Returns whether a prompt was typed or a Bash call ended, with no hook to show for it."""
    if modified(transcript) <= last_hook + PROMPT_SLACK_SECONDS:
        return False
    late_prompt, late_result = (_stamp(last_hook + slack) for slack in (PROMPT_SLACK_SECONDS, RESULT_SLACK_SECONDS))
    tail = read_bytes(transcript, max(0, size(transcript) - TAIL_BYTES))
    for line in reversed(tail.split(b"\n")):
        record = parse_object(line) if b'"user"' in line else None
        if record and record.get("type") == "user":
            stamp = text_at(record, "timestamp")[: len(late_prompt)]
            if stamp <= late_prompt:
                return False
            if _is_typed_prompt(record) or (stamp > late_result and "stdout" in object_at(record, "toolUseResult")):
                return True
    return False


def latest_transcript(config_dir: str, cwd: str, session: str = "") -> str:
    """Returns the transcript of this session, or else of the one last active in `cwd`; "" if there is none."""
    folder = os.path.join(config_dir, "projects", "".join(c if c.isascii() and c.isalnum() else "-" for c in cwd))
    if session:
        return os.path.join(folder, session + ".jsonl")
    return max((path for path in entries(folder) if path.endswith(".jsonl")), key=modified, default="")


def _stamp(moment: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(moment))


def _is_typed_prompt(record: dict[str, Any]) -> bool:
    """Returns whether the user typed this as a prompt.

    Local commands, `!` lines and interrupts are user records too, and fire no hook.
    """
    content = object_at(record, "message").get("content")
    text = text_at(content[0], "text") if isinstance(content, list) and content else content
    synthetic = record.get("isMeta") or record.get("isCompactSummary") or record.get("isSidechain")
    return isinstance(text, str) and text[:1] not in ("", "<", "[", "/") and not synthetic
