"""The chart of mistakes per week."""

from __future__ import annotations

from datetime import date
from itertools import count
from math import ceil

from myerror.app.insight.patterns import Week
from myerror.cli.report.markup import Html, empty, section, share, table, tag
from myerror.cli.style import count_of

_SERIES = {"deterministic": "Known cause", "semantic": "Other failure", "corrections": "Your correction"}
_LEAD = "A known cause is a missing program, an unknown option or the like. Other failures are mostly tests and builds."
_GRID_LINES = 4
_MOST_LABELS = 9


def weekly_section(weeks: list[Week]) -> Html:
    if not any(week.mistakes for week in weeks):
        body = [empty("No mistakes are on record. To read your past sessions, run", "my-error scan")]
    else:
        legend = tag("p.legend", *(tag("span", tag(f"i.{name}"), title) for name, title in _SERIES.items()))
        body = [tag("div.card", legend, _chart(weeks), _figures(weeks))]
    return section("weeks", "Mistakes per week", _LEAD, *body)


def _chart(weeks: list[Week]) -> Html:
    most = max(week.mistakes for week in weeks)
    step = next(size for power in count() for n in (1, 2, 5) if (size := n * 10**power) * _GRID_LINES >= most)
    top = ceil(most / step) * step
    grid = (tag("div.line", tag("span", f"{at:,}"), style=f"bottom:{share(at, top)}") for at in range(0, top + 1, step))
    every = ceil(len(weeks) / _MOST_LABELS)
    columns = (
        _column(week, top, number // every if number % every == 0 else None) for number, week in enumerate(weeks)
    )
    summary = f"Mistakes in each of {count_of(len(weeks), 'week')}; at most {most:,}."
    return tag("div.chart", *grid, *columns, role="img", aria_label=summary)


def _column(week: Week, top: int, label_number: int | None) -> Html:
    parts = (tag(f"i.{name}", style=f"height:{share(getattr(week, name), top)}") for name in _SERIES)
    label = "" if label_number is None else tag("span.minor" if label_number % 2 else "span", _day(week.monday))
    hint = (
        f"Week of {_day(week.monday)}: {count_of(week.mistakes, 'mistake')}, {count_of(week.bash_calls, 'Bash call')}"
    )
    return tag("div.week", *parts, label, title=hint)


def _figures(weeks: list[Week]) -> Html:
    rows = (
        [week.monday.isoformat(), *(f"{getattr(week, name):,}" for name in ("bash_calls", *_SERIES))] for week in weeks
    )
    header = ("Week of", "Bash calls", *_SERIES.values())
    return tag("details.more", tag("summary", "Figures"), table("table.numbers", header, rows))


def _day(day: date) -> str:
    return f"{day.day} {day:%b}"
