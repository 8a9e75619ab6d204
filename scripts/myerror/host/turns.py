"""Whether two calls came from one model turn, by the end of the transcript."""

from __future__ import annotations

import os

from myerror.core import jsontext
from myerror.host import transcript_files

_TAIL_BYTES = 2 * 1024 * 1024


def same_turn(transcript: str, agent: str, first_call: str, second_call: str) -> bool | None:
    """None if it cannot tell: the client writes late, and the second call may not be there yet."""
    path = transcript_files.of_agent(transcript, agent)
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            file.seek(max(0, os.fstat(file.fileno()).st_size - _TAIL_BYTES))
            lines = file.read(_TAIL_BYTES).split(b"\n")
    except OSError:
        return None
    first, second = _turn_of(lines, first_call), _turn_of(lines, second_call)
    return first == second if first and second else None


def _turn_of(lines: list[bytes], call_id: str) -> object:
    wanted = call_id.encode()
    for line in lines:
        if wanted in line and b'"tool_use"' in line:
            try:
                message = jsontext.loads(line.decode("utf-8", "replace"))["message"]
                if any(block.get("id") == call_id for block in message["content"]):
                    return message["id"]
            except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
                continue
    return None
