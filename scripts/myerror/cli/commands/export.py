from __future__ import annotations

import argparse
import json
import os
import sys

from myerror.app.sharing.exporting import Export, RulesFile
from myerror.cli import sharing_files, terminal
from myerror.cli.style import count_of
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.model import GRADUATED, Lesson
from myerror.core.sharing import capsule
from myerror.core.sharing.trimming import HomePaths

_NOTHING = "No lessons are in use here yet. `my-error learn` records one."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", metavar="ID", nargs="*", help="only these lessons (default: all in use; for --rules, the graduated)"
    )
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--team", action="store_true", help="update .claude/my-error.json, keeping others' lessons")
    target.add_argument("--rules", metavar="FILE", help="keep the lessons in a marked block of this Markdown file")
    parser.add_argument("--merge", action="store_true", help="with --team: keep both sides of a merge conflict")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    if args.merge and not args.team:
        raise InputError("--merge mends the team's capsule, so it needs --team")
    home = os.path.expanduser("~")
    paths = HomePaths(home, (here.root, here.project), os.path.realpath(home))
    export = Export(here.ctx, here.project, paths, here.now)
    named = export.named(args.ids)
    if args.rules is not None:
        output = _to_rules(export, named or [each for each in export.in_use() if each.state == GRADUATED], args.rules)
    elif args.team:
        output = _to_team(export, named or export.for_the_team(), here, join_sides=args.merge)
    else:
        output = _printed(export, named)
    export.remember()
    if export.guards_left_out:
        left_out = count_of(export.guards_left_out, "guard")
        terminal.show(f"Left out {left_out} that would reveal a secret or a home path.", sys.stderr)
    return output


def _printed(export: Export, named: list[Lesson]) -> Output:
    document = capsule.printed(export.parcels(named or export.in_use()))
    if not document["lessons"]:
        terminal.show(_NOTHING, sys.stderr)
    return Output(document, json.dumps(document, indent=2))


def _to_team(export: Export, chosen: list[Lesson], here: Workspace, *, join_sides: bool) -> Output:
    path = sharing_files.team_capsule(here)
    after, changed = sharing_files.update_team_capsule(
        here, lambda found: export.merge_into(found, chosen), join_sides=join_sides
    )
    withdrawn = [lesson.label for lesson in export.withdrawn]
    data = {"file": path, "lessons": len(after.parcels), "withdrawn": withdrawn, "changed": changed}
    if not changed:
        return Output(data, f"{path} is up to date." if after.parcels else _NOTHING)
    text = f"{path} now holds {count_of(len(after.parcels), 'lesson')}"
    if withdrawn:
        text += f", and names {', '.join(withdrawn)} as withdrawn"
    return Output(data, f"{text}. Commit it to share them.")


def _to_rules(export: Export, chosen: list[Lesson], typed_path: str) -> Output:
    path = os.path.expanduser(typed_path)
    if not path:
        raise InputError("--rules needs a file, such as CLAUDE.md")
    rules = RulesFile(export)
    with sharing_files.refusing("update", path):
        changed = sharing_files.rewrite(path, rules.merged(sharing_files.bytes_of(path), chosen))
    text = f"{path} {'now holds' if changed else 'already holds'} {count_of(len(rules.lines), 'lesson')}."
    if not rules.lines:
        text = f"The block in {path} is now empty. " if changed else ""
        text += "No lesson here has graduated. Name the ones that you want: `my-error export --rules FILE ID...`."
    return Output({"file": path, "lessons": [lesson.label for lesson in rules.own], "changed": changed}, text)
