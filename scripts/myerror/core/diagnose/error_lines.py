"""Finds the lines of output that may report an error, and who printed each: the shell, a tool, or a quoted text."""

from __future__ import annotations

import re
from functools import lru_cache

from myerror.core.shell import Script
from myerror.core.shell.anatomy import base_name, names

# Every phrase of the tables holds one of these, so most output is dismissed without loading the tables.
STEMS = (
    "err", "fail", "fatal", "usage", "not ", "n't ", "no ", "cannot", "unknown", "unrecogni", "unexpected",
    "unsupported", "invalid", "illegal", "missing", "bad ", "ignor", "at most", "too many", "unmatched", "***",
    "unable", "help", "panic", "traceback", "denied", "undefined", "não", "inválid", "inexist", "desco", "nenhum",
    "aucun", "introuvable", "inconnu", "non ", "n'", "nicht", "kein", "unbekannt", "ungültig", "fehler", "nessun",
    "sconosciut", "impossib", "ambig", "ambíg", "fusion", "eseguire", "mehrdeutig", "incorrect", "nonexist",
    "zusammenführen", "sem regra", "extra char", "expects", "unterminated", "schwerwiegend", "segmentation",
    "was replaced", "exit", "must be", "(looking for", "pas ", "mauvaise", "mala ", "incorret", "irreconhec",
    "incapaz", "por encontrar", "nada que", "sem alvos", "illecit", "inesist", "neither",
)  # fmt: skip
_MOST_LINES = 60  # from each end of the output
_LONGEST_LINE = 600
_START_UP_FILES = ("shell-snapshots/", ".bashrc:", ".zshrc:", ".zshenv:", "profile:")


# Who printed a line, when it does not open with a name.
SHELL = "the shell"
SOME_TOOL = "some tool"  # the line opens with a severity, such as `error:`, and no name
NOBODY = "nobody"  # a plain sentence
QUOTE = "a quote"
UNNAMED = (SHELL, SOME_TOOL, NOBODY)

# These mark a tool's own error in a line that looks like a quote.
ZIP_WARNING = "name not matched"
OS_ERROR = "(os error"
LINTER_ERROR = ": E902 "
CARET = "^"  # It stands under the fault in a query.
GIT_DIFF_WARNING = " --no-index "  # Outside a repository, `git diff` only warns.
_OWN_MARKERS = (ZIP_WARNING, OS_ERROR, LINTER_ERROR, CARET, GIT_DIFF_WARNING)

# It is kept as text, so that a hook compiles it only if its output calls for it.
_TERMINAL_CODE = r"\x1b(?:\[[0-9;?]*[^\x1b]?|[^\x1b]{0,2})"

_SHELLS = names("bash zsh sh dash ksh ash fish (eval) eval bash.exe")
_SEVERITIES = names("error fatal erro erreur errore fehler schwerwiegend err err! panic e")
_ASIDES = names("warning warn hint note info tip help debug ignoring")
_QUOTE_MARKS = '\t+->#*|"{@✓✔√●○↓→❯'
_TEST_VERDICTS = ("FAILED", "FAIL", "PASS", "PASSED", "ok", "assert", "AssertionError", "(pass)", "(fail)")
_FAILURE_OPENINGS = (
    *("traceback (", "usage:", "uso:", "aufruf:", "e   ", "failed:", "failed to ", "build failed", "failure:"),
    *("not ok ", "segmentation fault", "exception in thread", "could not ", "cannot ", "can't ", "unable to "),
)
_FAILURE_MARKS = (
    *(": error: ", ": error ts", " - error ts", ": fatal error", "' panicked at", ") panicked at", "] build failure"),
    *("** build failed", "** test failed", "elifecycle"),
)
_FAILURE_NOUNS = names("fail failed failing failure failures error errors")
_GOOD_NEWS = ("no work", "no change", "no issue", "no error", "no problem", "no warning", "no vulnerab")
_ABSENCES = ("not found", "no such file or directory", "does not exist")
_STATUS_WORDS = names("exit exited with code status exitcode exit_code")
_NAMELESS_OPENINGS = ("no ", "could", "can", "accepts", "too many", "python was not")
_MOST_WORDS = 40
_HINTS = ("try '", "try `", "--help'", "--help`", '--help"', "did you mean", "for usage")
_COMPLAINTS = (
    *("not ", "no ", "cannot", "can't", "invalid", "unknown", "unrecogni", "illegal", "denied", "***", "unable"),
    *("não", "inexist", "aucun", "introuvable", "impossib", "nicht", "kein", "non ", "inconnu", "desco", "unbekannt"),
)


def plain(output: str) -> str:
    """Without terminal colours, and with ordinary spaces where French and pnpm print others."""
    if not output.isascii():
        output = output.replace("\u00a0", " ").replace("\u202f", " ").replace("\u2009", " ")
    return re.sub(_TERMINAL_CODE, "", output) if "\x1b" in output else output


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


@lru_cache(maxsize=256)  # Several rules ask about each line.
def source_of(line: str) -> tuple[str, str]:
    """Who printed the line, and its message. Who is one of the constants above, or the name that opens the line."""
    text = line.lstrip(" ×✖✘").removeprefix("│ ").removeprefix("** ").rstrip(" │")
    if not text or line.startswith("    ") or text.startswith("//"):
        return QUOTE, text
    opening, _, rest = text.partition(" ")
    name, colon, glued = opening.partition(":")
    if colon and base_name(name).lstrip("-") in _SHELLS:
        return SHELL, _without_line_number(f"{glued} {rest}").strip()
    if text[0] in _QUOTE_MARKS or name in _TEST_VERDICTS:
        return QUOTE, text
    if glued.rpartition(":")[2] == "in" and "': " in rest:  # Ruby: a.rb:2:in `load': ...
        return SOME_TOOL, rest.partition("': ")[2]
    if name == "[Errno":
        return SOME_TOOL, rest.partition("] ")[2]
    if _is_severity(name):
        return SOME_TOOL, rest.lstrip(": ")
    return (QUOTE, text) if glued else _source_by_name(text, name, rest, has_colon=bool(colon))


def own_marker(line: str) -> str:
    """The mark that shows a seeming quote to be an error, or ""."""
    return next((marker for marker in _OWN_MARKERS if marker in line), "")


def accusing_lines(lines: list[str], script: Script) -> list[str]:
    """Those that could blame a part of this script. Prose that merely holds a "not" never loads the phrase tables."""
    words = {word.lstrip("-") for command in script.commands[:_MOST_WORDS] for word in command.words[:_MOST_WORDS]}
    words = {word.partition("=")[0] for word in words if len(word) > 1}
    found = []
    for line in lines:
        who, said = source_of(line)
        if who == QUOTE:
            accuses = bool(own_marker(line))
        else:
            accuses = who in (SHELL, SOME_TOOL) or said.lower().startswith(_NAMELESS_OPENINGS) or ".gitignore" in said
            accuses = accuses or any(word in line for word in words) or is_error_shaped(line)
        if accuses:
            found.append(line)
    return found


def is_error_shaped(line: str) -> bool:
    """Some tool reports a failure here, whatever its cause."""
    who, said = source_of(line)
    lowered, said = line.strip().lower(), said.lower()
    if lowered.startswith(("+", "#", "//", "* ")):  # a diff or a comment
        return False
    if line.lower().startswith(_FAILURE_OPENINGS) or reports_failed_tests(lowered) or _reports_status(lowered):
        return True
    if who == SOME_TOOL:
        return said.split()[:1] not in (["0"], ["none"])
    if any(mark in lowered for mark in _FAILURE_MARKS) or lowered.startswith("error["):
        return True
    if who == QUOTE:
        source, _, position = line.partition(" ")[0].partition(":")
        return source.endswith(".go") and position.count(":") == 2  # Go's compiler names no severity
    if who == NOBODY:
        return _is_nameless_error(line, lowered, said)
    return _is_signed_error(who, said)


def reports_failed_tests(lowered: str) -> bool:
    if "fail" not in lowered and "error" not in lowered:
        return False
    words = lowered.replace(",", " ").split()
    if words[0] in ("fail", "failed", "(fail)", "assertionerror:") or words[:2] == ["---", "fail:"]:
        return words[1:2] not in (["to"], ["0"])
    return any(
        (_is_some(first) and second.rstrip(".;)") in _FAILURE_NOUNS)
        or (first in ("failures:", "errors:", "failed:") and _is_some(second))
        for first, second in zip(words, words[1:])
    )


def _without_line_number(message: str) -> str:
    """It may open with `line 1:`, `-c: Zeile 2:` or `eval: line 3:`."""
    parts = message.split(":")
    for at, words in enumerate(part.split() for part in parts[:-1]):
        if words not in ([], ["-c"], ["eval"]) and not (len(words) <= 2 and words[-1].isdecimal()):
            return ":".join(parts[at:])
    return parts[-1]


def _source_by_name(text: str, name: str, rest: str, *, has_colon: bool) -> tuple[str, str]:
    """The source of a line whose first word, `name`, is neither a shell nor a severity."""
    if name[:1].isdigit() or _is_hash(name) or name.lower() in _ASIDES or text[0] == "[":
        return QUOTE, text
    if has_colon or rest.startswith((": ", "(child):")):
        return base_name(name).partition("[")[0], rest
    program, marker, said = text.partition(": error: ")  # `python -m pytest: error: ...`
    if marker and program.count(" ") <= 3:
        return base_name(name), said
    second, _, said = rest.partition(" ")
    if _is_severity(second.rstrip(":")):  # `npm error ...`
        return SOME_TOOL, said
    return (QUOTE if second.lower() in _ASIDES else NOBODY), text


def _is_nameless_error(line: str, lowered: str, said: str) -> bool:
    if ": " in lowered and lowered.endswith(_ABSENCES) and not line.startswith(" "):
        return True
    return lowered.startswith(("unknown ", "invalid ", "unrecogni", "no such")) or any(hint in said for hint in _HINTS)


def _is_signed_error(who: str, said: str) -> bool:
    # A tool's name is lower-case; `Status: not started` is a label.
    if said.startswith(_GOOD_NEWS):
        return False
    return who == SHELL or (not who[:1].isupper() and any(word in said for word in _COMPLAINTS))


def _is_some(count: str) -> bool:
    return count.isdigit() and bool(count.strip("0"))


def _reports_status(lowered: str) -> bool:
    """`exit status 1`, or what `echo "exit=$?"` prints after a failure."""
    if "exit" not in lowered:
        return False
    *label, status = lowered.replace("=", " ").replace(":", " ").strip("-[]() ").split()
    return _is_some(status) and _STATUS_WORDS.issuperset(label[-2:])


def _is_severity(word: str) -> bool:
    lowered = word.lower().strip("[]")
    if lowered in _SEVERITIES or word.startswith("ERR_"):
        return True
    return word.endswith(("Error", "Exception")) and word.replace(".", "").isalpha()


def _is_hash(word: str) -> bool:
    return len(word) >= 7 and not word.strip("0123456789abcdef")
