"""A pattern as JSON, and as text."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import PurePath

from myerror.app.insight.patterns import Pattern
from myerror.cli.style import bad, date, dim, doubtful, good, one_line, table
from myerror.cli.views.lesson_view import timestamp
from myerror.core.inputs import candidate_label
from myerror.core.sanitize import sanitize
from myerror.core.severity import CRITICAL, WARNING

RESOLVED = "resolved"
_STYLES = {CRITICAL: bad, WARNING: doubtful, RESOLVED: good}


def pattern_json(pattern: Pattern) -> dict[str, object]:
    names = ("name", "count", "severity", "resolved", "regressed", "sessions", "kind", "cause", "project")
    return {
        **{name: getattr(pattern, name) for name in names},
        "first_at": timestamp(pattern.first_at),
        "last_at": timestamp(pattern.last_at),
        "lesson": pattern.lesson.label if pattern.lesson else None,
        "candidate": candidate_label(pattern.candidate_id),
    }


def standing(pattern: Pattern) -> str:
    return RESOLVED if pattern.resolved else pattern.severity


def came_back(pattern: Pattern) -> bool:
    return pattern.regressed and not pattern.resolved


def styled_standing(pattern: Pattern) -> str:
    word = standing(pattern)
    return _STYLES.get(word, dim)(word) + (dim(", came back") if came_back(pattern) else "")


def short_names(paths: Iterable[str]) -> dict[str, str]:
    """Each project's folder name, with as many parents as tell it from the others."""
    parts = {path: PurePath(path).parts for path in paths}
    names = {}
    for path, own in parts.items():
        depth = 1
        while depth < len(own) and sum(other[-depth:] == own[-depth:] for other in parts.values()) > 1:
            depth += 1
        names[path] = str(PurePath(*own[-depth:]))
    return names


def pattern_table(patterns: list[Pattern], *, with_project: bool = False, indent: str = "") -> str:
    """Skills show this to Claude, and a name is cut from a command or a prompt, so it is cleaned like a lesson."""
    projects = short_names({each.project for each in patterns})
    rows = [
        (
            styled_standing(each),
            each.count,
            each.sessions,
            date(each.last_at),
            each.lesson.label if each.lesson else dim(candidate_label(each.candidate_id)),
            *([one_line(sanitize(projects[each.project]), 30)] if with_project else []),
            one_line(sanitize(each.name), 80),
        )
        for each in patterns
    ]
    header = ("severity", "times", "sessions", "last", "see", *(["project"] if with_project else []), "pattern")
    return table(rows, header, indent)
