import random
from fractions import Fraction
from math import comb

import pytest

from myerror.core.statistics import (
    FiringCounts,
    beta_above,
    binomial_at_most,
    chance_of_harm,
    judge,
    standing,
    too_harmful,
    wilson_interval,
)
from myerror.core.times import DAY


@pytest.mark.parametrize(("fatal_harm", "helps"), [(4, range(11)), (5, range(11, 24)), (6, range(24, 37))])
def test_which_harm_closes_the_gate(fatal_harm, helps):
    for helped in helps:
        assert (too_harmful(fatal_harm - 1, helped), too_harmful(fatal_harm, helped)) == (False, True)


def test_the_narrowest_pass_is_computed_exactly():
    assert 1 - chance_of_harm(0, 53) < 0.95 < 1 - chance_of_harm(0, 54)
    assert round(1 - chance_of_harm(0, 54), 5) == 0.95002


def test_the_binomial_agrees_with_whole_number_arithmetic():
    rng, chance = random.Random(5), Fraction(1, 20)
    for _ in range(50):
        tries = rng.randint(1, 300)
        most = rng.randint(0, tries)
        exact = sum(comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(most + 1))
        assert binomial_at_most(most, tries, 0.05) == pytest.approx(float(exact), rel=1e-9)


def test_a_uniform_prior_and_large_counts():
    assert beta_above(1, 1, 0.3) == pytest.approx(0.7)
    assert (too_harmful(4_000, 96_000), too_harmful(6_000, 94_000)) == (False, True)


@pytest.mark.parametrize(
    ("successes", "tries", "interval"),
    [(0, 0, (0, 1)), (0, 10, (0, 0.2775)), (5, 10, (0.2366, 0.7634)), (10, 10, (0.7225, 1))],
)
def test_wilson_intervals(successes, tries, interval):
    assert wilson_interval(successes, tries) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((0, 0, 1), "INSTRUMENT_INSUFFICIENT"),
        ((3, 0, 7), "INSTRUMENT_INSUFFICIENT"),
        ((0, 0, 0), "EXTEND"),
        ((0, 1, 0), "REMOVE"),
        ((0, 1, 2), "REMOVE"),
        ((1, 2, 0), "REMOVE"),
        ((3, 0, 0), "PROMOTE"),
        ((3, 0, 6), "PROMOTE"),
        ((2, 0, 0), "EXTEND"),
        ((2, 2, 0), "EXTEND"),
        ((100, 1, 0), "EXTEND"),
    ],
)
def test_one_token_verdicts(counts, verdict):
    assert judge("one_token", FiringCounts(*counts)) == verdict


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((3, 0, 0), "PROMOTE"),
        ((10, 1, 0), "PROMOTE"),
        ((18, 2, 0), "PROMOTE"),
        ((9, 1, 0), "EXTEND"),
        ((17, 2, 0), "EXTEND"),
        ((10, 1, 23), "INSTRUMENT_INSUFFICIENT"),
    ],
)
def test_convention_verdicts(counts, verdict):
    assert judge("convention", FiringCounts(*counts)) == verdict


@pytest.mark.parametrize(
    ("today", "expected"),
    [
        (29.9, ("RUNNING", None)),
        (30, ("EXTEND", 30)),
        (59, ("EXTEND", 30)),
        (60, ("PROMOTE", 60)),
        (400, ("PROMOTE", 60)),
    ],
)
def test_it_is_judged_every_thirty_days_until_a_verdict_stands(today, expected):
    firings = [(1 * DAY, "confirmed"), (2 * DAY, "confirmed"), (31 * DAY, "confirmed"), *[(70 * DAY, "refuted")] * 9]
    assert standing("one_token", firings, 0, today * DAY) == expected
