"""Where each gate stands in its probation."""

from __future__ import annotations

from dataclasses import dataclass

from myerror.app.context import Context
from myerror.app.upkeep import back_up
from myerror.core import statistics
from myerror.core.model import GATES
from myerror.core.statistics import FiringCounts, Standing
from myerror.core.times import DAY, MONTH
from myerror.store import db as database
from myerror.store import evidence, marks

_LONGEST_REAL_PAUSE = 12 * MONTH


@dataclass(frozen=True)
class GateResult:
    counts: FiringCounts
    after_delivery: FiringCounts  # the part of `counts` in which Claude had already been told the lesson
    standing: Standing


@dataclass(frozen=True)
class Experiment:
    started_at: float | None  # None until the first hook
    day: int
    gates: dict[str, GateResult]


def history(ctx: Context, now: float) -> list[Experiment]:
    """Return every experiment, the oldest first. The last one is running."""
    starts = evidence.experiment_starts(ctx.db)
    if not starts:
        return [Experiment(None, 0, {gate: _result(gate, [], now, now) for gate in GATES})]
    starts[0] = _first_start(ctx, starts[0], now)
    return [_experiment(ctx, start, end) for start, end in zip(starts, [*starts[1:], now])]


def restart(ctx: Context, now: float) -> None:
    with database.writing(ctx.db):
        evidence.start_experiment(ctx.db, now)
    back_up(ctx)


def _first_start(ctx: Context, recorded: float, now: float) -> float:
    """Return when the first experiment began. The next days of use may overrule the first hook's clock."""
    readings = marks.first_days(ctx.db, 5)
    if len(readings) < 2 or abs(readings[0] - recorded) >= DAY:
        return recorded
    readings.append(now)
    in_use = evidence.any_natural_firing(ctx.db, recorded, recorded + DAY)
    if _is_followed(recorded, readings[1:3], _LONGEST_REAL_PAUSE if in_use else MONTH):
        return recorded
    followed = [at for n, at in enumerate(readings[1:3], 1) if _is_followed(at, readings[n + 1 : n + 3], MONTH)]
    return followed[0] if followed else readings[1]


def _is_followed(reading: float, later: list[float], within: float) -> bool:
    return any(0 <= each - reading <= within for each in later)


def _experiment(ctx: Context, start: float, end: float) -> Experiment:
    gates = {gate: _result(gate, evidence.settled_in_shadow(ctx.db, gate, start, end), start, end) for gate in GATES}
    return Experiment(start, statistics.day_of(start, end), gates)


def _result(gate: str, settled: list[tuple[float, str, bool]], start: float, end: float) -> GateResult:
    return GateResult(
        statistics.count_firings([outcome for _, outcome, _ in settled]),
        statistics.count_firings([outcome for _, outcome, delivered in settled if delivered]),
        statistics.standing(gate, [(at, outcome) for at, outcome, _ in settled], start, end),
    )
