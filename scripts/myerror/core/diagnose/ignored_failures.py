"""Failures that are nobody's mistake: the world just now, the client's own refusals, and a probe's "no"."""

from __future__ import annotations

from myerror.core.diagnose.error_source import is_error_shaped, reports_failed_tests
from myerror.core.diagnose.recovery import main_commands
from myerror.core.model import Call
from myerror.core.shell import Script
from myerror.core.shell.anatomy import BUILTINS, names
from myerror.core.shell.effects import is_probe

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


def is_transient(call: Call, script: Script) -> bool:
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


def is_answer(call: Call, script: Script, lines: list[str]) -> bool:
    """The command that set the exit status is a probe, or a look told to fail quietly, and nothing complained."""
    deciding = [command for command in script.commands if not command.hidden]
    real = [command for command in deciding if is_probe(command) or command.program not in BUILTINS]
    if not real or (not is_probe(real[-1]) and call.output.strip() and not real[-1].silenced):
        return False
    if len(script.commands) > 1 and any(is_error_shaped(line) for line in lines):
        return False
    return any(
        (is_probe(command) and call.exit_code in (1, None)) or (command.silenced and command.program in _LOOKS)
        for command in real
    )
