"""Searching text with a user's regular expression. The caller bounds the time, unless it `is_quick`."""

from __future__ import annotations

import re

_LONGEST_SHOWN = 120
_MOST_STEPS = 10_000_000  # They take under a twentieth of a second.
_ATOM = r"(?s)(\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.)([*+?]?)"


class TooSlowError(Exception):
    """A search was given up, so its rule can be neither met nor broken."""


def added(expression: str, new: str, old: str) -> str | None:
    """A match that `new` has more often than `old`, or None."""
    # In a search these change nothing but the time, which they square.
    expression = re.sub(r"^\^?\.\*\??(?![*+?{])(?=[^|])", "", expression)
    compiled = re.compile(expression, re.MULTILINE)
    kept: dict[str, int] = {}
    for match in compiled.finditer(old):
        kept[match[0]] = kept.get(match[0], 0) + 1
    for match in compiled.finditer(new):
        if not kept.get(match[0]):
            return match[0][:_LONGEST_SHOWN]
        kept[match[0]] -= 1
    return None


def is_quick(expression: str, text: str) -> bool:
    """Whether searching this text surely ends soon. It counts the ways in which a match could go from each start."""
    ways = 1
    for atom, repeat in re.findall(_ATOM, expression):
        is_long_escape = len(atom) == 2 and atom[1] in "xuUN0123456789"
        if atom == "{" or is_long_escape or (repeat and atom in "()"):  # Flags and look-arounds open with `(?`.
            return False
        if repeat == "?" or (atom == "|" and "(" in expression):
            ways *= 2
        elif repeat:
            ways *= 1 + max(map(len, re.findall(f"{atom}+", text)), default=0)
        if ways > 1 and ways * len(expression) * len(text) > _MOST_STEPS:
            return False
    return True


def needed_words(expression: str) -> list[str]:
    """Every match holds one of these. An empty word stands for a match of which nothing is known."""
    if re.search(r"\(\?[a-zA-Z#-]", expression):  # A flag may ignore case, or give white space another meaning.
        return [""]
    # Escapes and classes are blanked, then groups from the inside out, and then whatever may be absent.
    flat = re.sub(r"(?s)\\(?:N\{[^}]*\}|[xuU\d]\w*|.)|\[\^?\]?(?:\\.|[^\]\\])*\]", " ", expression)
    while (outer := re.sub(r"\([^()]*\)", " ", flat)) != flat:
        flat = outer
    flat = re.sub(r"(?s).(?:[*?]|\{[\d,]*\})", " ", flat)
    return [max(re.findall(r"[A-Za-z0-9_]+", choice), key=len, default="") for choice in flat.split("|")]
