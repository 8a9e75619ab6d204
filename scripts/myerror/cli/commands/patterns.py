"""`patterns`, `log` and `models`: which mistakes recur, and which model makes them."""

from __future__ import annotations

import argparse
import os

from myerror.app.insight.model_stats import KNOWN_ISSUE_FROM, ModelStats, Rate, per_model
from myerror.app.insight.patterns import patterns
from myerror.app.learning.corrections import Entry, log
from myerror.cli.terminal import bold, count_of, dim, doubtful, one_line, table
from myerror.cli.views import (
    MODELS_CAVEAT,
    cause_name,
    interval,
    model_name,
    pattern_json,
    pattern_table,
    percent,
    styled_standing,
)
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError, storable
from myerror.core.model import SHELL_TOOL
from myerror.core.sanitize import sanitize

_MOST_SHOWN = 30
_NEXT = "`my-error why ERR-…` shows a lesson. A CAND-… has none yet: /my-error:learn records one."
_HOW_TO_ADD = "`my-error scan` finds those of past sessions, and `my-error log` records one by hand."

_NO_CALLS = "No Bash calls are on record yet. Work as usual, or run `my-error scan` to read your past sessions."
_MODELS_KEY = (
    f"Rates are per Bash call, with 95% intervals. A known issue is one cause seen {KNOWN_ISSUE_FROM} times or more."
)


def add_patterns_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="show every project's patterns, not just this one's")
    limit_help = f"how many rows to show (default {_MOST_SHOWN}; 0 shows all, as --json always does)"
    parser.add_argument("--limit", metavar="N", type=int, default=_MOST_SHOWN, help=limit_help)


def run_patterns(args: argparse.Namespace, here: Workspace) -> Output:
    if args.limit < 0:
        raise InputError(f"--limit must be 0 or more, not {args.limit}")
    found = patterns(here.ctx, None if args.all else here.project_id, here.now)
    if not found:
        where = "yet." if args.all else "in this project yet; --all shows every project's."
        return Output([], f"No patterns {where}\n{_HOW_TO_ADD}")
    shown = found[: args.limit or None]
    lines = [pattern_table(shown, with_project=args.all)]
    if len(shown) < len(found):
        lines.append(dim(f"… and {len(found) - len(shown):,} more; --limit 0 shows them."))
    return Output(list(map(pattern_json, found)), "\n".join([*lines, "", _NEXT]))


def add_log_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pattern", metavar="NAME", required=True, help="a short name; use it again when it recurs")
    parser.add_argument("--context", metavar="TEXT", required=True, help="what happened this time")


def run_log(args: argparse.Namespace, here: Workspace) -> Output:
    entry, session = Entry(args.pattern, args.context), storable(os.environ.get("CLAUDE_CODE_SESSION_ID"))
    project = here.project
    candidate = log(here.ctx_for_adding(), entry, project, session, here.now)
    pattern = next(each for each in patterns(here.ctx, here.project_id, here.now) if each.name == candidate.signature)
    tally = f"{count_of(pattern.count, 'time')} in {count_of(pattern.sessions, 'session')}"
    if pattern.lesson:
        next_step = f"{pattern.lesson.label} answers it: {one_line(pattern.lesson.title)}"
    else:
        next_step = f"Claude hears of it only through a lesson: /my-error:learn records one for {candidate.label}."
    text = f"Logged {bold(one_line(pattern.name))}: {tally}, {styled_standing(pattern)}.\n{next_step}"
    return Output(pattern_json(pattern), text)


def add_models_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--here", action="store_true", help="count only this project, not all of them")


def run_models(args: argparse.Namespace, here: Workspace) -> Output:
    # Hooks do not see every Edit or Write that succeeds, so only shell calls give a true rate.
    models = per_model(here.ctx, SHELL_TOOL, here.project_id if args.here else None)
    notes = dim(f"{_MODELS_KEY}\n{MODELS_CAVEAT}" if len(models) > 1 else _MODELS_KEY)
    return Output(
        list(map(_model_json, models)), "\n\n".join([*map(_model_text, models), notes]) if models else _NO_CALLS
    )


def _model_text(stats: ModelStats) -> str:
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


def _model_json(stats: ModelStats) -> dict[str, object]:
    return {
        "model": stats.model or None,
        "calls": stats.calls,
        **_rate_json(stats.mistakes),
        "causes": {cause: _rate_json(rate) for cause, rate in stats.by_cause.items()},
        "known_issues": [vars(issue) for issue in stats.known_issues],
    }


def _rate_json(rate: Rate) -> dict[str, object]:
    return {"mistakes": rate.count, "rate": rate.value, "interval": rate.interval}
