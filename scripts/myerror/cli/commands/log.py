from __future__ import annotations

import argparse
import os

from myerror.app.insight.patterns import patterns
from myerror.app.learning.corrections import Entry, log
from myerror.cli.style import bold, count_of, one_line
from myerror.cli.views.pattern_view import pattern_json, styled_standing
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import storable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pattern", metavar="NAME", required=True, help="a short name; use it again when it recurs")
    parser.add_argument("--context", metavar="TEXT", required=True, help="what happened this time")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    entry, session = Entry(args.pattern, args.context), storable(os.environ.get("CLAUDE_CODE_SESSION_ID"))
    project = here.project
    candidate = log(here.ctx_for_adding(), entry, project, session, here.now)
    pattern = next(each for each in patterns(here.ctx, here.project_id, here.now) if each.name == candidate.signature)
    tally = f"{count_of(pattern.count, 'time')} in {count_of(pattern.sessions, 'session')}"
    if pattern.lesson:
        next_step = f"{pattern.lesson.label} answers it: {one_line(pattern.lesson.title)}"
    else:
        next_step = f"Claude hears of it only through a lesson: /my-error:learn records one for {candidate.label}."
    text = f"Logged {bold(one_line(pattern.name))}: {tally}, {styled_standing(pattern)}.\n{next_step}"
    return Output(pattern_json(pattern), text)
