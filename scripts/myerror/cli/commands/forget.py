from __future__ import annotations

import argparse

from myerror.app.lifecycle.forgetting import forget
from myerror.app.lifecycle.purging import purge
from myerror.cli.style import bold, doubtful, one_line
from myerror.cli.views.change_view import change_output
from myerror.cli.views.lesson_view import lesson_json
from myerror.cli.workspace import Output, Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson")
    parser.add_argument("--purge", action="store_true", help="also erase its text for good, backups included")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    if not args.purge:
        return change_output(forget(here.ctx, args.id, here.now), "Forgot")
    purged = purge(here.ctx, args.id, here.now)
    others = [lesson.label for lesson in purged.also_in]
    lines = [f"Purged {bold(purged.lesson.label)}. Claude Code's transcripts and your exports may still hold it."]
    if others:
        lines.append(doubtful(f"Some of its words are also in {one_line(', '.join(others))}; purge those if need be."))
    return Output({**lesson_json(purged.lesson), "also_in": others}, "\n".join(lines))
