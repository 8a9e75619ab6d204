from __future__ import annotations

import argparse

from myerror.app.insight.model_stats import KNOWN_ISSUE_FROM, RATED_TOOL, ModelStats, per_model
from myerror.cli.style import bold, count_of, dim, doubtful, one_line, table
from myerror.cli.views.model_view import CAVEAT, cause_name, interval, model_json, model_name, percent
from myerror.cli.workspace import Output, Workspace
from myerror.core.sanitize import sanitize

_NOTHING = "No Bash calls are on record yet. Work as usual, or run `my-error scan` to read your past sessions."
_KEY = f"Rates are per Bash call, with 95% intervals. A known issue is one cause seen {KNOWN_ISSUE_FROM} times or more."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--here", action="store_true", help="count only this project, not all of them")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    models = per_model(here.ctx, RATED_TOOL, here.project_id if args.here else None)
    notes = dim(f"{_KEY}\n{CAVEAT}" if len(models) > 1 else _KEY)
    return Output(list(map(model_json, models)), "\n\n".join([*map(_section, models), notes]) if models else _NOTHING)


def _section(stats: ModelStats) -> str:
    total = stats.mistakes
    heading = (
        f"{bold(one_line(model_name(stats)))}: {count_of(total.count, 'mistake')} in {count_of(stats.calls, 'call')}, "
        f"{percent(total.value)} ({interval(total)})"
    )
    notes = {
        issue.cause: doubtful("known issue")
        + (f", such as {one_line(sanitize(issue.example), 50)}" if issue.example else "")
        for issue in stats.known_issues
    }
    rows = [
        (cause_name(cause), rate.count, f"{percent(rate.value):>6}", dim(interval(rate)), notes.get(cause, ""))
        for cause, rate in stats.by_cause.items()
    ]
    return f"{heading}\n{table(rows, indent='  ')}".rstrip()
