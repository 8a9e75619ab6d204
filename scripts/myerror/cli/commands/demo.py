from __future__ import annotations

import argparse
import tempfile
import textwrap
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from myerror.cli.stand_in import TOOL, Ran, StandIn
from myerror.cli.style import bad, bold, dim, doubtful, good, one_line
from myerror.cli.views.lesson_view import lesson_json
from myerror.cli.workspace import Output, Workspace
from myerror.core.model import Lesson
from myerror.core.settings import ENFORCE, SHADOW
from myerror.store import lessons, reports, schema

# Each act is a new session: its heading, its mode, and what Claude runs.
_ACTS = (
    (
        "Session 1: two mistakes and their fixes. In SHADOW, a repeat is predicted and still runs.",
        SHADOW,
        ("git sttaus", "git status", "git sttaus", f"{TOOL} -q", f".venv/bin/{TOOL} -q"),
    ),
    ("Session 2: one mistake returns in another form, behind a pipe.", SHADOW, (f"{TOOL} docs 2>&1 | tail -3",)),
    ("Session 3, in ENFORCE: Claude is told first, and a repeat is denied.", ENFORCE, (f"{TOOL} README.md",)),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none."""


def run(args: argparse.Namespace, here: Workspace) -> Output:
    lines = ["Real commands, in a throw-away project and store. Your own store is not touched."]
    steps: list[Ran] = []
    with tempfile.TemporaryDirectory(prefix="my-error-demo-") as folder:
        claude = StandIn(Path(folder).resolve())
        with closing(schema.open_in(claude.directory)) as db:
            for heading, mode, commands in _ACTS:
                claude.mode = mode
                lines += ["", bold(heading), *_told(claude.new_session())]
                for command in commands:
                    before = {lesson.id: lesson.state for lesson in lessons.everything(db)}
                    steps.append(claude.run(command))
                    changed = [lesson for lesson in lessons.everything(db) if before.get(lesson.id) != lesson.state]
                    lines += _narrated(steps[-1], changed, before)
            counts, learned = reports.counters(db), lessons.everything(db)
    lines += [
        "",
        f"failures captured: {counts['failures_captured']}, verified corrections: {counts['verified_corrections']}, "
        f"predictions confirmed: {counts['predictions_confirmed']}, blocked: {counts['blocked_enforce']}",
        "To see what recurs in your own history: my-error scan --dry-run",
    ]
    data = {"steps": list(map(asdict, steps)), "lessons": list(map(lesson_json, learned)), "counters": counts}
    return Output(data, "\n".join(lines))


def _narrated(step: Ran, changed: list[Lesson], before: dict[int, str]) -> list[str]:
    lines = [f"  $ {step.command}"]
    if step.exit_code is None:
        lines.append(f"    {bad('denied')}")
    else:
        first_line = step.output.strip().partition("\n")[0]
        lines.append(dim(f"    {one_line(first_line, 80)}  (exit {step.exit_code})"))
        if step.predicted:
            lines.append(f"    {doubtful('predicted')}: a guard would have blocked this")
    for lesson in changed:
        news = f"is now {lesson.state}" if lesson.id in before else f"learned, on {lesson.state}: {lesson.rule}"
        lines.append(f"    {good(lesson.label)} {news}")
    return [*lines, *_told(step.told)]


def _told(text: str) -> list[str]:
    wrapped = [
        part
        for line in text.splitlines()
        for part in textwrap.wrap(line, 96, subsequent_indent="  ", break_on_hyphens=False)
    ]
    return ["    Claude is told:", *(f"    | {line}" for line in wrapped)] if wrapped else []
