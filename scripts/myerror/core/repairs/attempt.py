"""A failed simple command beside one that later worked, and the repair that may link them."""

from __future__ import annotations

from myerror.core.diagnose.finding import Finding
from myerror.core.model import Call
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import head, is_option, operands
from myerror.core.shell.effects import search_paths, sets_up
from myerror.core.shell.places import place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.guards.sightings import Spec

_SHORTEST_CODE = 3  # words in an operand that is code or a query, not a name


class Side:
    """One simple command, in its call."""

    __slots__ = ("call", "command", "place", "script", "words")

    def __init__(self, call: Call, command: Command) -> None:
        self.call = call
        self.command = command
        self.words = command.words
        self.script = parse(call.command)
        self.place = place(call, command)

    def typed(self, start: int, stop: int | None = None) -> str:
        return self.script.typed(self.command, start, stop)

    def operands(self, depth: int | None = None) -> list[str]:
        """Those after the head, or its first `depth` words. The values of options are among them."""
        return operands(self.words[head(self.command)[:depth][-1] + 1 :])

    def earlier(self) -> list[Command]:
        return self.script.commands[: self.command.number]

    def set_up(self) -> list[str]:
        """What the call does, before this command, about where programs and modules are found."""
        steps = [self.script.source[step.start : step.end] for step in self.earlier() if sets_up(step)]
        return steps + search_paths(self.command)


class Attempt:
    __slots__ = ("bad", "finding", "good")

    def __init__(self, finding: Finding, bad: Side, good: Side) -> None:
        self.finding = finding
        self.bad = bad
        self.good = good


class Repair:
    __slots__ = ("edit", "fix", "local", "portable", "rule", "slip")

    def __init__(
        self, rule: str, edit: Spec, fix: Spec, *, portable: bool = False, local: bool = False, slip: bool = False
    ) -> None:
        self.rule = rule  # one sentence for Claude
        self.edit = edit  # how `rewrite` applies it to another command
        self.fix = fix  # how `guard_outcome` recognises that it was used
        self.portable = portable  # it depends on no project
        self.local = local  # it is known to be needed only in this directory
        self.slip = slip  # it mends one mistyped word


def inserted(before: list[str], after: list[str]) -> tuple[int, list[str]]:
    """(where, which words) if `after` is `before` with one run of words put in; else no words."""
    at = next((at for at, (old, new) in enumerate(zip(before, after)) if old != new), len(before))
    added = after[at : at + max(len(after) - len(before), 0)]
    return at, added if [*after[:at], *after[at + len(added) :]] == before else []


def same_operands(bad: list[str], good: list[str]) -> bool:
    """Options may differ, and inline code may be touched up."""
    before, after = _without_new_values(bad, good), _without_new_values(good, bad)
    if len(after) > len(before):  # any new option may have brought a value: `-k 'not slow'`
        brought = {word for option, word in zip(good, good[1:]) if is_option(option) and option not in bad}
        after = [word for word in after if word in bad or word not in brought]
    return len(before) == len(after) and all(is_same_operand(old, new) for old, new in zip(before, after))


def _without_new_values(words: list[str], other: list[str]) -> list[str]:
    """The operands, less what looks like the value of an option that only this side has: `--tb short`, `-n 4`."""
    return [
        word
        for previous, word in zip(["", *words], words)
        if not is_option(word)
        and not (
            is_option(previous)
            and previous not in other
            and word not in other
            and (word.isdigit() or (previous[1] == "-" and word.isalnum()))
        )
    ]


def is_same_operand(old: str, new: str) -> bool:
    short, long = sorted((word.removeprefix("./").rstrip("/") for word in (old, new)), key=len)
    if short == long or (long.startswith("/") and long.endswith("/" + short)):
        return True
    return overlap(old, new) >= 2 / 3


def overlap(old: str, new: str) -> float:
    """The share of words that two pieces of inline code have in common; 0 for anything else."""
    before, after = _vocabulary(old), _vocabulary(new)
    is_code = " " in old and " " in new and len(before) >= _SHORTEST_CODE
    return len(before & after) / max(len(before), len(after)) if is_code else 0


def _vocabulary(code: str) -> set[str]:
    return set("".join(char if char.isalnum() or char == "_" else " " for char in code[:2000]).split())
