"""Everything that the report shows, for all projects."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass

from myerror.app.context import Context
from myerror.app.insight import experiment
from myerror.app.insight.evidence_card import Card, card_for
from myerror.app.insight.model_stats import ModelStats, per_model
from myerror.app.insight.patterns import Pattern, Week, patterns, weeks
from myerror.app.opening import scratch_copy
from myerror.store import lessons, projects, reports


@dataclass(frozen=True)
class Overview:
    made_at: float
    mode: str
    projects: dict[int, str]
    mistakes: int
    active_lessons: int
    weeks: list[Week]
    patterns: list[Pattern]
    experiment: experiment.Experiment
    models: list[ModelStats]
    cards: list[Card]


def overview(store: Context, tool: str, now: float) -> Overview:
    """Gather the figures, with rates per call of `tool`. They come from a copy, so they agree and no hook waits."""
    ctx = scratch_copy(store)
    with closing(ctx.db):
        reports.add_scratch_indexes(ctx.db)
        return Overview(
            made_at=now,
            mode=ctx.settings.mode,
            projects=projects.paths(ctx.db),
            mistakes=reports.mistakes_in_all(ctx.db),
            active_lessons=reports.counters(ctx.db)["lessons_active"],
            weeks=weeks(ctx, tool, now),
            patterns=patterns(ctx, None, now),
            experiment=experiment.history(ctx, now)[-1],
            models=per_model(ctx, tool),
            cards=[card_for(ctx, lesson) for lesson in lessons.everything(ctx.db)],
        )
