"""Diagnoses a call that failed, openly or behind exit 0."""

from __future__ import annotations

from myerror.core.accidental_globs import pattern_kind
from myerror.core.anatomy import BUILTINS, base_name, head_words, is_interpreter
from myerror.core.call import Call
from myerror.core.causes import finding as causes
from myerror.core.causes.blame import Blame
from myerror.core.causes.finding import Finding
from myerror.core.causes.phrases import CLIENT_ERRORS, TRANSIENT
from myerror.core.causes.voice import is_error_shaped
from myerror.core.diagnosis import FAILURE, IGNORED, SEMANTIC, Diagnosis
from myerror.core.effects import is_probe
from myerror.core.recovery import main_commands
from myerror.core.shell import Command, Script
from myerror.core.trouble import plain, suspect_lines

_STOPPED = (124, 130, 137, 143)  # by `timeout`, or by a signal
_NETWORK_EXITS = {"curl": (5, 6, 7, 28, 35, 52, 55, 56), "wget": (4,), "ssh": (255,), "nc": (1,), "ping": (1, 2)}
_LONGEST_SIGNATURE = 120

# (what the client says, what we call it). The client's own text may quote the file, so it is never kept.
_FILE_ERRORS = (
    ("not found in file", "text to replace not found"),
    ("matches of the string", "text to replace is ambiguous"),
    ("has not been read", "file not read first"),
    ("modified since", "file changed since it was read"),
    ("exactly the same", "nothing to change"),
    ("does not exist", "file does not exist"),
    ("enoent", "file does not exist"),
    ("eacces", "permission denied"),
    ("eperm", "permission denied"),
    ("erofs", "read-only file system"),
    ("enotdir", "parent is not a directory"),
    ("directory", "path is a directory"),
    ("enametoolong", "name too long"),
)


def open_failure(call: Call, script: Script) -> Diagnosis:
    if _is_from_client(call):
        return Diagnosis(IGNORED)
    lines = suspect_lines(call.output)
    blame = Blame(script, call.output, masked=False)
    findings = blame.findings(lines)
    if not findings or findings[0].command is None:
        if _is_transient(call, script) or (not findings and _is_answer(call, script, lines)):
            return Diagnosis(IGNORED)
        usage = blame.bare_usage()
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
    findings = Blame(script, call.output, masked=True).findings(lines)
    return _deterministic(findings, masked=True) if findings else None


def file_failure(call: Call) -> Diagnosis:
    opening = call.output[:300].partition("\n")[0].lower()
    what = next((name for phrase, name in _FILE_ERRORS if phrase in opening), "")
    if "my-error blocked" in call.output or any(phrase in opening for phrase in CLIENT_ERRORS):
        return Diagnosis(IGNORED)
    text = f"{call.tool} failed: {what}" if what else f"{call.tool} failed"
    return Diagnosis(FAILURE, SEMANTIC, text, text)


def job_name(command: Command, before: int | None = None) -> str:
    words = head_words(command, before)
    return " ".join(
        base_name(word) if at == 0 or is_interpreter(words[at - 1]) else word for at, word in enumerate(words)
    )


def _deterministic(findings: list[Finding], *, masked: bool) -> Diagnosis:
    first = findings[0]
    return Diagnosis(FAILURE, first.cause, _one_line(_signature(first)), first.line, masked=masked, findings=findings)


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


def _is_from_client(call: Call) -> bool:
    if "my-error blocked" in call.output:
        return True
    opening = call.output[:400].lower()
    if call.exit_code is None:
        return opening.startswith("<tool_use_error>") or any(phrase in opening for phrase in CLIENT_ERRORS)
    return "[request interrupted" in opening


def _is_transient(call: Call, script: Script) -> bool:
    if call.exit_code in _STOPPED:
        return True
    if any(call.exit_code in _NETWORK_EXITS.get(command.program, ()) for command in main_commands(script)[-1:]):
        return True
    lowered = call.output.lower()
    phrases = [phrase for phrase in TRANSIENT if phrase in lowered]
    return bool(phrases) and any(
        any(phrase in line for phrase in phrases) and "warn" not in line and "assert" not in line
        for line in lowered.split("\n")
    )


def _is_answer(call: Call, script: Script, lines: list[str]) -> bool:
    """The command that set the exit status is a probe, or was told to fail quietly, and nothing complained."""
    deciding = [command for command in script.commands if not command.hidden]
    real = [command for command in deciding if is_probe(command) or command.program not in BUILTINS]
    if not real or (not is_probe(real[-1]) and call.output.strip() and not real[-1].silenced):
        return False
    if len(script.commands) > 1 and any(is_error_shaped(line) for line in lines):
        return False
    looks = ("ls", "cat", "stat", "head", "kill", "pkill", "find")
    return any(
        (is_probe(command) and call.exit_code in (1, None)) or (command.silenced and command.program in looks)
        for command in real
    )
