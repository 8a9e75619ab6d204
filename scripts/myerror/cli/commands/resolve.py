from __future__ import annotations

import argparse

from myerror.app.lifecycle.decisions import resolve
from myerror.cli.views.change_view import change_output
from myerror.cli.workspace import Output, Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson to keep; those that disagree with it are retired")
    parser.add_argument("--observation", metavar="TEXT", required=True, help="what changed, or what showed it right")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    return change_output(resolve(here.ctx, args.id, args.observation, here.project_id, here.now), "Kept")
