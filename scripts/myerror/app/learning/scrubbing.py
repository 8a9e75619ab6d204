"""The form of a call that may reach a disk."""

from __future__ import annotations

from myerror.core.call import Call
from myerror.core.redact import PLACEHOLDER
from myerror.core.settings import Settings
from myerror.core.shell import Command, parse

_KEPT_AT_EACH_END = 2000
_FILE_CONTENTS = "[file contents]"


def scrubbed(settings: Settings, call: Call, *, with_output: bool = False) -> Call:
    """Redacted, and without what it would write to a file."""
    output = settings.redact(call.output) if with_output else ""
    command = settings.redact(_without_file_contents(call.command))
    return Call(command, call.ending, output, call.exit_code, tool=call.tool, id=call.id, cwd=call.cwd, root=call.root)


def lost_text(scrubbed_command: str) -> bool:
    return PLACEHOLDER in scrubbed_command or _FILE_CONTENTS in scrubbed_command


def _without_file_contents(command: str) -> str:
    if "<<" not in command:
        return command
    kept, position = [], 0
    script = parse(command)
    for each in script.commands:
        body = each.heredoc.rstrip("\n")
        writers = (each, *script.stages_after(each))
        if body and any(map(_writes_a_file, writers)) and (start := command.find(body, max(position, each.end))) >= 0:
            kept += [command[position:start], _FILE_CONTENTS]
            position = start + len(body)
    return "".join([*kept, command[position:]])


def _writes_a_file(command: Command) -> bool:
    return command.program == "tee" or (command.program == "cat" and any(">" in how for how, _ in command.redirects))


def trimmed(redacted_output: str, error_line: str) -> str:
    """Only ever after redaction: a cut could hide what marks a secret, and leave the secret."""
    if len(redacted_output) <= 2 * _KEPT_AT_EACH_END:
        return redacted_output
    head, tail = redacted_output[:_KEPT_AT_EACH_END], redacted_output[-_KEPT_AT_EACH_END:]
    return "\n".join([head, tail] if error_line in head or error_line in tail else [head, error_line, tail])
