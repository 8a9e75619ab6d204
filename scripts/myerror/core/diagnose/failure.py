"""Finds what went wrong in a failed command and names it, or sets the failure aside as nobody's mistake."""

from __future__ import annotations

from myerror.core.diagnose import blame
from myerror.core.diagnose import finding as causes
from myerror.core.diagnose.error_lines import SOME_TOOL, is_error_shaped, plain, reports_failed_tests, source_of
from myerror.core.diagnose.finding import Finding
from myerror.core.diagnose.implied import bare_usage
from myerror.core.model import Call
from myerror.core.shell import Command, Script
from myerror.core.shell.anatomy import (
    BUILTINS,
    base_name,
    head_words,
    is_interpreter,
    main_commands,
    names,
    options,
    pattern_kind,
)
from myerror.core.shell.effects import is_probe

_LONGEST_SIGNATURE = 120
_LONGEST_WRAPPED_ERROR = 600


TRANSIENT = (
    "connection refused|connection reset|connection closed|could not resolve host|couldn't connect|could not connect|"
    "cannot connect|can't connect|failed to connect|unable to connect|error connecting|network is unreachable|"
    "no route to host|name resolution|name or service not known|nodename nor servname|no such host|econnrefused|"
    "econnreset|etimedout| enotfound|eai_again|socket hang up|dial tcp|network error|tls handshake|timed out|"
    "i/o timeout|timeout exceeded|deadline exceeded|rate limit|rate-limit|too many requests|bad gateway|"
    "service unavailable|gateway time|temporarily unavailable|http 429|http 502|http 503|http 504|error: 429|"
    "error: 502|error: 503|error: 504|.lock':|.lock' :|is locked|could not get lock|unable to acquire|"
    "waiting for file lock|another git process|resource busy|address already in use|eaddrinuse|remote end hung up|"
    "conexão recusada|tempo esgotado|resolução de nome|rede está fora de alcance|conexión rehusada|conexión rechazada|"
    "resolución del nombre|tiempo de conexión|tiempo de espera|red es inaccesible|connexion refusée|délai d'attente|"
    "résolution du nom|réseau n'est pas accessible|verbindungsaufbau abgelehnt|zeitüberschreitung|wartezeit für die|"
    "namensauflösung|netzwerk ist nicht erreichbar|connessione rifiutata|connessione scaduta|risoluzione del nome|"
    "rete non è raggiungibile"
)
_STOPPED = (124, 130, 137, 143)  # by `timeout`, or by a signal
_NETWORK_EXITS = {"curl": (5, 6, 7, 28, 35, 52, 55, 56), "wget": (4,), "ssh": (255,), "nc": (1,), "ping": (1, 2)}
_LOOKS = names("ls cat stat head kill pkill find")


def open_findings(call: Call, script: Script, lines: list[str]) -> list[Finding] | None:
    """The deterministic errors of a call that failed openly, or None if its failure is nobody's mistake."""
    findings = _findings(call, script, lines, masked=False)
    if findings and findings[0].command:
        return findings
    if _is_transient(call, script) or (not findings and _is_answer(call, script, lines)):
        return None
    usage = bare_usage(script, call.output)
    return [usage] if usage else findings


def masked_findings(call: Call, script: Script, lines: list[str]) -> list[Finding]:
    """The deterministic errors of a call that claims success."""
    findings = _findings(call, script, lines, masked=True)
    usage = None if findings else bare_usage(script, call.output)
    return [usage] if usage and usage.command and usage.command.piped and options(usage.command) else findings


def job_signature(script: Script) -> str:
    """The name of a failure that has no deterministic error."""
    jobs = main_commands(script)
    return _one_line(f"{_job_name(jobs[-1]) if jobs else 'command'} failed")


def signature_of(finding: Finding) -> str:
    """The name of a deterministic error. It is stored, so its wording must not change."""
    return _one_line(_signature(finding))


def _job_name(command: Command, before: int | None = None) -> str:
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
    start = next((at for at, line in enumerate(closing) if source_of(line)[0] == SOME_TOOL), None)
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


def _signature(finding: Finding) -> str:
    cause, command, culprit = finding.cause, finding.command, finding.culprit
    label = cause.replace("_", " ")
    if cause == causes.SHELL_QUOTING:
        kind = "`!=` in an argument" if culprit == "!=" else pattern_kind(culprit) or culprit or "syntax error"
        return f"{label}: {kind}"
    if command and (not culprit or cause in (causes.UNKNOWN_OPTION, causes.UNKNOWN_FIELD, causes.UNKNOWN_SUBCOMMAND)):
        return f"{label}: {_job_name(command, finding.at if culprit else None)} {culprit}"
    if command and cause == causes.MISSING_SCRIPT:
        return f"{label}: {command.program} {culprit}"
    return f"{label}: {culprit}"


def _one_line(text: str) -> str:
    """Shorten the text between words, because half a secret would slip past redaction."""
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_SIGNATURE else line[:_LONGEST_SIGNATURE].rpartition(" ")[0] + " …"


def _is_transient(call: Call, script: Script) -> bool:
    if call.exit_code in _STOPPED:
        return True
    if any(call.exit_code in _NETWORK_EXITS.get(command.program, ()) for command in main_commands(script)[-1:]):
        return True
    lowered = call.output.lower()
    phrases = [phrase for phrase in TRANSIENT.split("|") if phrase in lowered]
    lines = lowered.split("\n") if phrases else []
    if any(reports_failed_tests(line) for line in lines):  # tests talk of timeouts all the time
        return False
    return any("warn" not in line and any(phrase in line for phrase in phrases) for line in lines)


def _is_answer(call: Call, script: Script, lines: list[str]) -> bool:
    """The command that set the exit status is a probe, or a look told to fail quietly, and nothing complained."""
    real = [each for each in script.commands if not each.hidden and (is_probe(each) or each.program not in BUILTINS)]
    if not real or (not is_probe(real[-1]) and call.output.strip() and not real[-1].silenced):
        return False
    if len(script.commands) > 1 and any(map(is_error_shaped, lines)):
        return False
    return any(_may_answer(command, call.exit_code) for command in real)


def _may_answer(command: Command, exit_code: int | None) -> bool:
    return (is_probe(command) and exit_code in (1, None)) or (command.silenced and command.program in _LOOKS)
