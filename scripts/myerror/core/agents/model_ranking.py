"""Which model does best at a kind of task, and whether the evidence is enough to say."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot

from myerror.core.odds import wilson_interval

FEWEST_TASKS = 10


@dataclass(frozen=True)
class ModelRecord:
    model: str
    tasks: int
    failures: int

    @property
    def success_rate(self) -> float:
        return 1 - self.failures / self.tasks

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson, 95%."""
        return wilson_interval(self.tasks - self.failures, self.tasks)


@dataclass(frozen=True)
class Ranking:
    best: str | None  # None while the evidence is too little
    reason: str
    models: tuple[ModelRecord, ...]  # by the low end of their intervals, so that one lucky task does not lead


def rank(records: Iterable[ModelRecord]) -> Ranking:
    models = tuple(sorted(records, key=lambda each: (-each.interval[0], each.model)))
    tried = sorted((each for each in models if each.tasks >= FEWEST_TASKS), key=lambda each: -each.success_rate)
    if len(tried) < 2:
        return Ranking(None, f"Too little evidence: two models need {FEWEST_TASKS} tasks each.", models)
    leader, *others = tried
    if close := [other for other in others if not _beats(leader, other)]:
        rivals = " or ".join(map(_summary, close))
        return Ranking(None, f"Too little evidence to tell {_summary(leader)} from {rivals}.", models)
    reason = f"{_summary(leader)} is ahead of {' and '.join(map(_summary, others))}."
    if untried := [each.model for each in models if each.tasks < FEWEST_TASKS]:
        reason += f" Too few tasks to judge: {', '.join(untried)}."
    return Ranking(leader.model, reason, models)


def _beats(leader: ModelRecord, other: ModelRecord) -> bool:
    """Whether Newcombe's 95% interval for the difference lies above zero."""
    doubt = hypot(leader.success_rate - leader.interval[0], other.interval[1] - other.success_rate)
    return leader.success_rate - other.success_rate > doubt


def _summary(record: ModelRecord) -> str:
    return f"{record.model} ({record.success_rate:.0%} of {record.tasks:,})"
