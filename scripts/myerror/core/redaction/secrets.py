"""Take the secrets out of a text, and leave the rest of it as it is."""

from __future__ import annotations

import re

from myerror.core.inputs import REDACTED, InputError
from myerror.core.recent import Recent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MOST_WORDS = 500
_MOST_PASSES = 4
_recent = Recent(200_000)

# Not `git@github.com`, `host:path` or `react@18.2.0`.
_EMAIL = r"(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![\w-]|:[\w/~])"
_BYTE = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_GROUP = r"[0-9A-Fa-f]{1,4}"
# Loopback and wildcard addresses name no one.
_IP = (
    rf"(?<![\w.])(?!127\.|0\.0\.0\.0){_BYTE}(?:\.{_BYTE}){{3}}(?!\w|\.\d)"
    rf"|(?<![\w:])(?=[A-Fa-f:]{{0,9}}\d)(?:{_GROUP}(?::{_GROUP}){{7}}"
    rf"|{_GROUP}(?::{_GROUP}){{0,5}}::{_GROUP}(?::{_GROUP}){{0,5}})(?![\w:])"
)
_ATOM = r"(?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\()\[])"
_REPEATED_REPEAT = rf"\((?:\?:)?{_ATOM}[+*](?:{_ATOM}[?*])*\)(?:[+*]|\{{\d*,\}})"


def redact(text: str, patterns: Sequence[str] = (), *, emails: bool = False, ips: bool = False) -> str:
    """`patterns` are the user's own regular expressions."""
    patterns = user_patterns(patterns, emails=emails and "@" in text, ips=ips)
    for _ in range(_MOST_PASSES):  # One replacement can bring another secret's name and value together.
        redacted = masked(_without_secrets(text), patterns)
        if redacted == text:
            break
        text = redacted
    return text


def without_echoed_secrets(output: str, command: str, redacted_command: str) -> str:
    """An error may repeat a command's secret, with nothing beside it that marks it as one."""
    for word in re.findall(r"""[^\s'"=:@,;&]{6,}""", command)[:_MOST_WORDS]:
        if word in output and word not in redacted_command:
            output = output.replace(word, REDACTED)
    return output


def user_patterns(patterns: Sequence[str], *, emails: bool, ips: bool) -> list[str]:
    return [*patterns, *([_EMAIL] if emails else []), *([_IP] if ips else [])]


def masked(text: str, patterns: Sequence[str]) -> str:
    """Only what these patterns match goes. Earlier placeholders are not searched, so masking twice changes nothing."""
    for pattern in patterns:
        text = REDACTED.join(re.sub(pattern, _replacement, piece) for piece in text.split(REDACTED))
    return text


def check_pattern(pattern: str) -> None:
    """Raise InputError unless this is fit to be one of the user's patterns."""
    try:
        compiled = re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"{pattern!r} is not a regular expression: {error}") from None
    if compiled.search(""):
        raise InputError(f"{pattern!r} matches empty text; make it match at least one character")
    if "(" in pattern and re.search(_REPEATED_REPEAT, pattern):
        raise InputError(f"{pattern!r} repeats a repetition, which can hang a hook; drop the outer + or *")


def _without_secrets(text: str) -> str:
    """Answers are remembered, because a scan meets the same commands and errors again and again."""
    answer: str | None = _recent[text]
    if answer is None:
        answer = _replacing_secrets(text) if text else ""
        _recent.keep(text, answer, len(text))
    return answer


def _replacing_secrets(text: str) -> str:
    # Every hook checks the user's patterns, and most hooks redact nothing.
    from myerror.core.redaction import by_name, by_shape, in_prose

    pieces: list[str] = []
    done = 0
    for start, end in sorted([*by_shape.secrets(text), *by_name.secrets(text), *in_prose.secrets(text)]):
        if start < end and (start > done or not pieces):
            pieces += [text[done:start], REDACTED]
        done = max(done, end) if start < end else done
    return "".join(pieces) + text[done:]


def _replacement(match: re.Match[str]) -> str:
    """A greedy pattern takes the closing quote with it, which is put back."""
    found = match.group()
    unpaired = "".join(quote for quote in "'\"" if found.count(quote) % 2)
    if not found.strip("'\""):
        return found
    return unpaired + REDACTED if unpaired and found.startswith(unpaired) else REDACTED + unpaired
