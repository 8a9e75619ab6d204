"""How often each model's calls fail, and why."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from myerror.app.context import Context
from myerror.core.statistics import wilson_interval
from myerror.store import reports

KNOWN_ISSUE_FROM = 3


@dataclass(frozen=True)
class Rate:
    count: int
    calls: int

    @property
    def value(self) -> float:
        return self.count / self.calls

    @property
    def interval(self) -> tuple[float, float]:
        """The rate's 95% Wilson interval."""
        return wilson_interval(self.count, self.calls)


@dataclass(frozen=True)
class KnownIssue:
    cause: str
    count: int
    example: str  # the name of its most frequent pattern


@dataclass(frozen=True)
class ModelStats:
    model: str  # empty if the calls did not name one
    calls: int
    mistakes: Rate
    by_cause: dict[str, Rate]  # the most frequent first
    known_issues: list[KnownIssue]


def plain_name(model: str) -> str:
    """The client adds a suffix such as `[1m]` for a larger context window, and the model is the same."""
    return re.sub(r"(?i)(?<=.)\[\d+[km]\]$", "", model or "")


def per_model(ctx: Context, task: str | None = None, project_id: int | None = None) -> list[ModelStats]:
    """Return each model's figures, the busiest first. None stands for every task, or every project."""
    calls: Counter[str] = Counter()
    for name, count in reports.calls_by_model(ctx.db, task, project_id).items():
        calls[plain_name(name)] += count
    causes: dict[str, Counter[str]] = defaultdict(Counter)
    examples: dict[tuple[str, str], str] = {}
    for name, cause, signature, count in reports.failures_by_model(ctx.db, task, project_id):
        model = plain_name(name)
        causes[model][cause] += count
        examples.setdefault((model, cause), signature)
    found = []
    for model in {*calls, *causes}:
        counts, mistakes = causes[model].most_common(), sum(causes[model].values())
        total = max(calls.get(model, 0), mistakes)  # a failure was a call, even if only the failure was reported
        by_cause = {cause: Rate(count, total) for cause, count in counts}
        issues = [KnownIssue(cause, n, examples[model, cause]) for cause, n in counts if n >= KNOWN_ISSUE_FROM]
        found.append(ModelStats(model, total, Rate(mistakes, total), by_cause, issues))
    return sorted(found, key=lambda stats: (-stats.calls, stats.model))
