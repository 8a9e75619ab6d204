"""The form of a call that may reach a disk."""

from __future__ import annotations

from myerror.core.call import Call
from myerror.core.settings import Settings

_KEPT_AT_EACH_END = 2000


def scrubbed(settings: Settings, call: Call, *, with_output: bool = False) -> Call:
    """Redacted, and without what it would write to a file."""
    output = settings.redact(call.output) if with_output else ""
    command = settings.redact(call.command)
    return Call(command, call.ending, output, call.exit_code, tool=call.tool, id=call.id, cwd=call.cwd, root=call.root)


def trimmed(redacted_output: str, error_line: str) -> str:
    """Only ever after redaction: a cut could hide what marks a secret, and leave the secret."""
    if len(redacted_output) <= 2 * _KEPT_AT_EACH_END:
        return redacted_output
    head, tail = redacted_output[:_KEPT_AT_EACH_END], redacted_output[-_KEPT_AT_EACH_END:]
    return "\n".join([head, tail] if error_line in head or error_line in tail else [head, error_line, tail])
