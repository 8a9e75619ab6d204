"""The shapes of a guard's JSON. It is stored, so a key never changes its name or its meaning.

Import this only under `TYPE_CHECKING`, because `typing` would slow every hook.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict, final

if TYPE_CHECKING:
    from myerror.core.triggers import Conditions, Trigger


class RepairSpec(TypedDict, total=False):
    """How to rewrite a command that makes the mistake."""

    how: str  # the name of the edit
    advice: str  # what to say where the edit cannot be applied
    old: list[str]
    new: str
    general: str  # replaces the first word of `old` when the others differ
    before: str  # a set-up to run first
    place: str | None  # where the paths in `new` and `before` start
    valued: bool  # the option goes with its value
    moved: bool  # the option belongs right after the program
    programs: list[str]  # What it runs that was on this machine when it was learned: names, or paths from the top.


class FixSpec(TypedDict, total=False):
    """How to recognise a command that uses the repair."""

    starts: list[str]
    has: list[str]
    lacks: list[str]
    after: str
    place: str


class Armed(TypedDict, total=False):
    seen: float  # when the mistake was last made
    cured: float  # when its cause may last have been removed
    states: list[int]  # fingerprints of the files behind it, each time that it was made


class _Described(TypedDict):
    cause: str
    trigger: str


class MistakeSpec(_Described, total=False):
    """What every automatic guard may hold. Each file in `mistakes/` adds the keys of its kind."""

    kind: str
    key: str  # its index key
    culprit: str
    place: str | None  # the only directory in which it is a mistake
    set_up: list[str]
    despite: list[list[str]]  # earlier steps that did not cure it
    worked_key: str  # the success that would disprove it
    repair: RepairSpec
    rivals: list[RepairSpec]  # the repairs that worked in other packages
    fix: FixSpec
    judged: bool  # its advice was held to `repairs/safety.py` when it was learned
    armed: Armed


_Classed = TypedDict("_Classed", {"class": str}, total=False)


@final
class ReviewedSpec(_Classed, total=False):
    """A check that a person asked for: a rule's trigger, or a guard that `guards/reviewed.py` built."""

    kind: str
    key: str
    trigger: str
    tool: str
    pattern: str
    unless: str
    replacement: str
    words: list[str]
    spares: list[str]
    applies: bool
    when: Conditions  # Only a regular expression that came from my-error 0.5 has it.
    acts: Trigger  # Only a rule has it, and then it has none of the keys from `tool` on.
    fix: FixSpec
