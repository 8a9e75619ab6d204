"""Who speaks in a line of output: the shell, a tool of this command, or a text that is only being quoted."""

from __future__ import annotations

from myerror.core.anatomy import base_name, names

SHELL = "the shell"
NOBODY = "nobody"  # a plain sentence, or one that opens with only a severity
QUOTE = "a quote"

_SHELLS = names("bash zsh sh dash ksh ash (eval) eval bash.exe")
_SEVERITIES = names("error fatal erro erreur errore fehler schwerwiegend err err! panic e")
_FAILURE_OPENINGS = ("failed ", "failed:", "fail ", "fail\t", "fail:", "--- fail", "traceback (", "usage:", "e   ", "✗")
_HINTS = ("try '", "try `", "for more information", "--help' for", "did you mean", "for usage")
_COMPLAINTS = (
    "not ",
    "no ",
    "cannot",
    "can't",
    "invalid",
    "unknown",
    "unrecogni",
    "illegal",
    "denied",
    "***",
    "unable",
)
_FOREIGN_COMPLAINTS = (
    "não",
    "inexist",
    "aucun",
    "introuvable",
    "impossib",
    "nicht",
    "kein",
    "non ",
    "inconnu",
    "desco",
)


def speaker(line: str) -> tuple[str, str]:
    """(who speaks, what they say). Who is SHELL, NOBODY, QUOTE or the name that opens the line."""
    text = line.lstrip(" \u2009×✖✘")
    if not text or len(line) - len(text) > 3 or text[0] in '\t+->#*|"{@' or text.startswith("//"):
        return QUOTE, text
    opening, _, rest = text.partition(" ")
    name, colon, glued = opening.partition(":")
    if base_name(name) in _SHELLS and colon:
        return SHELL, _past_line_number(f"{glued} {rest}")
    if _is_severity(name) or name.startswith("ERR_"):
        return NOBODY, rest.lstrip(": ")
    if glued or name[0].isdigit() or name in ("FAILED", "FAIL", "PASS", "ok", "assert") or _is_hash(name):
        return QUOTE, text
    if colon or rest.startswith((": ", "(child):")):
        return base_name(name).partition("[")[0], rest
    return (QUOTE if text.startswith("[") else NOBODY), text


def is_error_shaped(line: str) -> bool:
    """Some tool reports a failure here, whatever its cause."""
    who, said = speaker(line)
    lowered = line.strip().lower()
    words = lowered.replace(",", " ").split()
    if lowered.startswith(_FAILURE_OPENINGS) or lowered == "fail" or "elifecycle" in lowered:
        return True
    if words and (_is_severity(words[0].rstrip(":")) or words[0].startswith(("err_", "error["))):
        return words[1:2] not in (["0"], ["none"])
    if words[1:2] in (["error"], ["err!"], ["error:"]) or ": error" in lowered:
        return words[0] not in ("0", "no")
    for count, noun in zip(words, words[1:]):
        if count.isdigit() and count.strip("0") and noun.rstrip(".;)") in ("failed", "failing", "error", "errors"):
            return True
    if who == QUOTE or who.lower() in ("warning", "warn", "hint", "note", "info"):
        return False
    if who == NOBODY:
        return lowered.startswith(("unknown ", "invalid ", "unrecogni", "no such")) or any(h in lowered for h in _HINTS)
    said = said.lower()
    return who == SHELL or any(word in said for word in _COMPLAINTS + _FOREIGN_COMPLAINTS)


def _is_severity(word: str) -> bool:
    lowered = word.lower().strip("[]")
    if lowered == "assertionerror":
        return False
    return lowered in _SEVERITIES or (lowered.endswith(("error", "exception")) and lowered.isalpha())


def _is_hash(word: str) -> bool:
    return len(word) >= 7 and not word.strip("0123456789abcdef")


def _past_line_number(text: str) -> str:
    """Drop `line 1:`, `-c: Zeile 2:`, `eval: line 3:` and the like, in any language."""
    parts = text.split(":")
    while len(parts) > 1:
        words = parts[0].split()
        if words and words not in (["-c"], ["eval"]) and not (len(words) <= 2 and words[-1].isdigit()):
            break
        del parts[0]
    return ":".join(parts).strip()
