"""The form of a call that may reach a disk."""

from __future__ import annotations

from myerror.core.call import FILE_TOOLS, Call
from myerror.core.inline_code import OMITTED, Elision
from myerror.core.redact import PLACEHOLDER
from myerror.core.settings import Settings

_KEPT_AT_EACH_END = 2000


def scrubbed(settings: Settings, call: Call, *, with_output: bool = False, answering: Call | None = None) -> Call:
    """Redacted, and without its inline code. `answering` is a stored failure that it will be compared with."""
    command, output = call.command, call.output if with_output else ""
    if call.tool not in FILE_TOOLS:
        elision = Elision(command, answering.output if answering else output)
        # Redaction comes first in the output, where masking an echoed word could hide what marks a secret.
        command, output = elision.command, elision.without_echoes(settings.redact(output))
    else:
        output = settings.redact(output)
    command = settings.redact(command)
    return Call(command, call.ending, output, call.exit_code, tool=call.tool, id=call.id, cwd=call.cwd, root=call.root)


def lost_text(scrubbed_command: str) -> bool:
    return PLACEHOLDER in scrubbed_command or OMITTED in scrubbed_command


def trimmed(redacted_output: str, error_line: str) -> str:
    """Only ever after redaction: a cut could hide what marks a secret, and leave the secret."""
    if len(redacted_output) <= 2 * _KEPT_AT_EACH_END:
        return redacted_output
    head, tail = redacted_output[:_KEPT_AT_EACH_END], redacted_output[-_KEPT_AT_EACH_END:]
    return "\n".join([head, tail] if error_line in head or error_line in tail else [head, error_line, tail])
