"""Has a session done something that must have fired a hook? Only that tells dead hooks from an idle user."""

from __future__ import annotations

import os
import time

from myerror.health.files import entries, modified, object_at, parse_object, read_bytes, size, text_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TAIL_BYTES = 512 * 1024
# A prompt is stamped before its hooks start, but a result only when everyone's have finished, not just ours.
PROMPT_SLACK_SECONDS = 1
RESULT_SLACK_SECONDS = 120


def worked_after(transcript: str, last_hook: float) -> bool:
    """Whether a prompt was typed or a Bash call ended, with no hook to show for it."""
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
    """The transcript of this session, or else of the one last active in `cwd`; "" if there is none."""
    folder = os.path.join(config_dir, "projects", "".join(c if c.isascii() and c.isalnum() else "-" for c in cwd))
    if session:
        return os.path.join(folder, session + ".jsonl")
    return max((path for path in entries(folder) if path.endswith(".jsonl")), key=modified, default="")


def _stamp(moment: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(moment))


def _is_typed_prompt(record: dict[str, Any]) -> bool:
    """Local commands, `!` lines and interrupts are user records too, and fire no hook."""
    content = object_at(record, "message").get("content")
    text = text_at(content[0], "text") if isinstance(content, list) and content else content
    synthetic = record.get("isMeta") or record.get("isCompactSummary") or record.get("isSidechain")
    return isinstance(text, str) and text[:1] not in ("", "<", "[", "/") and not synthetic
