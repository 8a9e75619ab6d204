from __future__ import annotations

import argparse

from myerror.app.lifecycle.decisions import retire
from myerror.cli.views.change_view import change_output
from myerror.cli.workspace import Output, Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson")
    parser.add_argument("--note", metavar="TEXT", default="", help="why, for the record")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    return change_output(retire(here.ctx, args.id, here.now, args.note), "Retired")
