"""`report`: writing the HTML page."""

from __future__ import annotations

import argparse
import os
from functools import partial

from myerror.app.insight.overview import overview
from myerror.cli.report.page import page
from myerror.cli.terminal import bold, count_of
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError, storable
from myerror.core.model import SHELL_TOOL
from myerror.host import hints
from myerror.store import files

_DEFAULT = "report.html"


def add_report_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--output", metavar="FILE", help=f"the page to write (default {_DEFAULT} in the data directory)"
    )


def run_report(args: argparse.Namespace, here: Workspace) -> Output:
    default = os.path.abspath(os.path.join(here.directory, _DEFAULT))
    path = default if args.output is None else os.path.abspath(os.path.expanduser(args.output))
    if path != default and os.path.realpath(path).startswith(os.path.join(os.path.realpath(here.directory), "")):
        raise InputError(f"{path} is inside my-error's data directory; name a file elsewhere")
    found = overview(here.ctx, SHELL_TOOL, here.now)
    html = page(found, os.path.expanduser("~"))
    try:
        if path == default:
            files.write(path, storable(html))  # it takes the place of whatever has that name, so it follows no link
        else:
            _write(path, html)
    except OSError as error:
        if path == default and hints.sandbox_locks(here.directory):
            raise InputError(hints.about_sandbox(here.directory)) from None
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    data = {"output": path, "lessons": len(found.cards), "patterns": len(found.patterns), "mistakes": found.mistakes}
    text = f"Wrote {bold(path)}: {count_of(found.mistakes, 'mistake')}, {count_of(len(found.cards), 'lesson')}."
    if found.mistakes or found.cards:
        return Output(data, f"{text}\nIt quotes your commands and corrections, so read it before you pass it on.")
    return Output(data, f"{text}\n`my-error scan` fills it from your past sessions.")


def _write(path: str, html: str) -> None:
    with open(path, "w", encoding="utf-8", errors="replace", opener=partial(os.open, mode=0o600)) as file:
        file.write(html)
