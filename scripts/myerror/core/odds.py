"""The exact probabilities and intervals behind the gates and the comparisons."""

from __future__ import annotations

from math import exp, fsum, lgamma, log, sqrt

_Z_95 = 1.959963984540054


def binomial_at_most(successes: int, tries: int, chance: float) -> float:
    """P(Binomial(tries, chance) <= successes). Summed from logarithms, so that large counts do not overflow."""
    log_ways = lgamma(tries + 1)
    terms = (
        exp(log_ways - lgamma(k + 1) - lgamma(tries - k + 1) + k * log(chance) + (tries - k) * log(1 - chance))
        for k in range(min(successes, tries) + 1)
    )
    return min(1.0, fsum(terms))


def beta_above(a: int, b: int, threshold: float) -> float:
    """P(Beta(a, b) > threshold), exactly: a gate can pass by 0.00002."""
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
