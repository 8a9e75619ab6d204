from __future__ import annotations

import argparse

from myerror.app.context import lesson_named
from myerror.cli.style import bold, dim, table
from myerror.cli.views.change_view import entry_json, timeline_table
from myerror.cli.views.lesson_view import title_of, withheld_notice
from myerror.cli.workspace import Output, Workspace
from myerror.store import ledger

_MOST_SHOWN = 50
_NONE = "Nothing has happened to a lesson here yet. `my-error scan` learns from past sessions."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", nargs="?", help="one lesson; without it, this project's and global ones")
    parser.add_argument("--all", action="store_true", help=f"every project, and more than the latest {_MOST_SHOWN}")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    if args.id is None:
        entries = ledger.of_project(here.ctx.db, None if args.all else here.project_id)
    else:
        entries = ledger.of_lesson(here.ctx.db, lesson_named(here.ctx, args.id, even_purged=True).id)
    latest = entries if args.all else entries[-_MOST_SHOWN:]
    return Output([entry_json(entry) for entry in entries], _text(latest, len(entries)) if entries else _NONE)


def _text(latest: list[ledger.Entry], total: int) -> str:
    named = {entry.lesson.id: entry.lesson for entry in latest}
    lines = [table((bold(lesson.label), title_of(lesson)) for _, lesson in sorted(named.items())), ""]
    if total > len(latest):
        lines.append(dim(f"… {total - len(latest):,} earlier; --all shows them."))
    return "\n".join([*lines, timeline_table(latest), *withheld_notice(named.values())])
