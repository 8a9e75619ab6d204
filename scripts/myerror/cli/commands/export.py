from __future__ import annotations

import argparse
import os
import sys

from myerror.app.sharing.exporting import Export
from myerror.cli import sharing_files, terminal
from myerror.cli.style import count_of
from myerror.cli.workspace import Output, Workspace
from myerror.core.errors import InputError
from myerror.core.lesson import GRADUATED, Lesson
from myerror.core.sharing import capsule, fields, rules_block
from myerror.core.sharing.home_paths import HomePaths

_NOTHING = "No lessons are in use here yet. `my-error learn` records one."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", metavar="ID", nargs="*", help="only these lessons (default: all in use; for --rules, the graduated)"
    )
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--team", action="store_true", help="update .claude/my-error.json, keeping others' lessons")
    target.add_argument("--rules", metavar="FILE", help="keep the lessons in a marked block of this Markdown file")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    paths = HomePaths(os.path.expanduser("~"), (here.root, here.project))
    export = Export(here.ctx, here.project, paths, here.now)
    named = export.named(args.ids)
    if args.rules is not None:
        return _to_rules(export, named or [each for each in export.in_use() if each.state == GRADUATED], args.rules)
    output = _to_team(export, named or export.for_the_team(), here) if args.team else _printed(export, named)
    export.remember()
    if export.guards_left_out:
        left_out = count_of(export.guards_left_out, "guard")
        terminal.show(f"Left out {left_out} that would reveal a secret or a home path.", sys.stderr)
    return output


def _printed(export: Export, named: list[Lesson]) -> Output:
    sealed = export.capsule(named or export.in_use())
    if not sealed["lessons"]:
        terminal.show(_NOTHING, sys.stderr)
    return Output(sealed, capsule.written(sealed))


def _to_team(export: Export, chosen: list[Lesson], here: Workspace) -> Output:
    path = sharing_files.team_capsule(here)
    text = sharing_files.text_of(here, path) if os.path.exists(path) else ""
    with sharing_files.refusing("update", path):
        if not os.path.realpath(path).startswith(os.path.join(here.root, "")):
            raise InputError("it is a link that leads out of the project")
        before = capsule.entries(fields.parsed(text)) if text.strip() else []
        sealed = export.capsule(chosen, before)
        after = sealed["lessons"]
        changed = after != before and sharing_files.rewrite(path, f"{capsule.written(sealed)}\n".encode())
    data = {"file": path, "lessons": len(after), "changed": changed}
    if changed:
        return Output(data, f"{path} now holds {count_of(len(after), 'lesson')}. Commit it to share them.")
    return Output(data, f"{path} is up to date." if after else _NOTHING)


def _to_rules(export: Export, chosen: list[Lesson], typed_path: str) -> Output:
    path = os.path.expanduser(typed_path)
    if not path:
        raise InputError("--rules needs a file, such as CLAUDE.md")
    with sharing_files.refusing("update", path):
        content = rules_block.with_lessons(sharing_files.bytes_of(path), [export.parcel(each) for each in chosen])
        changed = sharing_files.rewrite(path, content)
    text = f"{path} {'now holds' if changed else 'already holds'} {count_of(len(chosen), 'lesson')}."
    if not chosen:
        text = f"The block in {path} is now empty. " if changed else ""
        text += "No lesson here has graduated. Name the ones that you want: `my-error export --rules FILE ID...`."
    return Output({"file": path, "lessons": [lesson.label for lesson in chosen], "changed": changed}, text)
