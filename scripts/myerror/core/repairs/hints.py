"""What an error says to do instead: a similar name, an option to pass, a variable to set."""

from __future__ import annotations

import re
from functools import lru_cache

from myerror.core.diagnose.error_lines import plain, reports_failed_tests

_OFFERS = (
    "did you mean|you meant|most similar|similar (?:name|arg|sub|opt|comm)|perhaps|instead|replaced|renamed|superseded|"
    "deprecated|no longer|quis dizer|similar é|similares são|más similar|quiso decir|vouliez|ressemblante|meinten|"
    "ähnlichste|intendevi|più simil"
)
_RETIRES = "instead|replaced|renamed|superseded|deprecated|no longer"
_ASKS = r"\b(?:use|using|pass|try|add|with|specify|provide|set|supply|need|needs|requires?|required|missing|must)\b"
# The option would get past the error, and not answer it.
_GETS_PAST = (
    r"overrid|overwrit|bypass|\bforc|\bskip|\bignor|anyway|\brisk|disabl|suppress|really|proceed|confirm|regardless|"
    r"are sure|you know|unsafe|insecure|danger|destr|delet|irrevers|data loss|be lost|protected|refus|"
    r"dry.run|for real|actually|safety|guard"
)
_LACKS = (
    "required|not set|n't set|unset|missing|not defined|undefined|unbound|must be|must set|needs to be|keyerror|"
    "not found|empty|please set|not provided|not configured|notpresent"
)
_VARIABLE = r"\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b|(?:\$|variable |env |KeyError: )\W?[A-Z]{3,}\b|[A-Z]{3,}(?:: unbound| is )"
_HINT = rf"--|\s-\w|\b(?:pnpm|yarn|bun)\b|{_OFFERS}|{_GETS_PAST}"
_POSITION = r"\.\w+(?::\d+|\(\d+,\d+\))"  # as a compiler gives it
_LISTED = 4  # This many lines after "Did you mean:" are its answer.
_MOST_HINTS = 12
_LONGEST_LINE = 300
_MOST_READ = 4000


def suggests(output: str, word: str) -> bool:
    """Whether the tool offers this word in the place of another. A list of all that it accepts offers none."""
    return any(_holds(passage, word) for passage in _passages(output, _OFFERS))


def announces(output: str, word: str) -> bool:
    """Whether the tool says that this word has taken another's place."""
    return any(_holds(passage, word) for passage in _passages(output, _RETIRES))


def mentions(output: str, word: str) -> bool:
    return any(_holds(line, word) for line in _lines(output))


def asks_for(output: str, option: str) -> bool:
    return any(_holds(passage, option) for passage in _passages(output, _ASKS))


def offers_as_a_way_past(output: str, word: str) -> bool:
    """As in "use --anyhow to override this check"."""
    return any(re.search(_GETS_PAST, line.replace(word, "").lower()) for line in _lines(output))


def misses(output: str, variable: str) -> bool:
    return any(_holds(passage, variable) for passage in _passages(output, _LACKS))


@lru_cache(maxsize=16)  # It is asked again at each call that follows the failure.
def worth_keeping(output: str, error_line: str) -> str:
    """The lines of an error of no known cause that a fix could answer. None are, for a failing test or build."""
    lines = _lines(output)
    lacking = [passage for passage in _passages(output, _LACKS) if re.search(_VARIABLE, passage)]
    variables = [line for line in lines if any(line in passage for passage in lacking)]
    is_about_the_code = re.search(_POSITION, error_line) or any(reports_failed_tests(line.lower()) for line in lines)
    if not error_line or not lines or (is_about_the_code and not variables):
        return ""
    hints = [line for line in lines if re.search(_HINT, line.lower())]
    kept = {error_line[:_LONGEST_LINE], lines[-1], *[*variables, *hints][:_MOST_HINTS]}
    opening = [] if error_line[:_LONGEST_LINE] in lines else [error_line]
    return "\n".join(dict.fromkeys([*opening, *(line for line in lines if line in kept)]))


def _lines(output: str) -> list[str]:
    ends = output if len(output) <= _MOST_READ else f"{output[: _MOST_READ // 2]}\n{output[-_MOST_READ // 2 :]}"
    return [line.strip()[:_LONGEST_LINE] for line in plain(ends).split("\n") if line.strip()]


def _passages(output: str, cues: str) -> list[str]:
    """Each line that holds a cue, with the list that it opens. A line of the tool's help is none."""
    lines = _lines(output)
    return [
        " ".join(lines[at : at + 1 + (_LISTED if line.endswith((":", "?", " is", " are")) else 0)])
        for at, line in enumerate(lines)
        if re.search(cues, line.lower()) and not re.match(r"usage|-\S+(?:,? \S+)*  ", line.lower())
    ]


def _holds(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![\w./-]){re.escape(word)}(?![\w/-]|[:.]\w)", text))
