import pytest

from myerror.core.statistics import Tally, judge, standing
from myerror.core.times import DAY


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
    assert judge("one_token", Tally(*counts)) == verdict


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
    assert judge("convention", Tally(*counts)) == verdict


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
