from __future__ import annotations

import argparse

from myerror.app.lifecycle.decisions import forget
from myerror.app.lifecycle.purging import purge, purge_candidate
from myerror.cli.commands import ignore
from myerror.cli.style import bold, doubtful, one_line
from myerror.cli.views.change_view import change_output
from myerror.cli.views.lesson_view import lesson_json
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import candidate_label, candidate_number, names_a_candidate
from myerror.core.model import Lesson


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the lesson, or a candidate such as CAND-7")
    parser.add_argument("--purge", action="store_true", help="also erase its text for good, backups included")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    if names_a_candidate(args.id):
        return _forget_candidate(args, here)
    if not args.purge:
        return change_output(forget(here.ctx, args.id, here.now), "Forgot")
    purged = purge(here.ctx, args.id, here.now)
    return _purged(purged.lesson.label, lesson_json(purged.lesson), purged.also_in)


def _forget_candidate(args: argparse.Namespace, here: Workspace) -> Output:
    label = candidate_label(candidate_number(args.id))
    if args.purge:
        return _purged(label, {"id": label, "purged": True}, purge_candidate(here.ctx, args.id, here.now))
    dismissed = ignore.run(args, here)
    return Output(dismissed.data, f"{dismissed.text} Add --purge to erase its text.")


def _purged(label: str, data: dict[str, object], also_in: list[Lesson]) -> Output:
    others = [lesson.label for lesson in also_in]
    lines = [f"Purged {bold(label)}. Claude Code's transcripts and your exports may still hold it."]
    if others:
        lines.append(doubtful(f"Some of its words are also in {one_line(', '.join(others))}; purge those if need be."))
    return Output({**data, "also_in": others}, "\n".join(lines))
