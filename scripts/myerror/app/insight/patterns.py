"""Mistakes grouped into patterns, each with its severity and the lesson that answers it."""

from __future__ import annotations

from dataclasses import dataclass

from myerror.app.context import Context
from myerror.core.candidate import DISMISSED, SEMANTIC
from myerror.core.lesson import Lesson
from myerror.core.severity import CRITICAL, SEVERITIES, Assessment
from myerror.store import candidates, lessons, mistakes, projects


@dataclass(frozen=True)
class Pattern:
    name: str
    project: str
    kind: str
    cause: str
    count: int
    sessions: int
    severity: str
    resolved: bool
    regressed: bool
    first_at: float
    last_at: float
    lesson: Lesson | None
    candidate_id: int  # of its latest mistake


def patterns(ctx: Context, project_id: int | None, now: float) -> list[Pattern]:
    """The most pressing first. None stands for every project."""
    paths = projects.paths(ctx.db)
    found = []
    for (project, name), times in mistakes.by_pattern(ctx.db, project_id).items():
        first, last = times[0], times[-1]
        standing = Assessment([(each.at, each.session) for each in times], now)
        answers = lessons.with_signature(ctx.db, project, name)
        found.append(
            Pattern(
                name=name,
                project=paths[project],
                kind=first.kind,
                cause=first.cause,
                count=len(times),
                sessions=standing.sessions,
                severity=standing.severity,
                resolved=standing.resolved,
                regressed=standing.regressed,
                first_at=first.at,
                last_at=last.at,
                lesson=max(answers, key=lambda lesson: (lesson.deliverable, lesson.precedence), default=None),
                candidate_id=last.candidate_id,
            )
        )
    return sorted(found, key=_urgency, reverse=True)


def needing_a_lesson(ctx: Context, project_id: int, now: float) -> list[Pattern]:
    """Critical, current and unanswered. Dismissing a pattern's latest candidate takes it off this list."""

    def dismissed(pattern: Pattern) -> bool:
        latest = candidates.get(ctx.db, pattern.candidate_id)
        return latest is not None and latest.state == DISMISSED

    return [
        each
        for each in patterns(ctx, project_id, now)
        if each.severity == CRITICAL and not (each.resolved or each.lesson or dismissed(each))
    ]


def _urgency(pattern: Pattern) -> tuple[float, ...]:
    """Tests fail in every session, so among equals a failure with no known cause comes last."""
    severity = SEVERITIES.index(pattern.severity)
    return not pattern.resolved, severity, pattern.cause != SEMANTIC, pattern.sessions, pattern.count, pattern.last_at
