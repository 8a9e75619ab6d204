"""The probabilities behind the harm test and the comparisons, and the verdict on a gate's guards."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp, fsum, lgamma, log, sqrt
from typing import NamedTuple

from myerror.core.model import CONVENTION
from myerror.core.times import DAY

_Z_95 = 1.959963984540054

PERIOD_DAYS = 30

RUNNING = "RUNNING"
INSTRUMENT_INSUFFICIENT = "INSTRUMENT_INSUFFICIENT"
EXTEND = "EXTEND"
REMOVE = "REMOVE"
PROMOTE = "PROMOTE"


def binomial_at_most(successes: int, tries: int, chance: float) -> float:
    """P(Binomial(tries, chance) <= successes). Summed from logarithms, so that large counts do not overflow."""
    log_ways = lgamma(tries + 1)
    terms = (
        exp(log_ways - lgamma(k + 1) - lgamma(tries - k + 1) + k * log(chance) + (tries - k) * log(1 - chance))
        for k in range(min(successes, tries) + 1)
    )
    return min(1.0, fsum(terms))


def beta_above(a: int, b: int, threshold: float) -> float:
    """P(Beta(a, b) > threshold), exactly: a lesson can pass by 0.00002."""
    return binomial_at_most(a - 1, a + b - 1, threshold)


def chance_of_harm(harmed: int, helped: int) -> float:
    """How likely it is that a lesson harms more than 5% of its uses."""
    return beta_above(2 + harmed, 38 + helped, 0.05)


def too_harmful(harmed: int, helped: int) -> bool:
    return chance_of_harm(harmed, helped) > 0.95


def wilson_interval(successes: int, tries: int) -> tuple[float, float]:
    """The 95% interval of a rate."""
    if not tries:
        return 0.0, 1.0
    squared = _Z_95**2
    centre = (successes + squared / 2) / (tries + squared)
    spread = _Z_95 * sqrt(successes * (tries - successes) / tries + squared / 4) / (tries + squared)
    return max(0.0, centre - spread), min(1.0, centre + spread)


class FiringCounts(NamedTuple):
    confirmed: int
    refuted: int
    unverified: int


class Standing(NamedTuple):
    verdict: str
    judged_on_day: int | None


def count_firings(outcomes: Sequence[str]) -> FiringCounts:
    return FiringCounts(*(outcomes.count(name) for name in FiringCounts._fields))


def judge(gate: str, counts: FiringCounts) -> str:
    confirmed, refuted, unverified = counts
    if unverified > 2 * (confirmed + refuted):
        return INSTRUMENT_INSUFFICIENT
    if refuted > confirmed:
        return REMOVE
    if confirmed >= 3 and refuted == 0:
        return PROMOTE
    # The convention gate fires more often, so one refutation does not bar it.
    if gate == CONVENTION and confirmed >= 10 and confirmed >= 9 * refuted:
        return PROMOTE
    return EXTEND


def day_of(started_at: float, now: float) -> int:
    return max(0, int((now - started_at) // DAY))


def standing(gate: str, settled: Sequence[tuple[float, str]], started_at: float, now: float) -> Standing:
    """Judge every 30 days on the (time, outcome) pairs so far, until a verdict stands."""
    result = Standing(RUNNING, None)
    for day in range(PERIOD_DAYS, day_of(started_at, now) + 1, PERIOD_DAYS):
        so_far = [outcome for at, outcome in settled if at <= started_at + day * DAY]
        result = Standing(judge(gate, count_firings(so_far)), day)
        if result.verdict in (PROMOTE, REMOVE):
            break
    return result
