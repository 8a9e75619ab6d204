from __future__ import annotations

import argparse

from myerror.cli.lesson_view import lesson_json, lesson_table
from myerror.cli.workspace import Output, Workspace
from myerror.store import lessons

_NONE = "No lessons here yet. `my-error scan` learns from past sessions, and `my-error learn` records one."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="every project's lessons")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    found = lessons.everything(here.ctx.db) if args.all else lessons.visible_in(here.ctx.db, here.project_id)
    return Output([lesson_json(lesson) for lesson in found], lesson_table(found) if found else _NONE)
