"""`projects`: listing the known projects, merging some into one, and erasing one."""

from __future__ import annotations

import argparse
import os
from collections import Counter

from myerror.app import project_changes
from myerror.app.workplace import locate
from myerror.cli.terminal import count_of, doubtful, good, table
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.store import lessons, projects


def add_projects_arguments(parser: argparse.ArgumentParser) -> None:
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--merge",
        metavar="OLD_PATH",
        nargs="+",
        action="extend",
        help="give this project everything learned at these paths; quote a glob",
    )
    change.add_argument("--purge", metavar="PATH", help="erase everything stored for the project at PATH")
    parser.add_argument("--into", metavar="PATH", help="with --merge: the project that takes them, if not this one")


def run_projects(args: argparse.Namespace, here: Workspace) -> Output:
    if args.merge:
        return _merge(args.merge, args.into, here)
    if args.into is not None:
        raise InputError("--into needs --merge")
    return _list(here) if args.purge is None else _purge(args.purge, here)


def _merge(typed: list[str], into: str | None, here: Workspace) -> Output:
    if into is not None and not os.path.isdir(os.path.expanduser(into)):
        raise InputError(f"--into needs a directory, and {into} is not one")
    project = here.project if into is None else locate(os.path.expanduser(into))[0]
    merged = project_changes.merge(here.ctx, typed, project, here.now)
    if merged.paths:
        what = merged.paths[0] if len(merged.paths) == 1 else count_of(len(merged.paths), "project")
        lines = [f"Merged {what} into {project}, with {count_of(merged.lessons, 'lesson')}."]
    else:
        lines = [f"Nothing to merge into {project}." if merged.passed_over else f"Already part of {project}."]
    lines += [f"Left {path} alone, as it is another repository. Name it to merge it." for path in merged.passed_over]
    data = {
        "from": merged.paths[0] if merged.paths else None,
        "merged": merged.paths,
        "into": project,
        "lessons": merged.lessons,
    }
    return Output(data, "\n".join(lines))


def _purge(typed: str, here: Workspace) -> Output:
    purged = project_changes.purge(here.ctx, typed, here.now)
    kept = [lesson.label for lesson in purged.kept]
    text = f"Erased {purged.path}, with {count_of(purged.lessons, 'lesson')}. `scan` will not read its past again."
    if purged.elsewhere:
        text += f"\nThe same project was also at: {', '.join(purged.elsewhere)}"
    if kept:
        text += f"\nGlobal lessons that were learned there stay: {', '.join(kept)}. `forget ID --purge` erases one."
    return Output({"purged": purged.path, "lessons": purged.lessons, "kept": kept}, text)


def _list(here: Workspace) -> Output:
    db, current = here.ctx.db, here.project_id
    live = Counter(lesson.project_id for lesson in lessons.everything(db) if lesson.live)
    sessions = projects.session_counts(db)
    data = [
        {
            "path": path,
            "lessons": live[number],
            "sessions": sessions.get(number, 0),
            "exists": not project_changes.is_gone(here.ctx, number),
            "current": number == current,
        }
        for number, path in projects.paths(db).items()
    ]
    if not data:
        return Output(data, "No projects yet. One appears when Claude Code works in it, or after `my-error scan`.")
    rows = [
        (
            *(each[key] for key in ("path", "lessons", "sessions")),
            good("here") if each["current"] else "" if each["exists"] else doubtful("gone"),
        )
        for each in data
    ]
    text = table(rows, ("project", "lessons", "sessions", ""))
    if not all(each["exists"] for each in data):
        text += "\n\nIf one that is gone lives on elsewhere, run `my-error projects --merge OLD_PATH` there."
    return Output(data, text)
