from __future__ import annotations

import argparse

from myerror.app.lifecycle import decisions
from myerror.cli.views.change_view import change_output
from myerror.cli.views.lesson_view import claude_session
from myerror.cli.workspace import Output, Workspace
from myerror.store.evidence import HARMED, HELPED, WRONG

_KINDS = {
    HELPED: "its fix was used, and worked",
    HARMED: "following it made things worse",
    WRONG: "stop it now; a revision gives its place back to its predecessor",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson")
    choice = parser.add_mutually_exclusive_group(required=True)
    for kind, meaning in _KINDS.items():
        choice.add_argument(f"--{kind}", dest="kind", action="store_const", const=kind, help=meaning)
    parser.add_argument("--note", metavar="TEXT", default="", help="what happened, for the record")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    change = decisions.give_feedback(here.ctx, args.id, args.kind, here.now, session=claude_session(), remark=args.note)
    return change_output(change, "Stopped" if args.kind == WRONG else "Noted for")
