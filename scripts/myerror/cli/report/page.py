"""The whole page."""

from __future__ import annotations

from html import escape
from importlib.resources import files

from myerror import __version__
from myerror.app.insight.overview import Overview
from myerror.cli.report.lesson_cards import lessons_section
from myerror.cli.report.markup import Html, tag
from myerror.cli.report.model_table import models_section
from myerror.cli.report.probation import experiment_section
from myerror.cli.report.top_patterns import patterns_section
from myerror.cli.report.weekly import weekly_section
from myerror.cli.style import count_of, date
from myerror.cli.views.pattern_view import short_names

# The policy is a second lock: even markup that slipped through could run nothing and fetch nothing.
_HEAD = Html("""<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>my-error report</title>
""")
_LINKS = ("weeks", "patterns", "experiment", "models", "lessons")


def page(overview: Overview, home: str) -> str:
    """People pass the page on, so their `home` directory is shown as ~."""
    names = short_names(overview.projects.values())
    homes = {number: names[path] for number, path in overview.projects.items()}
    body = tag(
        "main",
        _header(overview),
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
        "Recurring patterns": sum(pattern.sessions > 1 for pattern in overview.patterns),
        "Active lessons": overview.active_lessons,
    }
    tiles = (tag("div.card", tag("dt.note", name), tag("dd", f"{number:,}")) for name, number in totals.items())
    return tag("dl.totals", *tiles)
