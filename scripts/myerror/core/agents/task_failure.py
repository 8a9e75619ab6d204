"""A failure that another agent reports, which need not come from a shell."""

from __future__ import annotations

import re

from myerror.core.call import ERROR, Call
from myerror.core.outcome.diagnosis import FAILURE, IGNORED, SEMANTIC, Diagnosis, diagnose
from myerror.core.storable import shortened

_NO_COMMAND = "task"
_EXCEPTION = re.compile(r"(?:\w{1,40}\.){0,6}([A-Z]\w{0,60}(?:Error|Exception))(?::|$)")
# Python's names for the faults that the hooks know by a tool's words.
_TRANSIENT_EXCEPTIONS = ("Timeout", "RateLimit", "Connection", "Overloaded")
_LONGEST_SIGNATURE = 120


def diagnose_task(task_type: str, error: str, command: str, cause: str) -> Diagnosis:
    """All of them redacted. A caller who names the cause has ruled out bad luck."""
    seen = diagnose(Call(command or _NO_COMMAND, ERROR, error or "failed", 1))
    if command and seen.result == FAILURE:
        return Diagnosis(FAILURE, cause or seen.cause, seen.signature, seen.line)
    line = " ".join((seen.line or error.strip().rpartition("\n")[2]).split())
    exception = match[1] if (match := _EXCEPTION.match(line)) else ""
    if not cause and (seen.result == IGNORED or any(word in exception for word in _TRANSIENT_EXCEPTIONS)):
        return Diagnosis(IGNORED)
    # Without its numbers, the same failure on other data is the same pattern.
    pattern = cause or re.sub(r"\b\d+\b", "N", line)
    signature = shortened(f"{task_type}: {pattern}", _LONGEST_SIGNATURE)
    return Diagnosis(FAILURE, cause or exception or SEMANTIC, signature, line)
