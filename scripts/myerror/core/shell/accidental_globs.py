"""Words that a shell takes for its own syntax although nobody meant that."""

from __future__ import annotations


def pattern_kind(word: str) -> str:
    """What the word holds by accident, or "" for a word that may be a real file pattern."""
    if word.startswith("=="):
        return "a leading =="
    if word.startswith("-") and any(char in word.partition("=")[2] for char in "*?["):
        return "a pattern as an option's value"
    name, equals, _ = word.partition("?")[2].partition("=")
    if equals and name and "*" not in name and "/" not in name:
        return "a ?query"
    if "*" in word or "${" in word:
        return ""
    inside, closed, _ = word.partition("[")[2].partition("]")
    if closed and not _is_character_class(inside):
        return "[brackets]"
    return "(parentheses)" if "/(" in word and "|" not in word else ""


def _is_character_class(inside: str) -> bool:
    """`[0-9]`, `[!a]`, `[123]` and `[Rr]` are meant; `[id]`, `[...slug]` and `[]` are not."""
    is_ranges = len(inside) % 3 == 0 and not inside[1::3].strip("-")
    return bool(inside) and (is_ranges or inside.isdigit() or inside[0] in "!^" or len(set(inside.lower())) == 1)
