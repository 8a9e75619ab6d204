"""The models side by side."""

from __future__ import annotations

from collections import Counter
from math import ceil

from myerror.app.insight.model_stats import KNOWN_ISSUE_FROM, ModelStats
from myerror.cli.report.markup import Html, empty, joined, section, share, table, tag
from myerror.cli.style import count_of
from myerror.cli.views.model_view import CAVEAT, cause_name, interval, model_name, percent

_LEAD = f"Mistakes per Bash call, with 95% intervals. {CAVEAT}"
_KEY = f"Bold marks a known issue: one cause, {KNOWN_ISSUE_FROM} times or more."
_SETS_THE_SCALE_FROM = 50  # calls; the wide interval of a model that was hardly used would squash the rest
_ROOMY_UP_TO = 5  # models


def models_section(models: list[ModelStats]) -> Html:
    if not models:
        return section("models", "Models", _LEAD, empty("No Bash calls are on record yet."))
    measured = [stats for stats in models if stats.calls >= _SETS_THE_SCALE_FROM] or models
    widest = ceil(100 * max(stats.mistakes.interval[1] for stats in measured)) / 100
    rates = [_overall(stats, widest) for stats in models]
    axis = tag("div.model.axis", tag("div.note", tag("span", "0%"), tag("span", f"{widest:.0%}")))
    return section("models", "Models", _LEAD, tag("div.card", *rates, axis, _by_cause(models)))


def _overall(stats: ModelStats, widest: float) -> Html:
    rate = stats.mistakes
    low, high = (min(bound, widest) for bound in rate.interval)
    point = tag("i.point", style=f"left:{share(rate.value, widest)}")
    span = tag("i.span", style=f"left:{share(low, widest)};width:{share(high - low, widest)}")
    return tag(
        "div.model",
        tag(
            "div",
            tag("strong", model_name(stats)),
            tag("span.note", f"{rate.count:,} in {count_of(stats.calls, 'call')}"),
        ),
        tag("div.range", span, point if rate.value <= widest else ""),
        tag("div.rate", tag("strong", percent(rate.value)), tag("span.note", interval(rate))),
    )


def _by_cause(models: list[ModelStats]) -> str:
    totals: Counter[str] = Counter()
    for stats in models:
        totals.update({cause: rate.count for cause, rate in stats.by_cause.items()})
    rows = [[cause_name(cause), *(_cell(stats, cause) for stats in models)] for cause, _ in totals.most_common()]
    header = ("Cause", *map(model_name, models))
    selector = "table.numbers" if len(models) <= _ROOMY_UP_TO else "table.numbers.tight"
    return joined([table(selector, header, rows), tag("p.note", _KEY)]) if rows else ""


def _cell(stats: ModelStats, cause: str) -> Html:
    rate = stats.by_cause.get(cause)
    if rate is None:
        return tag("span.note", "none")
    known = any(issue.cause == cause for issue in stats.known_issues)
    figure = tag("strong" if known else "span", percent(rate.value))
    return tag("span", figure, " ", tag("small", interval(rate)), title=count_of(rate.count, "time"))
