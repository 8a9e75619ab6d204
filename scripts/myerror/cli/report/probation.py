"""The experiment's progress toward each gate's verdict."""

from __future__ import annotations

from myerror.app.insight.experiment import Experiment, GateResult
from myerror.cli.report.markup import Html, badge, empty, section, share, tag
from myerror.cli.style import date
from myerror.cli.views.experiment_view import advice
from myerror.core import statistics
from myerror.core.model import CONVENTION, ONE_TOKEN
from myerror.core.times import DAY

_LEAD = "Automatic guards are on probation: do the calls that they flag really fail? Scans and denials do not count."
_TITLES = {ONE_TOKEN: "One-token gate", CONVENTION: "Convention gate"}
_TONES = {statistics.PROMOTE: "good", statistics.REMOVE: "bad", statistics.RUNNING: "plain"}
_FINAL = (statistics.PROMOTE, statistics.REMOVE)


def experiment_section(experiment: Experiment) -> Html:
    if experiment.started_at is None:
        body = empty(f"Not started. Its {statistics.PERIOD_DAYS} days begin with your next Claude Code session.")
    else:
        gates = (_gate(gate, result) for gate, result in experiment.gates.items())
        body = tag("div.card", _clock(experiment, experiment.started_at), tag("div.gates", *gates))
    return section("experiment", "The experiment", _LEAD, body)


def _clock(experiment: Experiment, started_at: float) -> Html:
    day, due = experiment.day, (experiment.day // statistics.PERIOD_DAYS + 1) * statistics.PERIOD_DAYS
    if all(result.standing.verdict in _FINAL for result in experiment.gates.values()):
        heading, note, due = f"Day {day}", "Both verdicts stand.", day
    else:
        heading, note = f"Day {day} of {due}", f"The next verdict is due on {date(started_at + due * DAY)}."
    bar = tag("span.track", tag("i.deterministic", style=f"width:{share(day, due)}"))
    return tag("div.clock", tag("p", tag("strong", heading), " ", tag("span.note", note)), bar)


def _gate(gate: str, result: GateResult) -> Html:
    counts, word = result.counts._asdict(), result.standing.verdict
    parts = (tag(f"i.{name}", style=f"width:{share(number, sum(result.counts))}") for name, number in counts.items())
    return tag(
        "div",
        tag("h3", _TITLES[gate], " ", badge(word, _TONES.get(word, "doubtful"))),
        tag("span.track", *parts),
        tag("p.legend", *(tag("span", tag(f"i.{name}"), f"{number:,} {name}") for name, number in counts.items())),
        tag("p.note", _outlook(gate, result)),
    )


def _outlook(gate: str, result: GateResult) -> str:
    if result.standing.verdict != statistics.RUNNING:
        return f"Judged on day {result.standing.judged_on_day}. {advice(gate, result.standing.verdict)}"
    if not any(result.counts):
        return "No firing has been scored yet."
    return f"On these counts the verdict would be {statistics.judge(gate, result.counts)}."
