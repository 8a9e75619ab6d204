from __future__ import annotations

import argparse
from datetime import datetime

from myerror.app.lifecycle.decisions import conflicts_in
from myerror.cli.style import count_of, date_and_time, dim, doubtful
from myerror.cli.views.lesson_view import lesson_json, lesson_table
from myerror.cli.workspace import Output, Workspace
from myerror.core.dates import end_of
from myerror.core.model import Lesson
from myerror.store import ledger, lessons, projects

_NONE = "No lessons here yet. `my-error scan` learns from past sessions, and `my-error learn` records one."
_ELSEWHERE = "No lessons in this project. `my-error lessons --all` shows those of your other projects."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="every project's lessons")
    parser.add_argument("--at", metavar="DATE", help="as they were then: 2026-03-14, 'Mar 14 9:30', '3 days ago'")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    if args.at is not None:
        return _as_they_were(args, here)
    found = lessons.everything(here.ctx.db) if args.all else lessons.visible_in(here.ctx.db, here.project_id)
    text = _table(found, args, here) if found else _ELSEWHERE if lessons.everything(here.ctx.db) else _NONE
    if flagged := conflicts_in(here.ctx, here.project_id):
        text += "\n" + doubtful(f"{count_of(len(flagged), 'conflict')}; `my-error conflicts` shows which disagree.")
    return Output([lesson_json(lesson) for lesson in found], text)


def _table(found: list[Lesson], args: argparse.Namespace, here: Workspace) -> str:
    return lesson_table(found, places=projects.paths(here.ctx.db) if args.all else None)


def _as_they_were(args: argparse.Namespace, here: Workspace) -> Output:
    end = end_of(args.at, datetime.fromtimestamp(here.now)).timestamp()
    found = ledger.lessons_before(here.ctx.db, None if args.all else here.project_id, end)
    when = date_and_time(end - 0.001)
    text = f"There were no lessons here at {when}. `my-error history` shows when each was learned."
    if found:
        text = f"{dim(f'As of {when}')}\n{_table(found, args, here)}"
    return Output([lesson_json(lesson) for lesson in found], text)
