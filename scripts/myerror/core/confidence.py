"""How far a lesson is trusted."""

from __future__ import annotations

from myerror.core.times import MONTH

STEP = 0.1
LOWEST = 0.1
DECAY_PER_MONTH = 0.05
DECAY_FLOOR = 0.3


def after_outcome(confidence: float, *, helped: bool) -> float:
    return round(min(1.0, max(LOWEST, confidence + (STEP if helped else -STEP))), 2)


def for_ranking(confidence: float, last_used_at: float, now: float) -> float:
    """Disuse lowers a lesson's place in the queue, and nothing else."""
    unused_months = max(0, int((now - last_used_at) // MONTH))
    return max(min(confidence, DECAY_FLOOR), round(confidence - DECAY_PER_MONTH * unused_months, 2))
