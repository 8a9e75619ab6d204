from __future__ import annotations

import argparse

from myerror.app.lifecycle.decisions import restore
from myerror.cli.views.change_view import change_output
from myerror.cli.workspace import Output, Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a lesson that was retired, quarantined or forgotten")
    parser.add_argument("--active", action="store_true", help="skip the trial, and deliver it from now on")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    return change_output(restore(here.ctx, args.id, here.now, activate=args.active), "Restored")
