from __future__ import annotations

import argparse

from myerror.app.lifecycle.decisions import dismiss
from myerror.cli.style import bold
from myerror.cli.workspace import Output, Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the candidate")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    candidate = dismiss(here.ctx, args.id)
    text = f"Dismissed {bold(candidate.label)}. It will not come up for review again."
    return Output({"id": candidate.label, "state": candidate.state}, text)
