import random
from datetime import datetime

import pytest

from myerror.core.dates import end_of
from myerror.core.inputs import InputError

NOW = datetime(2026, 3, 18, 15, 30)  # a Wednesday
MARCH_14 = (
    "2026-03-14", "2026/3/14", "2026.03.14", "20260314", "14/3/2026", "3/14/2026", "14.03.26", "14.3.", "3/14",
    "Mar 14", "March 14th, 2026", "14 mar 2026", "the 14th of March", "14-Mar-26", "2026 March 14", "Sat, 14 Mar 2026",
    "saturday", "last Sat", "4 days ago", "4d", "  2026-03-14 ",
)  # fmt: skip


@pytest.mark.parametrize("typed", MARCH_14)
def test_a_day_means_its_end(typed):
    assert end_of(typed, NOW) == datetime(2026, 3, 15)


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("now", "2026-03-18 15:30"),
        ("Sat Mar 14 09:30:05 2026", "2026-03-14 09:30:06"),
        ("Today", "2026-03-19"),
        ("yesterday", "2026-03-18"),
        ("wednesday", "2026-03-19"),
        ("last wednesday", "2026-03-12"),
        ("last week", "2026-03-12"),
        ("a month ago", "2026-02-17"),
        ("2 hours ago", "2026-03-18 13:30"),
        ("an hour ago", "2026-03-18 14:30"),
        ("10m ago", "2026-03-18 15:20"),
        ("Dec 25", "2025-12-26"),
        ("2024-02", "2024-03-01"),
        ("december", "2026-01-01"),
        ("Sept 2025", "2025-10-01"),
        ("3/3/2026", "2026-03-04"),
        ("9:30", "2026-03-18 09:31"),
        ("yesterday at 2pm", "2026-03-17 14:01"),
        ("Mar 14 12:05 AM", "2026-03-14 00:06"),
        ("2026-03-14 09:30:15", "2026-03-14 09:30:16"),
        ("2026-03-14T09:30:15Z", "2026-03-14 09:30:16+00:00"),
        ("2026-03-14T09:30:15.250+00:00", "2026-03-14 09:30:15.251+00:00"),
        ("2026-03-14T09:30:15.123456789-0330", "2026-03-14 09:30:15.123457-03:30"),
        ("1773480615", "2026-03-14 09:30:16+00:00"),
    ],
)
def test_other_forms(typed, end):
    assert end_of(typed, NOW) == datetime.fromisoformat(end)


@pytest.mark.parametrize("typed", ["03/04/2025", "3.4.25", "4-3-2025 10:00"])
def test_an_ambiguous_date_is_named_with_both_readings(typed):
    with pytest.raises(InputError, match="ambiguous: write 2025-03-04 or 2025-04-03"):
        end_of(typed, NOW)


@pytest.mark.parametrize(
    "typed",
    ["", "soon", "2026-02-30", "13/13/2026", "25:00", "13pm", "7", "ma 3", "9" * 40 + "d", "0001-01-01", "1:00+99"],
)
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
