"""The models' mistakes as JSON, and in words."""

from __future__ import annotations

from myerror.app.insight.model_stats import ModelStats, Rate
from myerror.core.model import SEMANTIC

CAVEAT = "Models get different work, so a gap between them is a hint and not a ranking."


def model_json(stats: ModelStats) -> dict[str, object]:
    return {
        "model": stats.model or None,
        "calls": stats.calls,
        **_rate_json(stats.mistakes),
        "causes": {cause: _rate_json(rate) for cause, rate in stats.by_cause.items()},
        "known_issues": [vars(issue) for issue in stats.known_issues],
    }


def _rate_json(rate: Rate) -> dict[str, object]:
    return {"mistakes": rate.count, "rate": rate.value, "interval": rate.interval}


def model_name(stats: ModelStats) -> str:
    return stats.model or "unknown model"


def cause_name(cause: str) -> str:
    return "other (semantic)" if cause == SEMANTIC else cause.replace("_", " ")


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def interval(rate: Rate) -> str:
    low, high = rate.interval
    return f"{low * 100:.1f}–{percent(high)}"
