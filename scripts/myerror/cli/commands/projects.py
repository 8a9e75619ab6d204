"""`projects`: listing the known projects, and following one that moved."""

from __future__ import annotations

import argparse
import os
from collections import Counter

from myerror.app.moving import merge
from myerror.cli.terminal import count_of, doubtful, good, table
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import storable
from myerror.store import lessons, projects


def add_projects_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--merge", metavar="OLD_PATH", help="give this project everything learned at OLD_PATH")


def run_projects(args: argparse.Namespace, here: Workspace) -> Output:
    paths = projects.paths(here.ctx.db)
    if args.merge is not None:
        typed = storable(os.path.abspath(os.path.expanduser(args.merge)))
        old = typed if typed in paths.values() else os.path.realpath(typed)
        moved = merge(here.ctx, old, here.project, here.now)
        text = f"Merged {old} into {here.project}, with {count_of(moved, 'lesson')}."
        return Output({"from": old, "into": here.project, "lessons": moved}, text)
    live = Counter(lesson.project_id for lesson in lessons.everything(here.ctx.db) if lesson.live)
    data = [
        {"path": path, "lessons": live[number], "exists": os.path.isdir(path), "current": path == here.project}
        for number, path in paths.items()
    ]
    if not data:
        return Output(data, "No projects yet. One appears when Claude Code works in it, or after `my-error scan`.")
    rows = [
        (each["path"], each["lessons"], good("here") if each["current"] else "" if each["exists"] else doubtful("gone"))
        for each in data
    ]
    text = table(rows, ("project", "lessons", ""))
    if not all(each["exists"] for each in data):
        text += "\n\nIf one has moved, run `my-error projects --merge OLD_PATH` in its new place."
    return Output(data, text)
