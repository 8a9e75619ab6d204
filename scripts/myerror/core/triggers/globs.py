"""Globs for words and for paths, matched in time bounded by the product of the two lengths."""

from __future__ import annotations

import re
from functools import lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_MOST_ALTERNATIVES = 64


def has_wildcards(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "[" in pattern or len(alternatives(pattern)) > 1


def matches(pattern: str, text: str) -> bool:
    """Knows `*`, `?`, `[a-z]` and `{a,b}`. Brackets also stand for themselves, as in `app/[slug]`."""
    if pattern == text or not has_wildcards(pattern):
        return pattern == text
    return any(
        matches_all(_atoms(each), text, "*", _fits) or ("[" in each and matches_all(each, text, "*", _fits))
        for each in alternatives(pattern)
    )


def matches_all(patterns: Sequence[str], items: Sequence[str], star: str, fits: Callable[[str, str], bool]) -> bool:
    """Whether each pattern fits one item, where `star` stands for any run of them."""
    at = item = 0
    retry: tuple[int, int] | None = None
    while item < len(items):
        if at < len(patterns) and patterns[at] == star:
            at += 1
            retry = at, item
        elif at < len(patterns) and fits(patterns[at], items[item]):
            at, item = at + 1, item + 1
        elif retry:
            at, item = retry = retry[0], retry[1] + 1
        else:
            return False
    return all(pattern == star for pattern in patterns[at:])


def covers(pattern: str, path: str) -> bool:
    """As in .gitignore: a name matches at any depth, a path from the top, and a folder covers all that it holds."""
    names = path.strip("/").split("/")
    return any(matches_all(parts, names, "**", matches) for parts in _path_patterns(pattern))


@lru_cache(maxsize=512)
def alternatives(pattern: str) -> tuple[str, ...]:
    """The pattern with its braces expanded. Past a limit, the remaining braces stand for themselves."""
    found = [pattern]
    while "{" in pattern:
        expanded = [each for one in found for each in _first_braces_expanded(one)]
        if expanded == found or len(expanded) > _MOST_ALTERNATIVES:
            break
        found = expanded
    return tuple(dict.fromkeys(found))


def _first_braces_expanded(pattern: str) -> list[str]:
    braces = re.search(r"\{([^{},]*,[^{}]*)\}", pattern)
    if braces is None:
        return [pattern]
    return [pattern[: braces.start()] + choice + pattern[braces.end() :] for choice in braces[1].split(",")]


@lru_cache(maxsize=512)
def _path_patterns(pattern: str) -> list[list[str]]:
    found = []
    for each in alternatives(pattern):
        depth = [] if "/" in each.rstrip("/") else ["**"]
        inside = ["*"] if each.endswith("/") else []
        found.append([*depth, *(part for part in each.split("/") if part not in ("", ".")), *inside, "**"])
    return found


@lru_cache(maxsize=512)
def _atoms(pattern: str) -> list[str]:
    return re.findall(r"(?s)\[.[^\]]*\]|.", pattern)


def _fits(atom: str, char: str) -> bool:
    if len(atom) == 1:
        return atom in ("?", char)
    negated = atom[1] in "!^"
    members = atom[2:-1] if negated else atom[1:-1]
    in_range = any(
        members[at] == "-" and members[at - 1] <= char <= members[at + 1] for at in range(1, len(members) - 1)
    )
    return (in_range or (char in members and char != "-")) != negated
