"""Whether output looks like trouble, and which commands of a call therefore really succeeded."""

from __future__ import annotations

from myerror.core.model import OK, Call
from myerror.core.shell import Command, Script
from myerror.core.shell.effects import is_probe

# Every phrase of the tables holds one of these, so most output is dismissed without loading the tables.
STEMS = (
    *("err", "fail", "fatal", "usage", "not ", "n't ", "no ", "cannot", "unknown", "unrecogni", "unexpected"),
    *("unsupported", "invalid", "illegal", "missing", "bad ", "ignor", "at most", "too many", "unmatched", "***"),
    *("unable", "help", "panic", "traceback", "denied", "undefined", "não", "inválid", "inexist", "desco", "nenhum"),
    *("aucun", "introuvable", "inconnu", "non ", "n'", "nicht", "kein", "unbekannt", "ungültig", "fehler", "nessun"),
    *(
        "sconosciut",
        "impossib",
        "ambig",
        "ambíg",
        "fusion",
        "eseguire",
        "mehrdeutig",
        "incorrect",
        "nonexist",
        "zusammenführen",
        "sem regra",
        "extra char",
        "expects",
        "unterminated",
        "schwerwiegend",
        "segmentation",
        "was replaced",
        "exit",
        "must be",
        "(looking for",
    ),
    *("pas ", "mauvaise", "mala ", "incorret", "irreconhec", "incapaz", "por encontrar", "nada que", "sem alvos"),
    *("illecit", "inesist", "neither"),
)
_MOST_LINES = 60  # from each end of the output
_LONGEST_LINE = 600
_START_UP_FILES = ("shell-snapshots/", ".bashrc:", ".zshrc:", ".zshenv:", "profile:")


def plain(output: str) -> str:
    """Without terminal colours, and with ordinary spaces where French and pnpm print others."""
    if not output.isascii():
        output = output.replace("\u00a0", " ").replace("\u202f", " ").replace("\u2009", " ")
    if "\x1b" not in output:
        return output
    first, *rest = output.split("\x1b")
    return first + "".join(
        piece[1:].lstrip("0123456789;?")[1:] if piece.startswith("[") else piece[2:] for piece in rest
    )


def suspect_lines(output: str) -> list[str]:
    """The lines that may report an error of this call."""
    if not output:
        return []
    text = plain(output)
    lowered = text.lower()
    stems = [stem for stem in STEMS if stem in lowered]
    if not stems:
        return []
    lines = []
    for line, low in zip(text.split("\n"), lowered.split("\n")):
        for stem in stems:
            if stem in low:
                if not any(name in low for name in _START_UP_FILES):
                    lines.append(line[:_LONGEST_LINE].rstrip())
                break
    return lines if len(lines) <= 2 * _MOST_LINES else lines[:_MOST_LINES] + lines[-_MOST_LINES:]


def proven(call: Call, script: Script, *, noisy: bool) -> list[Command]:
    """The commands that ran and worked. `noisy`: the output has an error-shaped line that any of them may own."""
    if call.ending != OK or script.broken:
        return []
    found = []
    doubtful = False  # an earlier link of this && chain may have said "no" without a word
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
    if not command.piped or not script.source.endswith("2>&1", 0, command.end):
        return False
    return any(
        stage.program == "wc" or stage.redirects or (stage.program in ("grep", "rg") and not call.output.strip())
        for stage in script.stages_after(command)
    )
