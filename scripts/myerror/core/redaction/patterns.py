"""What the user's settings mask as well: their own regular expressions, e-mail addresses and IP addresses."""

from __future__ import annotations

import re

from myerror.core.errors import InputError
from myerror.core.redaction.scanning import PLACEHOLDER, QUOTES

# Not `git@github.com`, `host:path` or `react@18.2.0`.
EMAIL = r"(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![\w-]|:[\w/~])"
_BYTE = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_GROUP = r"[0-9A-Fa-f]{1,4}"
# Loopback and wildcard addresses name no one.
IP = (
    rf"(?<![\w.])(?!127\.|0\.0\.0\.0){_BYTE}(?:\.{_BYTE}){{3}}(?!\w|\.\d)"
    rf"|(?<![\w:])(?=[A-Fa-f:]{{0,9}}\d)(?:{_GROUP}(?::{_GROUP}){{7}}"
    rf"|{_GROUP}(?::{_GROUP}){{0,5}}::{_GROUP}(?::{_GROUP}){{0,5}})(?![\w:])"
)
_ATOM = r"(?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\()\[])"
_REPEATED_REPEAT = rf"\((?:\?:)?{_ATOM}[+*](?:{_ATOM}[?*])*\)(?:[+*]|\{{\d*,\}})"


def check(pattern: str) -> None:
    try:
        compiled = re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"{pattern!r} is not a regular expression: {error}") from None
    if compiled.search(""):
        raise InputError(f"{pattern!r} matches empty text; make it match at least one character")
    if re.search(_REPEATED_REPEAT, pattern):
        raise InputError(f"{pattern!r} repeats a repetition, which can hang a hook; drop the outer + or *")


def mask(text: str, pattern: str) -> str:
    """Earlier placeholders are not searched, so masking twice changes nothing."""
    try:
        compiled = re.compile(pattern)
    except re.error:
        return text  # A pattern edited into the settings by hand must not cost the built-in rules.
    return PLACEHOLDER.join(compiled.sub(_replacement, piece) for piece in text.split(PLACEHOLDER))


def _replacement(match: re.Match[str]) -> str:
    """A greedy pattern takes the closing quote with it, which is put back."""
    found = match.group()
    unpaired = "".join(quote for quote in QUOTES if found.count(quote) % 2)
    if not found.strip("'\""):
        return found
    return unpaired + PLACEHOLDER if unpaired and found.startswith(unpaired) else PLACEHOLDER + unpaired
