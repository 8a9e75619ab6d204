"""What every repair works on: a failure and a success to detect it in, and a later mistake to apply it to."""

from __future__ import annotations

import re

from myerror.core.diagnose.finding import Finding
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.model import Call
from myerror.core.shell import Command, quoted
from myerror.core.shell.anatomy import is_option
from myerror.core.shell.places import is_absolute, joined, place, route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.mistakes.mistake import Sighting
    from myerror.core.specs import FixSpec, RepairSpec

    Edit = tuple[int, int, str]  # (start, end, new text)

# What the first session that sees a repair may make of it. A second one shows any.
FULL_LESSON = "shown"
NO_ADVICE = "no advice"  # The mistake is proven, but not that the replacement means the same.
NO_LESSON = "no lesson"

_SHORTEST_CODE = 3  # words in an operand that is code or a query, not a name


class Attempt:
    __slots__ = ("bad", "finding", "good")

    def __init__(self, finding: Finding, bad: Side, good: Side) -> None:
        self.finding = finding
        self.bad = bad
        self.good = good


class Repair:
    __slots__ = ("at_first", "edit", "fix", "local", "mistake", "portable", "rule", "skips_a_check", "typo")

    def __init__(
        self,
        rule: str,
        edit: RepairSpec,
        fix: FixSpec,
        *,
        portable: bool = False,
        local: bool = False,
        typo: bool = False,
        at_first: str = FULL_LESSON,
    ) -> None:
        self.rule = rule  # one sentence for Claude
        self.edit = edit  # how to apply it to another command
        self.fix = fix  # how to recognise that it was used
        self.portable = portable  # it depends on no project
        self.local = local  # it is known to be needed only in this directory
        self.typo = typo  # it mends one mistyped word
        self.at_first = at_first
        self.mistake: Mistake | None = None  # It is set where only the repair shows what was wrong.
        self.skips_a_check = False  # It gets past a check, so even the failure is no mistake.


class Site:
    """One wrong word of a call, to which a stored repair is to be applied."""

    def __init__(self, mistake: Mistake, call: Call, command: Command, at: int, found: list[Sighting]) -> None:
        self.mistake, self.repair = mistake, mistake.spec["repair"]
        self.call, self.script, self.command, self.at, self.found = call, call.script, command, at, found

    def replace(self, first: int, last: int, text: str) -> list[Edit]:
        spans = self.command.spans
        if text:
            return [(spans[first][0], spans[last][1], text)]
        if first:
            return [(spans[first - 1][1], spans[last][1], "")]
        return [(spans[0][0], spans[last + 1][0], "")] if last + 1 < len(spans) else []

    def rebased(self, text: str) -> str:
        """`.venv/bin/pytest` is `../.venv/bin/pytest` from one directory down."""
        here, learned_in = place(self.call, self.command), self.repair.get("place")
        if learned_in is None or here is None or here == learned_in or is_absolute(learned_in):
            return text
        words = text.split(" ")
        for at, word in enumerate(words):
            if "/" in word and not is_absolute(word) and quoted(word) == word and word[0] != "@":
                words[at] = route(self.call, here, joined(learned_in, word) or word)
                words[at] = words[at] if "/" in words[at] else "./" + words[at]
        return " ".join(words)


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
    return set(re.findall(r"\w+", code[:2000]))
