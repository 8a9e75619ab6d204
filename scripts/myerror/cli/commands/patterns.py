from __future__ import annotations

import argparse

from myerror.app.insight.patterns import patterns
from myerror.cli.style import dim
from myerror.cli.views.pattern_view import pattern_json, pattern_table
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError

_MOST_SHOWN = 30
_NEXT = "`my-error why ERR-…` shows a lesson. A CAND-… has none yet: /my-error:learn records one."
_HOW_TO_ADD = "`my-error scan` finds those of past sessions, and `my-error log` records one by hand."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="show every project's patterns, not just this one's")
    limit_help = f"how many rows to show (default {_MOST_SHOWN}; 0 shows all, as --json always does)"
    parser.add_argument("--limit", metavar="N", type=int, default=_MOST_SHOWN, help=limit_help)


def run(args: argparse.Namespace, here: Workspace) -> Output:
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
