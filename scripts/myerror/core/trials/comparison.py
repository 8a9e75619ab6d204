"""The whole memory against none."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import mean

from myerror.core.odds import binomial_at_most
from myerror.core.trials.pairs import METRICS, Pair

COMPLETION = "completion"
IMPROVED = "improved"
REGRESSED = "regressed"
NOT_SHOWN = "not_shown"

_SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Difference:
    """In one metric, over the pairs whose runs both reported it."""

    metric: str
    pairs: int
    treated: float  # the mean
    baseline: float
    better: int  # pairs
    worse: int
    p: float
    corrected_p: float  # Bonferroni

    @property
    def significant(self) -> bool:
        return self.corrected_p <= _SIGNIFICANCE


def sign_test(better: int, worse: int) -> float:
    """Exact and two-sided. On passes and failures, this is McNemar's test."""
    return min(1.0, 2 * binomial_at_most(min(better, worse), better + worse, 0.5))


def differences(pairs: list[Pair]) -> list[Difference]:
    """Completion comes first."""
    values = {COMPLETION: [(float(pair.treated.passed), float(pair.baseline.passed)) for pair in pairs]}
    for name in METRICS:
        reported = (pair for pair in pairs if name in pair.treated.metrics and name in pair.baseline.metrics)
        values[name] = [(pair.treated.metrics[name], pair.baseline.metrics[name]) for pair in reported]
    tested = {name: both for name, both in values.items() if both}
    return [_difference(name, both, len(tested)) for name, both in tested.items()]


def _difference(metric: str, both: list[tuple[float, float]], metrics_tested: int) -> Difference:
    higher, lower = sum(a > b for a, b in both), sum(a < b for a, b in both)
    better, worse = (higher, lower) if metric == COMPLETION else (lower, higher)
    treated, baseline = map(mean, zip(*both))
    p = sign_test(better, worse)
    return Difference(metric, len(both), treated, baseline, better, worse, p, min(1.0, p * metrics_tested))


def claim(found: list[Difference]) -> str:
    """One case lost on balance bars the claim of an improvement; the claim of a regression needs its own test."""
    if found and found[0].worse > found[0].better:
        return REGRESSED if found[0].significant else NOT_SHOWN
    return IMPROVED if any(each.significant and each.better > each.worse for each in found) else NOT_SHOWN
