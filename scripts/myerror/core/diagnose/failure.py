"""Diagnoses a call that failed, openly or behind exit 0."""

from __future__ import annotations

from myerror.core.diagnose import blame
from myerror.core.diagnose import finding as causes
from myerror.core.diagnose.diagnosis import FAILURE, IGNORED, SEMANTIC, Diagnosis
from myerror.core.diagnose.error_source import SOME_TOOL, is_error_shaped, speaker
from myerror.core.diagnose.finding import Finding
from myerror.core.diagnose.ignored_failures import is_answer, is_transient
from myerror.core.diagnose.implied import bare_usage
from myerror.core.diagnose.prefilter import plain, suspect_lines
from myerror.core.diagnose.recovery import main_commands
from myerror.core.model import Call
from myerror.core.shell import Command, Script
from myerror.core.shell.anatomy import base_name, head_words, is_interpreter, options, pattern_kind

_LONGEST_SIGNATURE = 120
_LONGEST_WRAPPED_ERROR = 600


def open_failure(call: Call, script: Script) -> Diagnosis:
    lines = suspect_lines(call.output)
    findings = _findings(call, script, lines, masked=False)
    if not findings or findings[0].command is None:
        if is_transient(call, script) or (not findings and is_answer(call, script, lines)):
            return Diagnosis(IGNORED)
        usage = bare_usage(script, call.output)
        findings = [usage] if usage else findings
    if findings:
        return _deterministic(findings, masked=False)
    last_line = plain(call.output).strip().rpartition("\n")[2]
    line = next((line for line in lines if is_error_shaped(line)), last_line)
    jobs = main_commands(script)
    return Diagnosis(
        FAILURE, SEMANTIC, _one_line(f"{job_name(jobs[-1]) if jobs else 'command'} failed"), line.strip()[:600]
    )


def masked_failure(call: Call, script: Script, lines: list[str]) -> Diagnosis | None:
    findings = _findings(call, script, lines, masked=True)
    usage = None if findings else bare_usage(script, call.output)
    if usage and usage.command and usage.command.piped and options(usage.command):
        findings = [usage]
    return _deterministic(findings, masked=True) if findings else None


def file_failure(call: Call) -> Diagnosis:
    text = f"{call.tool} failed: {call.output}" if call.output else f"{call.tool} failed"
    return Diagnosis(FAILURE, SEMANTIC, text, text)


def job_name(command: Command, before: int | None = None) -> str:
    words = head_words(command, before)
    return " ".join(
        base_name(word) if at == 0 or is_interpreter(words[at - 1]) else word for at, word in enumerate(words)
    )


def _findings(call: Call, script: Script, lines: list[str], *, masked: bool) -> list[Finding]:
    found = blame.findings(script, call.output, lines, masked=masked)
    whole = "" if found else _rejoined(call.output)
    return blame.findings(script, call.output, [whole], masked=masked) if whole else found


def _rejoined(output: str) -> str:
    """A closing error that goes on in indented lines, as Rust's and Ruby's tools print it, on one line."""
    closing = plain(output[-_LONGEST_WRAPPED_ERROR:]).split("\n")
    start = next((at for at, line in enumerate(closing) if speaker(line)[0] == SOME_TOOL), None)
    if start is None:
        return ""
    first, *rest = closing[start:]
    more = []
    for line in rest:
        if line.strip() in ("", "Caused by:"):
            continue
        if not line.startswith(" ") or line.lstrip().startswith(("at ", "from ", "File ", "-->", "|")):
            break
        more.append(line.strip(" │╰─▶├"))
    return ": ".join([first, *more]) if 0 < len(more) <= 2 else ""


def _deterministic(findings: list[Finding], *, masked: bool) -> Diagnosis:
    first = findings[0]
    return Diagnosis(FAILURE, first.cause, signature_of(first), first.line, masked=masked, findings=findings)


def signature_of(finding: Finding) -> str:
    return _one_line(_signature(finding))


def _signature(finding: Finding) -> str:
    cause, command, culprit = finding.cause, finding.command, finding.culprit
    label = cause.replace("_", " ")
    if cause == causes.SHELL_QUOTING:
        kind = "`!=` in an argument" if culprit == "!=" else pattern_kind(culprit) or culprit or "syntax error"
        return f"{label}: {kind}"
    if command and (not culprit or cause in (causes.UNKNOWN_OPTION, causes.UNKNOWN_FIELD, causes.UNKNOWN_SUBCOMMAND)):
        return f"{label}: {job_name(command, finding.at if culprit else None)} {culprit}"
    if command and cause == causes.MISSING_SCRIPT:
        return f"{label}: {command.program} {culprit}"
    return f"{label}: {culprit}"


def _one_line(text: str) -> str:
    """Whole words only: half a secret would slip past redaction."""
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_SIGNATURE else line[:_LONGEST_SIGNATURE].rpartition(" ")[0] + " …"
