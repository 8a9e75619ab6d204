"""The deterministic mistakes that came back, with what fixed each and how its guard did."""

from __future__ import annotations

from dataclasses import dataclass

from myerror.app.context import Context
from myerror.core.model import EVERYWHERE, Lesson
from myerror.store import candidates, evidence, lessons, projects


@dataclass(frozen=True)
class Recurring:
    name: str
    project: str
    count: int
    sessions: int
    lesson: Lesson | None
    hits: int
    false_alarms: int


def top_recurring(ctx: Context) -> list[Recurring]:
    """Those with a known fix first, then by how often they happened."""
    paths, fired = projects.paths(ctx.db), evidence.firing_counts(ctx.db)
    answers: dict[str, list[Lesson]] = {}
    for lesson in lessons.everything(ctx.db):
        answers.setdefault(lesson.signature, []).append(lesson)
    found = []
    for project_id, signature, count, sessions in candidates.repeated_deterministic(ctx.db):
        own = [lesson for lesson in answers.get(signature, []) if lesson.audience in (project_id, EVERYWHERE)]
        best = max(own, key=lambda lesson: (lesson.live, lesson.precedence), default=None)
        hits, false_alarms = (
            sum(fired.get((project_id, lesson.id, outcome), 0) for lesson in own)
            for outcome in ("confirmed", "refuted")
        )
        found.append(Recurring(signature, paths[project_id], count, sessions, best, hits, false_alarms))
    return sorted(found, key=lambda each: (not (each.lesson and each.lesson.live), -each.count, each.name))
