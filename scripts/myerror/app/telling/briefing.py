"""The lessons worth knowing before the first call."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.confidence import for_ranking
from myerror.core.lesson import CONFIDENCE, EVERYWHERE, GATES, IMPORTED, REVIEWED, Lesson
from myerror.core.severity import QUIET_PERIOD, SEVERITIES, Assessment
from myerror.core.times import DAY
from myerror.store import candidates, lessons

_STALE_AFTER = 90 * DAY
_SHORTLIST = 12


def ranked(ctx: Context, project_id: int, now: float) -> list[Lesson]:
    """Recurring patterns first, the gravest at the top; then what was learned here; then the most trusted."""
    found: dict[int, Lesson] = {}
    severity: dict[int, int] = {}
    for lesson in lessons.answering_mistakes_since(ctx.db, project_id, now - QUIET_PERIOD):
        pattern = Assessment(candidates.occurrences(ctx.db, project_id, lesson.signature), now)
        severity[lesson.id] = SEVERITIES.index(pattern.severity)
        if severity[lesson.id]:
            found[lesson.id] = lesson
    for audience in (project_id, EVERYWHERE):
        for source in (*GATES, REVIEWED, IMPORTED):
            least = 0.0 if source in GATES else CONFIDENCE["high"]
            for lesson in lessons.most_trusted(ctx.db, audience, source, least, now - _STALE_AFTER, _SHORTLIST):
                found[lesson.id] = lesson

    def rank(lesson: Lesson) -> tuple[float, ...]:
        trust = for_ranking(lesson.confidence, lesson.matched_at, now)
        return severity.get(lesson.id, 0), lesson.audience == project_id, trust, lesson.matched_at, lesson.id

    return sorted(found.values(), key=rank, reverse=True)
