import pytest

from myerror.core.severity import Assessment
from myerror.core.times import DAY


@pytest.mark.parametrize(
    ("happened", "today", "severity", "resolved", "regressed"),
    [
        ([(0, "a")], 0, "normal", False, False),
        ([(0, "a"), (0, "a"), (1, "a"), (2, "a")], 2, "normal", False, False),
        ([(0, "a"), (1, "b")], 1, "warning", False, False),
        ([(0, "a"), (1, "b"), (2, "a")], 2, "warning", False, False),
        ([(0, "a"), (1, "b"), (2, "c")], 2, "critical", False, False),
        ([(0, "a"), (1, "b"), (2, "c"), (3, "d")], 3, "critical", False, False),
        ([(0, "a")], 29.999, "normal", False, False),
        ([(0, "a")], 30, "normal", True, False),
        ([(0, "a"), (20, "b")], 49, "warning", False, False),
        ([(0, "a"), (29.999, "b")], 30, "warning", False, False),
        ([(0, "a"), (30, "b")], 30, "critical", False, True),
        ([(0, "a"), (30, "a")], 30, "critical", False, True),
        ([(45, "b"), (0, "a")], 46, "critical", False, True),
        ([(0, "a"), (30, "b")], 60, "critical", True, True),
        ([(0, "a"), (20, "a"), (40, "a")], 40, "normal", False, False),
        ([(5, "a")], 0, "normal", False, False),
    ],
)
def test_assessment(happened, today, severity, resolved, regressed):
    found = Assessment([(day * DAY, session) for day, session in happened], today * DAY)
    assert (found.severity, found.resolved, found.regressed) == (severity, resolved, regressed)
