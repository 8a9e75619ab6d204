"""Glob matching without regular expressions, in time bounded by the product of the two lengths."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_MOST_ALTERNATIVES = 12


def has_wildcards(pattern: str) -> bool:
    return any(char in pattern for char in "*?[") or len(_alternatives(pattern)) > 1


def matches(pattern: str, text: str) -> bool:
    """`*`, `?`, `[a-z]` and one `{a,b}`. Brackets also stand for themselves, as in `app/[slug]`."""
    if pattern == text or not has_wildcards(pattern):
        return pattern == text
    return any(
        matches_all(_atoms(each), text, "*", _fits) or ("[" in each and matches_all(each, text, "*", _fits))
        for each in _alternatives(pattern)
    )


def matches_all(patterns: Sequence[str], items: Sequence[str], star: str, fits: Callable[[str, str], bool]) -> bool:
    """Each pattern fits one item, and `star` any run of them."""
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


def _alternatives(pattern: str) -> list[str]:
    before, _, rest = pattern.partition("{")
    choices, closed, after = rest.partition("}")
    if not closed or not 0 < choices.count(",") < _MOST_ALTERNATIVES:
        return [pattern]
    return [before + choice + after for choice in choices.split(",")]


def _atoms(pattern: str) -> list[str]:
    atoms, at = [], 0
    while at < len(pattern):
        end = max(pattern.find("]", at + 2), at) if pattern[at] == "[" else at
        atoms.append(pattern[at : end + 1])
        at = end + 1
    return atoms


def _fits(atom: str, char: str) -> bool:
    if len(atom) == 1:
        return atom in ("?", char)
    negated = atom[1] in "!^"
    members = atom[1 + negated : -1]
    in_range = any(
        members[at] == "-" and members[at - 1] <= char <= members[at + 1] for at in range(1, len(members) - 1)
    )
    return (in_range or (char in members and char != "-")) != negated
