"""The experiment as JSON, and as text."""

from __future__ import annotations

from myerror.app.insight.experiment import Experiment
from myerror.cli.style import bold, table
from myerror.cli.views.lesson_view import timestamp
from myerror.core import statistics


def advice(gate: str, result: str) -> str:
    return {
        statistics.PROMOTE: "Its guards have earned the right to deny: my-error mode --set ENFORCE",
        statistics.REMOVE: f"Its guards do not predict your mistakes: my-error config {gate}_gate off",
        statistics.EXTEND: "Too little evidence so far. It is judged again every 30 days: my-error mode --set SHADOW",
        statistics.INSTRUMENT_INSUFFICIENT: "Most firings could not be scored. Check the hooks: my-error doctor",
    }.get(result, "")


def experiment_json(experiment: Experiment) -> dict[str, object]:
    gates = {
        gate: {
            **result.counts._asdict(),
            **result.standing._asdict(),
            "after_delivery": result.after_delivery._asdict(),
            "advice": advice(gate, result.standing.verdict),
        }
        for gate, result in experiment.gates.items()
    }
    return {"day": experiment.day, "started_at": timestamp(experiment.started_at), **gates}


def experiment_text(experiment: Experiment) -> str:
    if experiment.started_at is None:
        return f"{bold('Experiment')}: not started. Its 30 days begin at the first hook."
    first_verdict = f" of {statistics.PERIOD_DAYS}" if experiment.day < statistics.PERIOD_DAYS else ""
    rows = [
        (gate, *result.counts, sum(result.after_delivery), result.standing.verdict)
        for gate, result in experiment.gates.items()
    ]
    lines = [
        f"{bold('Experiment')}: day {experiment.day}{first_verdict}",
        table(rows, ("gate", *statistics.Tally._fields, "of those, after delivery", "verdict"), "  "),
    ]
    for gate, result in experiment.gates.items():
        if text := advice(gate, result.standing.verdict):
            lines.append(f"  {gate}, judged on day {result.standing.judged_on_day}. {text}")
    unproven = [gate for gate, result in experiment.gates.items() if result.standing.verdict != statistics.PROMOTE]
    if 0 < len(unproven) < len(experiment.gates):
        lines.append(
            f"  One mode covers both gates. To enforce only the promoted one: my-error config {unproven[0]}_gate off"
        )
    return "\n".join(lines)
