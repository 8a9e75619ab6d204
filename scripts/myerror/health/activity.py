"""Has a session done something that must have fired a hook? Only that tells dead hooks from an idle user."""

from __future__ import annotations

import os
import time

from myerror.health.files import entries, modified, object_at, parse_object, read_bytes, size, text_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TAIL_BYTES = 512 * 1024


def worked_after(transcript: str, moment: float) -> bool:
    if modified(transcript) <= moment:
        return False
    since = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(moment))
    tail = read_bytes(transcript, max(0, size(transcript) - TAIL_BYTES))
    for line in reversed(tail.split(b"\n")):
        record = parse_object(line) if b'"user"' in line else None
        if record and record.get("type") == "user":
            if text_at(record, "timestamp")[:19] <= since:
                return False
            if _fires_a_hook(record):
                return True
    return False


def latest_transcript(config_dir: str, cwd: str, session: str = "") -> str:
    """The transcript of this session, or else of the one last active in `cwd`; "" if there is none."""
    folder = os.path.join(config_dir, "projects", "".join(c if c.isascii() and c.isalnum() else "-" for c in cwd))
    if session:
        return os.path.join(folder, session + ".jsonl")
    return max((path for path in entries(folder) if path.endswith(".jsonl")), key=modified, default="")


def _fires_a_hook(record: dict[str, Any]) -> bool:
    """A Bash result or a typed prompt. Reads, local commands, `!` lines and interrupts fire none of ours."""
    if "stdout" in object_at(record, "toolUseResult"):
        return True
    content = object_at(record, "message").get("content")
    text = text_at(content[0], "text") if isinstance(content, list) and content else content
    synthetic = record.get("isMeta") or record.get("isCompactSummary") or record.get("isSidechain")
    return isinstance(text, str) and text[:1] not in ("", "<", "[", "/") and not synthetic
