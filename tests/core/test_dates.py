import random
from datetime import datetime

import pytest

from myerror.core.dates import end_of
from myerror.core.inputs import InputError

NOW = datetime(2026, 3, 18, 15, 30)  # a Wednesday
MARCH_14 = ("2026-03-14", "Mar 14", "4 days ago", "  2026-03-14 ")


@pytest.mark.parametrize("typed", MARCH_14)
def test_a_day_means_its_end(typed):
    assert end_of(typed, NOW) == datetime(2026, 3, 15)


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("now", "2026-03-18 15:30"),
        ("today", "2026-03-19"),
        ("yesterday", "2026-03-18"),
        ("1 week ago", "2026-03-12"),
        ("Mar 18", "2026-03-19"),
        ("Dec 25", "2025-12-26"),
        ("yesterday 2pm", "2026-03-17 14:01"),
        ("Mar 14 9:30", "2026-03-14 09:31"),
        ("2026-03-14 09:30:15", "2026-03-14 09:30:16"),
        ("2026-03-14T09:30:15Z", "2026-03-14 09:30:16+00:00"),
        ("2026-03-14T09:30:15.250-03:30", "2026-03-14 09:30:15.251-03:30"),
    ],
)
def test_other_forms(typed, end):
    assert end_of(typed, NOW) == datetime.fromisoformat(end)


@pytest.mark.parametrize("typed", ["03/04/2025", "3.4.25", "4-3-2025 10:00"])
def test_an_ambiguous_date_is_refused_with_a_form_that_works(typed):
    with pytest.raises(InputError, match="ambiguous one; write it as 2026-03-18"):
        end_of(typed, NOW)


@pytest.mark.parametrize(
    "typed",
    ["", "soon", "2026-02-30", "13/13/2026", "25:00", "13pm", "7", "ma 3", "9" * 40 + "d", "0001-01-01", "1:00+99",
     "9999 weeks ago", "9999-12-31"],
)  # fmt: skip
def test_what_is_no_date(typed):
    with pytest.raises(InputError, match="is not a date"):
        end_of(typed, NOW)


def test_any_input_gives_a_moment_or_one_clear_error():
    rng = random.Random(9)
    parts = (
        "2026",
        "3",
        "14",
        "99999",
        "-",
        "/",
        ".",
        ":",
        " ",
        " ",
        "t",
        "z",
        "+",
        "pm",
        "mar",
        "ago",
        "last",
        "٣",
        "²",
    )
    for _ in range(5000):
        typed = "".join(rng.choices(parts, k=rng.randint(1, 7)))
        try:
            assert end_of(typed, NOW).timestamp() > 0
        except InputError as error:
            assert repr(typed) in str(error)
