"""One case run with a lesson and without it, and the decision that many such pairs lead to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from myerror.core.odds import beta_above, chance_of_harm, too_harmful

METRICS = ("corrections", "repeated_errors", "tool_calls", "tokens", "latency")  # less is better in each

BROKE = "broke"
# Outcome: (passed with the lesson, passed without it).
OUTCOMES = {BROKE: (False, True), "kept": (True, True), "fixed": (True, False), "still_failing": (False, False)}

QUARANTINE = "quarantine"
PROMOTE = "promote"
HOLD = "hold"


@dataclass(frozen=True)
class Run:
    passed: bool
    metrics: Mapping[str, float] = field(default_factory=dict)
    crash: str = ""  # why it failed, if it gave no verdict


@dataclass(frozen=True)
class Pair:
    case_id: str
    treated: Run
    baseline: Run

    @property
    def outcome(self) -> str:
        return next(name for name, ends in OUTCOMES.items() if ends == (self.treated.passed, self.baseline.passed))


class Tally(NamedTuple):
    broke: int = 0
    kept: int = 0
    fixed: int = 0
    still_failing: int = 0

    @property
    def chance_of_safety(self) -> float:
        """That the lesson breaks at most 5% of the cases that pass without it."""
        return 1 - chance_of_harm(self.broke, self.kept)

    @property
    def chance_of_use(self) -> float:
        """That it fixes more than 10% of the cases that fail without it."""
        return beta_above(1 + self.fixed, 9 + self.still_failing, 0.10)

    @property
    def decision(self) -> str:
        if too_harmful(self.broke, self.kept):
            return QUARANTINE
        return PROMOTE if self.chance_of_safety > 0.95 and self.chance_of_use > 0.5 else HOLD

    @property
    def nothing_lost_without_it(self) -> bool:
        return sum(self) > 0 and not self.fixed


def tally_of(outcomes: Iterable[str]) -> Tally:
    return Tally(**Counter(outcomes))
