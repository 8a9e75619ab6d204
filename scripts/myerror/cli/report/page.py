"""The report's page, and its sections on weeks, patterns, the experiment and models."""

from __future__ import annotations

import datetime
from collections import Counter
from html import escape
from importlib.resources import files
from itertools import count
from math import ceil

from myerror import __version__
from myerror.app.insight.experiment import Experiment, GateResult
from myerror.app.insight.model_stats import KNOWN_ISSUE_FROM, ModelStats
from myerror.app.insight.overview import Overview
from myerror.app.insight.patterns import Pattern, Week
from myerror.cli.report.catches import catches_section
from myerror.cli.report.lesson_cards import lessons_section
from myerror.cli.report.markup import Html, badge, empty, joined, prose, section, share, table, tag
from myerror.cli.terminal import count_of, date, one_line
from myerror.cli.views import (
    MODELS_CAVEAT,
    RESOLVED,
    came_back,
    cause_name,
    interval,
    model_name,
    percent,
    short_names,
    standing,
    verdict_advice,
)
from myerror.core import statistics
from myerror.core.model import CONVENTION, CORRECTION, ONE_TOKEN, SEMANTIC, Lesson
from myerror.core.severity import CRITICAL, WARNING
from myerror.core.times import DAY

# With this policy, even markup that escaped `tag` could run nothing and fetch nothing.
_HEAD = Html("""<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>my-error report</title>
""")
_LINKS = ("catches", "weeks", "patterns", "experiment", "models", "lessons")

_SERIES_TITLES = {"deterministic": "Known cause", "semantic": "Other failure", "corrections": "Your correction"}
_WEEKS_LEAD = (
    "A known cause is a missing program, an unknown option or the like. Other failures are mostly tests and builds."
)
_GRID_LINES = 4
_MOST_LABELS = 9

_MOST_PATTERNS = 10
_PATTERNS_LEAD = (
    "Two sessions make a warning, and three make it critical. Thirty quiet days resolve it, until it comes back."
)
_STANDING_TONES = {CRITICAL: "bad", WARNING: "doubtful", RESOLVED: "good"}
_SERIES_OF_CAUSE = {SEMANTIC: "semantic", CORRECTION: "corrections"}

_EXPERIMENT_LEAD = (
    "Automatic guards are on probation: do the calls that they flag really fail? Scans and denials do not count."
)
_GATE_TITLES = {ONE_TOKEN: "One-token gate", CONVENTION: "Convention gate"}
_VERDICT_TONES = {statistics.PROMOTE: "good", statistics.REMOVE: "bad", statistics.RUNNING: "plain"}
_FINAL_VERDICTS = (statistics.PROMOTE, statistics.REMOVE)

_MODELS_LEAD = f"Mistakes per Bash call, with 95% intervals. {MODELS_CAVEAT}"
_MODELS_KEY = f"Bold marks a known issue: one cause, {KNOWN_ISSUE_FROM} times or more."
_SETS_THE_SCALE_FROM = 50  # calls; the wide interval of a model that was hardly used would squash the rest
_ROOMY_UP_TO = 5  # models


def page(overview: Overview, home: str) -> str:
    """Return the whole page. People pass it on, so their `home` directory is shown as ~."""
    names = short_names(overview.projects.values())
    homes = {number: names[path] for number, path in overview.projects.items()}
    body = tag(
        "main",
        _header(overview),
        catches_section(overview.cards, homes),
        _totals(overview),
        weekly_section(overview.weeks),
        patterns_section(overview.patterns, names),
        experiment_section(overview.experiment),
        models_section(overview.models),
        lessons_section(overview.cards, homes, overview.made_at),
        tag("footer.note", f"Made by my-error {__version__}. These counts do not show what a lesson changed."),
    )
    if home.strip("/"):
        body = Html(body.replace(escape(f"{home.rstrip('/')}/"), "~/"))
    style = tag("style", Html(files(__package__).joinpath("page.css").read_text(encoding="utf-8")))
    return f"<!doctype html>\n{tag('html', tag('head', _HEAD, style), tag('body', body), lang='en')}\n"


def _header(overview: Overview) -> Html:
    facts = f"{date(overview.made_at)} · {count_of(len(overview.projects), 'project')} · {overview.mode} mode"
    links = tag("nav", *(tag("a", name.capitalize(), href=f"#{name}") for name in _LINKS))
    return tag("header", tag("div", tag("h1", "my-error report"), tag("p.note", facts)), links)


def _totals(overview: Overview) -> Html:
    totals = {
        "Bash calls": sum(stats.calls for stats in overview.models),
        "Mistakes": overview.mistakes,
        "Recurring patterns": sum(pattern.recurs for pattern in overview.patterns),
        "Active lessons": overview.active_lessons,
    }
    tiles = (tag("div.card", tag("dt.note", name), tag("dd", f"{number:,}")) for name, number in totals.items())
    return tag("dl.totals", *tiles)


def weekly_section(weeks: list[Week]) -> Html:
    if not any(week.mistakes for week in weeks):
        body = [empty("No mistakes are on record. To read your past sessions, run", "my-error scan")]
    else:
        legend = tag("p.legend", *(tag("span", tag(f"i.{name}"), title) for name, title in _SERIES_TITLES.items()))
        body = [tag("div.card", legend, _chart(weeks), _figures(weeks))]
    return section("weeks", "Mistakes per week", _WEEKS_LEAD, *body)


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
    parts = (tag(f"i.{name}", style=f"height:{share(getattr(week, name), top)}") for name in _SERIES_TITLES)
    label = "" if label_number is None else tag("span.minor" if label_number % 2 else "span", _day(week.monday))
    hint = (
        f"Week of {_day(week.monday)}: {count_of(week.mistakes, 'mistake')}, {count_of(week.bash_calls, 'Bash call')}"
    )
    return tag("div.week", *parts, label, title=hint)


def _figures(weeks: list[Week]) -> Html:
    rows = (
        [week.monday.isoformat(), *(f"{getattr(week, name):,}" for name in ("bash_calls", *_SERIES_TITLES))]
        for week in weeks
    )
    header = ("Week of", "Bash calls", *_SERIES_TITLES.values())
    return tag("details.more", tag("summary", "Figures"), table("table.numbers", header, rows))


def _day(day: datetime.date) -> str:
    return f"{day.day} {day:%b}"


def patterns_section(patterns: list[Pattern], projects: dict[str, str]) -> Html:
    shown = patterns[:_MOST_PATTERNS]
    most = max((each.count for each in shown), default=0)
    rows = [_pattern_row(each, projects[each.project], most) for each in shown]
    body = [
        tag("ol.card.rows", *rows) if rows else empty("No patterns yet. To record one by hand, run", "my-error log")
    ]
    if rest := len(patterns) - len(shown):
        body.append(tag("p.note", f"And {rest:,} more: ", tag("code", "my-error patterns --all")))
    return section("patterns", "Top patterns", _PATTERNS_LEAD, *body)


def _pattern_row(pattern: Pattern, project: str, most: int) -> Html:
    word = standing(pattern)
    name = tag("strong", prose(one_line(pattern.name, 160)))
    bar = tag(f"i.{_SERIES_OF_CAUSE.get(pattern.cause, 'deterministic')}", style=f"width:{share(pattern.count, most)}")
    when = tag("p.note", f"{count_of(pattern.sessions, 'session')}, last {date(pattern.last_at)}")
    return tag(
        "li.pattern",
        badge(word, _STANDING_TONES.get(word, "plain")),
        tag(
            "div",
            name,
            " ",
            tag("span.note", project, " · came back" if came_back(pattern) else ""),
            _fix(pattern.lesson),
        ),
        tag("div.times", tag("span.track", bar), tag("b", f"{pattern.count:,}×"), when),
    )


def _fix(lesson: Lesson | None) -> Html:
    if lesson is None:
        return tag("p.note", "No lesson yet")
    return tag("p", prose(one_line(lesson.rule, 200)), " ", tag("a", lesson.label, href=f"#{lesson.label}"))


def experiment_section(experiment: Experiment) -> Html:
    if experiment.started_at is None:
        body = empty(f"Not started. Its {statistics.PERIOD_DAYS} days begin with your next Claude Code session.")
    else:
        gates = (_gate(gate, result) for gate, result in experiment.gates.items())
        body = tag("div.card", _clock(experiment, experiment.started_at), tag("div.gates", *gates))
    return section("experiment", "The experiment", _EXPERIMENT_LEAD, body)


def _clock(experiment: Experiment, started_at: float) -> Html:
    day, due = experiment.day, (experiment.day // statistics.PERIOD_DAYS + 1) * statistics.PERIOD_DAYS
    if all(result.standing.verdict in _FINAL_VERDICTS for result in experiment.gates.values()):
        heading, note, due = f"Day {day}", "Both verdicts stand.", day
    else:
        heading, note = f"Day {day} of {due}", f"The next verdict is due on {date(started_at + due * DAY)}."
    bar = tag("span.track", tag("i.deterministic", style=f"width:{share(day, due)}"))
    return tag("div.clock", tag("p", tag("strong", heading), " ", tag("span.note", note)), bar)


def _gate(gate: str, result: GateResult) -> Html:
    counts, word = result.counts._asdict(), result.standing.verdict
    parts = (tag(f"i.{name}", style=f"width:{share(number, sum(result.counts))}") for name, number in counts.items())
    return tag(
        "div",
        tag("h3", _GATE_TITLES[gate], " ", badge(word, _VERDICT_TONES.get(word, "doubtful"))),
        tag("span.track", *parts),
        tag("p.legend", *(tag("span", tag(f"i.{name}"), f"{number:,} {name}") for name, number in counts.items())),
        tag("p.note", _outlook(gate, result)),
    )


def _outlook(gate: str, result: GateResult) -> str:
    if result.standing.verdict != statistics.RUNNING:
        return f"Judged on day {result.standing.judged_on_day}. {verdict_advice(gate, result.standing.verdict)}"
    if not any(result.counts):
        return "No firing has been scored yet."
    return f"On these counts the verdict would be {statistics.judge(gate, result.counts)}."


def models_section(models: list[ModelStats]) -> Html:
    if not models:
        return section("models", "Models", _MODELS_LEAD, empty("No Bash calls are on record yet."))
    measured = [stats for stats in models if stats.calls >= _SETS_THE_SCALE_FROM] or models
    widest = ceil(100 * max(stats.mistakes.interval[1] for stats in measured)) / 100
    rates = [_overall(stats, widest) for stats in models]
    axis = tag("div.model.axis", tag("div.note", tag("span", "0%"), tag("span", f"{widest:.0%}")))
    return section("models", "Models", _MODELS_LEAD, tag("div.card", *rates, axis, _by_cause(models)))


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
    return joined([table(selector, header, rows), tag("p.note", _MODELS_KEY)]) if rows else ""


def _cell(stats: ModelStats, cause: str) -> Html:
    rate = stats.by_cause.get(cause)
    if rate is None:
        return tag("span.note", "none")
    known = any(issue.cause == cause for issue in stats.known_issues)
    figure = tag("strong" if known else "span", percent(rate.value))
    return tag("span", figure, " ", tag("small", interval(rate)), title=count_of(rate.count, "time"))
