from __future__ import annotations

import argparse

from myerror.app.insight import experiment
from myerror.cli.style import date, dim
from myerror.cli.views.experiment_view import experiment_json, experiment_text
from myerror.cli.workspace import Output, Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--restart", action="store_true", help="start 30 new days; the old experiment stays on record")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    if args.restart:
        experiment.restart(here.ctx_for_adding(), here.now)
    *earlier, current = experiment.history(here.ctx, here.now)
    lines = [experiment_text(current)]
    for each in earlier:
        verdicts = ", ".join(f"{gate} {result.standing.verdict}" for gate, result in each.gates.items())
        lines.append(dim(f"Earlier: from {date(each.started_at or 0)}, ended on day {each.day} at {verdicts}"))
    return Output({**experiment_json(current), "earlier": list(map(experiment_json, earlier))}, "\n".join(lines))
