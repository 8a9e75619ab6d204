"""Mistakes grouped into patterns, with their severity and lesson, and counted by week."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from myerror.app.context import Context
from myerror.core.corrections.likelihood import may_hold_a_rule
from myerror.core.model import CORRECTION, DISMISSED, SEMANTIC, Candidate, Lesson
from myerror.core.severity import CRITICAL, NORMAL, SEVERITIES, Assessment, is_everyday
from myerror.core.times import DAY
from myerror.store import candidates, lessons, projects, reports, reviews

_MOST_WEEKS = 52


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

    @property
    def recurs(self) -> bool:
        """Whether it happened in more than one session. Repeats within a session are mostly retries."""
        return self.sessions > 1


def patterns(ctx: Context, project_id: int | None, now: float) -> list[Pattern]:
    """Return a project's patterns, or with None every project's, the most pressing first."""
    paths = projects.paths(ctx.db)
    found = []
    for (project, name), times in reports.mistakes_by_pattern(ctx.db, project_id).items():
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
                severity=NORMAL if is_everyday(first.cause, name) else standing.severity,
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
    """Return the critical, current patterns that have no lesson, and whose latest candidate was not dismissed."""

    def dismissed(pattern: Pattern) -> bool:
        latest = candidates.get(ctx.db, pattern.candidate_id)
        return latest is not None and latest.state == DISMISSED

    return [
        each
        for each in patterns(ctx, project_id, now)
        if each.severity == CRITICAL and not (each.resolved or each.lesson or dismissed(each))
    ]


def deserves_a_decision(ctx: Context, candidate: Candidate, now: float) -> bool:
    """One that came back does, or one that is fresh in the user's mind, or words that may hold a rule."""
    is_logged = candidate.signature != candidate.excerpt
    if candidate.kind == CORRECTION and (is_logged or may_hold_a_rule(candidate.excerpt)):
        return True
    if is_everyday(candidate.cause, candidate.signature):
        return False
    return now - candidate.last_at < DAY or reviews.seen_elsewhere(ctx.db, candidate, candidate.session)


def _urgency(pattern: Pattern) -> tuple[float, ...]:
    """Rank a pattern. Tests fail in every session, so among equals a failure with no known cause comes last."""
    severity = SEVERITIES.index(pattern.severity)
    return not pattern.resolved, severity, pattern.cause != SEMANTIC, pattern.sessions, pattern.count, pattern.last_at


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


def weeks(ctx: Context, tool: str, now: float) -> list[Week]:
    """Count the mistakes and `tool`'s calls in each week, in local time, of the year up to the last activity."""
    calls = reports.calls_per_week(ctx.db, tool, now)
    causes: dict[str, Counter[str]] = defaultdict(Counter)
    for monday, cause, count in reports.mistakes_per_week(ctx.db, now):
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
