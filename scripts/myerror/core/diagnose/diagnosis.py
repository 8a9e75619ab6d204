"""What really happened in a call, whatever its exit status says."""

from __future__ import annotations

from myerror.core.diagnose.prefilter import proven, suspect_lines
from myerror.core.model import ANSWERED, ERROR, OK, SHELL, Call
from myerror.core.recent import Recent
from myerror.core.shell import Command, Script, parse
from myerror.core.shell.anatomy import BUILTINS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from myerror.core.diagnose.finding import Finding

SUCCESS = "success"
FAILURE = "failure"
IGNORED = "ignored"
UNCLEAR = "unclear"  # it ended well, but that proves nothing

SEMANTIC = "semantic"

_OWN_PROGRAMS = ("my_error.py", "my-error")
# The client reports their exit status 1 as a success, and a transcript may not show that it did.
FORGIVEN = ("find", "grep", "rg", "diff", "test", "[")
_recent = Recent(700_000)


class Diagnosis:
    __slots__ = ("cause", "findings", "line", "masked", "proven", "result", "signature", "worked_keys")

    def __init__(
        self,
        result: str,
        cause: str = "",
        signature: str = "",
        line: str = "",
        *,
        masked: bool = False,
        findings: Sequence[Finding] = (),
        proven: Sequence[Command] = (),
    ) -> None:
        self.result = result
        self.cause = cause
        self.signature = signature
        self.line = line
        self.masked = masked
        self.findings = findings  # every deterministic error, the first of which names the failure
        self.proven = proven  # the simple commands that really succeeded
        self.worked_keys: list[str] | None = None  # remembered for `footprint.worked_keys`

    @property
    def deterministic(self) -> bool:
        return self.cause not in ("", SEMANTIC)


def diagnose(call: Call) -> Diagnosis:
    """Recent answers are remembered, because several rules ask about one call."""
    question = (call.command, call.ending, call.output, call.exit_code, call.tool)
    answer: Diagnosis | None = _recent.get(question)
    if answer is None:
        answer = _diagnose(call)
        _recent.keep(question, answer, len(call.command) + len(call.output))
    return answer


def _diagnose(call: Call) -> Diagnosis:
    if call.ending not in (OK, ERROR, ANSWERED):
        return Diagnosis(IGNORED)
    if call.kind != SHELL:
        if call.ending == OK:
            return Diagnosis(SUCCESS)
        from myerror.core.diagnose.failure import file_failure

        return file_failure(call)
    script = parse(call.command)
    if ("my-error" in call.command or "my_error" in call.command) and _runs_own_cli(script):
        return Diagnosis(IGNORED)
    if call.ending == ERROR:
        from myerror.core.diagnose.failure import open_failure

        return open_failure(call, script)
    noisy = False
    if call.output and (call.ending == ANSWERED or _may_mask(script)):
        lines = suspect_lines(call.output)
        if lines:
            from myerror.core.diagnose.error_source import accusing_lines, is_error_shaped

            accusing = accusing_lines(lines, script)
            if accusing or any(is_error_shaped(line) for line in lines):
                from myerror.core.diagnose.quoted_output import own_lines

                lines = own_lines(lines, script, call.output)
                accusing = [line for line in accusing if line in lines]
            if accusing:
                from myerror.core.diagnose.failure import masked_failure

                failure = masked_failure(call, script, accusing)
                if failure:
                    return failure
            noisy = any(is_error_shaped(line) for line in lines)
    if call.ending == ANSWERED:
        return Diagnosis(IGNORED)
    worked = proven(call, script, noisy=noisy)
    return Diagnosis(SUCCESS if not noisy and _did_real_work(script, worked) else UNCLEAR, proven=worked)


def _may_mask(script: Script) -> bool:
    # `git diff` is forgiven too, but its long output is worth reading only when zsh may have refused a pattern.
    return any(
        command.hidden or command.program in FORGIVEN or (command.globs and command.program == "git")
        for command in script.commands
    )


def _did_real_work(script: Script, worked: list[Command]) -> bool:
    """A `tail` or an `echo` that worked does not speak for the command before it."""
    return len(worked) == len(script.commands) or any(
        command.joint != "|" and command.program not in BUILTINS for command in worked
    )


def _runs_own_cli(script: Script) -> bool:
    for command in script.commands:
        launched = command.argv[1:4] if command.program.startswith(("python", "py", "uv")) else []
        if command.program in _OWN_PROGRAMS or any(word.rpartition("/")[2] in _OWN_PROGRAMS for word in launched):
            return True
    return False
