from __future__ import annotations

import argparse

from myerror.app.forgetting import forget
from myerror.cli.lesson_view import lesson_json
from myerror.cli.style import bold, one_line
from myerror.cli.workspace import Output, Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    lesson = forget(here.ctx, args.id, here.now)
    return Output(lesson_json(lesson), f"Forgot {bold(lesson.label)}: {one_line(lesson.title)}")
