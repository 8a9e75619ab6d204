"""Mistakes over time."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from myerror.app.context import Context
from myerror.app.insight.model_stats import RATED_TOOL
from myerror.core.candidate import CORRECTION, SEMANTIC
from myerror.store import mistakes

_MOST_WEEKS = 52


@dataclass(frozen=True)
class Week:
    monday: date
    bash_calls: int
    deterministic: int
    semantic: int
    corrections: int

    @property
    def mistakes(self) -> int:
        return self.deterministic + self.semantic + self.corrections


def weeks(ctx: Context, now: float) -> list[Week]:
    """Every week, in local time, of the year that ends with the last activity."""
    calls = mistakes.calls_per_week(ctx.db, RATED_TOOL, now)
    causes: dict[str, Counter[str]] = defaultdict(Counter)
    for monday, cause, count in mistakes.per_week(ctx.db, now):
        causes[monday][cause] = count
    active = sorted(map(date.fromisoformat, {*calls, *causes}))
    recent = [day for day in active if active[-1] - day < timedelta(weeks=_MOST_WEEKS)]
    span = (recent[-1] - recent[0]).days // 7 + 1 if recent else 0
    found = []
    for day in (recent[0] + timedelta(weeks=number) for number in range(span)):
        counts = causes[day.isoformat()]
        semantic, corrections = counts.pop(SEMANTIC, 0), counts.pop(CORRECTION, 0)
        found.append(Week(day, calls.get(day.isoformat(), 0), sum(counts.values()), semantic, corrections))
    return found
