"""Repairs that change an operand: a word quoted, an expression reworded, a path left out."""

from __future__ import annotations

from myerror.core.repairs.attempt import Attempt, Repair, overlap
from myerror.core.shell.anatomy import head_words, pattern_kind


def quoting(attempt: Attempt) -> Repair | None:
    """The word that the shell choked on, now quoted or escaped."""
    bad, good, word = attempt.bad, attempt.good, attempt.finding.culprit
    if word == "!=":
        return _without_bang(attempt)
    kind = pattern_kind(word)
    if kind and good.words == ["noglob", *bad.words]:
        rule = f"Put `noglob` before a command that has an argument with {kind}."
        return Repair(rule, {"how": "assign", "new": "noglob"}, {"starts": ["noglob"]}, portable=True)
    same = [at for at, other in enumerate(good.words) if _without_query(other) == _without_query(word)]
    if bad.command.program != good.command.program or not same or same[0] in good.command.globs:
        return None
    rule = f"Put quotes around any argument with {kind}." if kind else f"Put quotes around `{word}`."
    edit = {"how": "quote"}
    return Repair(rule, edit, {"starts": head_words(good.command), "has": [word]}, portable=bool(kind))


def joined_path(attempt: Attempt) -> Repair | None:
    """`cat My Notes.txt` as `cat "My Notes.txt"`."""
    bad, good = attempt.bad, attempt.good
    whole = [word for word in good.words if word not in bad.words]
    if len(whole) != 1 or " ".join(bad.words) != " ".join(good.words) or bad.place != good.place:
        return None
    if attempt.finding.culprit not in whole[0].split():
        return None
    edit = {"how": "whole", "new": good.typed(good.command.first)}
    return Repair(f"Put quotes around `{whole[0]}`.", edit, {"starts": good.command.argv}, local=True)


def without_ignored_path(attempt: Attempt) -> Repair | None:
    bad, good, folder = attempt.bad, attempt.good, attempt.finding.culprit
    if head_words(bad.command) != head_words(good.command) or not set(bad.operands()) & set(good.operands()):
        return None
    if bad.words[attempt.finding.at] in good.words:
        return None
    return Repair(f"Leave `{folder}` out of `git add`.", {"how": "without_path"}, {})


def _without_query(word: str) -> str:
    """An address is the same job whatever its query holds."""
    return word.partition("?")[0] + "?" if "=" in word.partition("?")[2] else word


def _without_bang(attempt: Attempt) -> Repair | None:
    bad, good = attempt.bad, attempt.good
    if head_words(bad.command) != head_words(good.command) or any("!" in word for word in good.words):
        return None
    if not any(overlap(bad.words[attempt.finding.at], word) >= 1 / 3 for word in good.words):
        return None
    return Repair(
        f"Write the expression for `{bad.command.program}` without `!=`.", {"how": "advice"}, {}, portable=True
    )
