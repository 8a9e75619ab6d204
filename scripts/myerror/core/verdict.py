"""Whether a gate's guards have earned the right to deny."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from myerror.core.lesson import CONVENTION
from myerror.core.times import DAY

PERIOD_DAYS = 30

RUNNING = "RUNNING"
INSTRUMENT_INSUFFICIENT = "INSTRUMENT_INSUFFICIENT"
EXTEND = "EXTEND"
REMOVE = "REMOVE"
PROMOTE = "PROMOTE"


class Tally(NamedTuple):
    confirmed: int
    refuted: int
    unverified: int


class Standing(NamedTuple):
    verdict: str
    judged_on_day: int | None


def tally(outcomes: Sequence[str]) -> Tally:
    return Tally(*(outcomes.count(name) for name in Tally._fields))


def judge(gate: str, counts: Tally) -> str:
    confirmed, refuted, unverified = counts
    if unverified > 2 * (confirmed + refuted):
        return INSTRUMENT_INSUFFICIENT
    if refuted > confirmed:
        return REMOVE
    if confirmed >= 3 and refuted == 0:
        return PROMOTE
    # The convention gate fires more often, so one refutation does not bar it.
    if gate == CONVENTION and confirmed >= 10 and confirmed >= 9 * refuted:
        return PROMOTE
    return EXTEND


def day_of(started_at: float, now: float) -> int:
    return max(0, int((now - started_at) // DAY))


def standing(gate: str, settled: Sequence[tuple[float, str]], started_at: float, now: float) -> Standing:
    """Judge every 30 days on the (time, outcome) pairs so far, until a verdict stands."""
    result = Standing(RUNNING, None)
    for day in range(PERIOD_DAYS, day_of(started_at, now) + 1, PERIOD_DAYS):
        so_far = [outcome for at, outcome in settled if at <= started_at + day * DAY]
        result = Standing(judge(gate, tally(so_far)), day)
        if result.verdict in (PROMOTE, REMOVE):
            break
    return result
