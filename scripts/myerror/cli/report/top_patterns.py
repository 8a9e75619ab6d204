"""The patterns that matter most, each with its fix."""

from __future__ import annotations

from myerror.app.insight.patterns import Pattern
from myerror.cli.report.markup import Html, badge, empty, prose, section, share, tag
from myerror.cli.style import count_of, date, one_line
from myerror.cli.views.pattern_view import RESOLVED, came_back, standing
from myerror.core.model import CORRECTION, SEMANTIC, Lesson
from myerror.core.severity import CRITICAL, WARNING

_MOST_SHOWN = 10
_LEAD = "Two sessions make a warning, and three make it critical. Thirty quiet days resolve it, until it comes back."
_TONES = {CRITICAL: "bad", WARNING: "doubtful", RESOLVED: "good"}
_SERIES = {SEMANTIC: "semantic", CORRECTION: "corrections"}


def patterns_section(patterns: list[Pattern], projects: dict[str, str]) -> Html:
    shown = patterns[:_MOST_SHOWN]
    most = max((each.count for each in shown), default=0)
    rows = [_row(each, projects[each.project], most) for each in shown]
    body = [
        tag("ol.card.rows", *rows) if rows else empty("No patterns yet. To record one by hand, run", "my-error log")
    ]
    if rest := len(patterns) - len(shown):
        body.append(tag("p.note", f"And {rest:,} more: ", tag("code", "my-error patterns --all")))
    return section("patterns", "Top patterns", _LEAD, *body)


def _row(pattern: Pattern, project: str, most: int) -> Html:
    word = standing(pattern)
    name = tag("strong", prose(one_line(pattern.name, 160)))
    bar = tag(f"i.{_SERIES.get(pattern.cause, 'deterministic')}", style=f"width:{share(pattern.count, most)}")
    when = tag("p.note", f"{count_of(pattern.sessions, 'session')}, last {date(pattern.last_at)}")
    return tag(
        "li.pattern",
        badge(word, _TONES.get(word, "plain")),
        tag("div", name, " ", tag("span.note", project, " · came back" * came_back(pattern)), _fix(pattern.lesson)),
        tag("div.times", tag("span.track", bar), tag("b", f"{pattern.count:,}×"), when),
    )


def _fix(lesson: Lesson | None) -> Html:
    if lesson is None:
        return tag("p.note", "No lesson yet")
    return tag("p", prose(one_line(lesson.rule, 200)), " ", tag("a", lesson.label, href=f"#{lesson.label}"))
