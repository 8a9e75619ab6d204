"""What really happened in a call, whatever its exit status says."""

from __future__ import annotations

from myerror.core.diagnose.error_lines import accusing_lines, is_error_shaped, plain, suspect_lines
from myerror.core.model import ANSWERED, ERROR, OK, SHELL, Call
from myerror.core.recent import Recent
from myerror.core.shell import Command, Script
from myerror.core.shell.anatomy import BUILTINS, FORGIVEN, runs_own_cli
from myerror.core.shell.effects import is_probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from myerror.core.diagnose.finding import Finding

SUCCESS = "success"
FAILURE = "failure"
IGNORED = "ignored"
UNCLEAR = "unclear"  # it ended well, but that proves nothing

SEMANTIC = "semantic"

_FORBIDDING = ("not allowed", "not permitted", "disabled", "not enabled", "forbidden", "prohibited")
_SELECTING = ("grep", "egrep", "rg", "ag", "sed", "awk", "cut")
_recent = Recent(2_000_000)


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
        self.worked_keys: list[str] | None = None  # remembered for `known_good.worked_keys`

    @property
    def deterministic(self) -> bool:
        return self.cause not in ("", SEMANTIC)

    @property
    def forbids(self) -> bool:
        """Whether its error line says that something is not allowed."""
        return any(words in self.line.lower() for words in _FORBIDDING)


def diagnose(call: Call) -> Diagnosis:
    """Judge a finished call. Recent answers are remembered, because several rules ask about one call."""
    # An answer points at the commands of one parse, so it holds only for calls that share that parse.
    asked = call.script if call.kind == SHELL else (call.command, call.tool)
    question = (asked, call.ending, call.output, call.exit_code)
    answer: Diagnosis | None = _recent[question]
    if answer is None:
        answer = _diagnose(call)
        _recent.keep(question, answer, size_of(call))
    return answer


def size_of(call: Call) -> int:
    """What it costs to remember a call, in characters. A command's parse takes far more room than its text."""
    return 3 * len(call.command) + len(call.output)


def _diagnose(call: Call) -> Diagnosis:
    if call.ending not in (OK, ERROR, ANSWERED):
        return Diagnosis(IGNORED)
    if call.kind != SHELL:
        return Diagnosis(SUCCESS) if call.ending == OK else _failed_edit(call)
    script = call.script
    if ("my-error" in call.command or "my_error" in call.command) and any(map(runs_own_cli, script.commands)):
        return Diagnosis(IGNORED)
    return _open_failure(call, script) if call.ending == ERROR else _claimed_success(call, script)


def _failed_edit(call: Call) -> Diagnosis:
    text = f"{call.tool} failed: {call.output}" if call.output else f"{call.tool} failed"
    return Diagnosis(FAILURE, SEMANTIC, text, text)


def _open_failure(call: Call, script: Script) -> Diagnosis:
    from myerror.core.diagnose import failure  # It loads the phrase tables, which a quiet success is spared.

    lines = suspect_lines(call.output)
    findings = failure.open_findings(call, script, lines)
    if findings is None:
        return Diagnosis(IGNORED)
    if findings:
        first = findings[0]
        return Diagnosis(FAILURE, first.cause, failure.signature_of(first), first.line, findings=findings)
    last_line = plain(call.output).strip().rpartition("\n")[2]
    line = next((line for line in lines if is_error_shaped(line)), last_line)
    return Diagnosis(FAILURE, SEMANTIC, failure.job_signature(script), line.strip()[:600])


def _claimed_success(call: Call, script: Script) -> Diagnosis:
    lines, accusing = _own_errors(call, script)
    if accusing:
        from myerror.core.diagnose import failure

        if findings := failure.masked_findings(call, script, accusing):
            first = findings[0]
            signature = failure.signature_of(first)
            return Diagnosis(FAILURE, first.cause, signature, first.line, masked=True, findings=findings)
    if call.ending == ANSWERED:
        return Diagnosis(IGNORED)
    noisy = any(map(is_error_shaped, lines))
    worked = [] if script.broken else _proven(call, script, noisy=noisy)
    return Diagnosis(SUCCESS if not noisy and _did_real_work(script, worked) else UNCLEAR, proven=worked)


def _own_errors(call: Call, script: Script) -> tuple[list[str], list[str]]:
    """The suspect lines that the call's own programs may have printed, and those of them that could blame it."""
    may_have_failed = call.output and (call.ending == ANSWERED or _may_mask(script))
    lines = suspect_lines(call.output) if may_have_failed else []
    accusing = accusing_lines(lines, script) if lines else []
    if not accusing and not any(map(is_error_shaped, lines)):
        return [], []
    from myerror.core.diagnose.quoted_output import own_lines

    lines = own_lines(lines, script, call.output)
    return lines, [line for line in accusing if line in lines]


def _proven(call: Call, script: Script, *, noisy: bool) -> list[Command]:
    """The commands that ran and worked. `noisy`: the output has an error-shaped line that any of them may own."""
    found = []
    doubtful = False  # An earlier link of this && chain may have failed without printing anything.
    for command in script.commands:
        doubtful = doubtful and bool(command.joint)
        if command.optional or command.detached:
            continue
        unheard = command.silenced or command.fallback or _errors_filtered(call, script, command)
        if not command.hidden or not (noisy or doubtful or unheard):
            found.append(command)
        if command.hidden and not command.piped and (command.silenced or is_probe(command)):
            doubtful = True
    return found


def _errors_filtered(call: Call, script: Script, command: Command) -> bool:
    if not command.piped:
        return False
    if not (
        script.source.endswith("2>&1", 0, command.end)
        or script.source[command.end : command.end + 4].lstrip().startswith("|&")
    ):
        return False
    stages = script.stages_after(command)
    if any(stage.program == "wc" or stage.redirects for stage in stages):
        return True
    if not any(stage.program in _SELECTING for stage in stages):
        return False
    # What there is of output may all be another command's.
    others = (each for each in script.commands if each is not command and each.joint != "|")
    return not call.output.strip() or any(each.program not in ("", "cd", "export", "source") for each in others)


def _may_mask(script: Script) -> bool:
    # `git diff` is forgiven too, but its long output is worth reading only when zsh may have refused a pattern.
    return any(
        command.hidden or command.program in FORGIVEN or (command.globs and command.program == "git")
        for command in script.commands
    )


def _did_real_work(script: Script, worked: list[Command]) -> bool:
    """Whether more worked than a `tail` or an `echo`, which prove nothing about the command before them."""
    return len(worked) == len(script.commands) or any(
        command.joint != "|" and command.program not in BUILTINS for command in worked
    )
