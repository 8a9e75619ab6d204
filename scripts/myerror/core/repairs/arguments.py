"""Repairs that change an operand: a word quoted, an expression reworded, a path left out."""

from __future__ import annotations

from myerror.core.mistakes.bystanders import tool_words
from myerror.core.repairs.attempt import Attempt, Repair, Site, overlap
from myerror.core.shell import quoted
from myerror.core.shell.anatomy import base_name, head_words, is_option, operands, pattern_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.repairs.attempt import Edit
    from myerror.core.specs import RepairSpec

SENTENCES = (
    ("Leave _ out of _", "{1} {0}", "{1}"),
    ("Put quotes around ", "", ""),
    ("Put _ before a command ", "", ""),
    ("Write the expression for _", "", ""),
)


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
    rule = f"Put quotes around any argument with {kind}." if kind else _quote_it(attempt, word)
    edit: RepairSpec = {"how": "quote"}
    return Repair(rule, edit, {"starts": head_words(good.command), "has": [word]}, portable=bool(kind))


def joined_path(attempt: Attempt) -> Repair | None:
    """`cat My Notes.txt` as `cat "My Notes.txt"`."""
    bad, good = attempt.bad, attempt.good
    whole = [word for word in good.words if word not in bad.words]
    if len(whole) != 1 or " ".join(bad.words) != " ".join(good.words) or bad.place != good.place:
        return None
    if attempt.finding.culprit not in whole[0].split():
        return None
    edit: RepairSpec = {"how": "whole", "new": good.typed(good.command.first)}
    return Repair(_quote_it(attempt, whole[0]), edit, {"starts": good.command.argv}, local=True)


def without_ignored_path(attempt: Attempt) -> Repair | None:
    bad, good, folder = attempt.bad, attempt.good, attempt.finding.culprit
    if head_words(bad.command) != head_words(good.command) or not set(bad.operands()) & set(good.operands()):
        return None
    if bad.words[attempt.finding.at] in good.words:
        return None
    return Repair(f"Leave `{folder}` out of `git add`.", {"how": "without_path"}, {})


def apply_quote(site: Site) -> list[Edit]:
    edits: list[Edit] = []
    for at in site.command.globs if site.mistake.kind == "exact" else (site.at,):
        word = site.command.words[at]
        name = "".join(word.partition("=")[:2]) if is_option(word) and "=" in word else ""
        bare = "~/" if word.startswith("~/") else name
        word = word.removeprefix(bare)
        edits += site.replace(at, at, bare + (f'"{word}"' if "$" in word else quoted(word)))
    return edits


def apply_without_path(site: Site) -> list[Edit]:
    command = site.command
    ignored = [at for other, at in site.found if other is command]
    others = len(operands(command.argv)) - len(head_words(command)) - command.words.count("-C") - len(ignored)
    return site.replace(site.at, site.at, "") if others > 0 else []


def _quote_it(attempt: Attempt, word: str) -> str:
    tool = tool_words(attempt.bad.command, max(attempt.finding.at, attempt.bad.command.first + 1))
    return f"Put quotes around `{word}` for `{' '.join(tool)}`."


def _without_query(word: str) -> str:
    """An address is the same job whatever its query holds."""
    return word.partition("?")[0] + "?" if "=" in word.partition("?")[2] else word


def _without_bang(attempt: Attempt) -> Repair | None:
    bad, good = attempt.bad, attempt.good
    if head_words(bad.command) != head_words(good.command) or any("!" in word for word in good.words):
        return None
    if not any(overlap(bad.words[attempt.finding.at], word) >= 1 / 3 for word in good.words):
        return None
    # The error is about some backslash. It must not be one that Claude typed, nor may `!=` have arrived whole.
    if "\\!" not in bad.call.output and ("\\" in bad.words[attempt.finding.at] or "!=" in bad.call.output):
        return None
    if "\\!" in bad.call.command:
        return None
    reader = base_name(tool_words(bad.command, attempt.finding.at)[0])
    return Repair(f"Write the expression for `{reader}` without `!=`.", {"how": "advice"}, {}, portable=True)
