"""`demo`: the whole loop, with real commands in a throw-away project and store."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import tempfile
import textwrap
import time
import uuid
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from myerror.app.events.live import LiveStore
from myerror.app.learning.teaching import teach
from myerror.app.opening import open_store
from myerror.cli.mcp import receipts
from myerror.cli.terminal import bad, bold, dim, doubtful, good, one_line
from myerror.cli.views import lesson_json, taught_json
from myerror.cli.workspace import Output, Workspace
from myerror.core.event import AFTER_CALL, BEFORE_CALL, CONTROLLED_TEST, SESSION_START, Decision, Event
from myerror.core.inputs import InputError
from myerror.core.lesson_request import request_from
from myerror.core.model import ERROR, OK, SHELL_TOOL, Call, Lesson
from myerror.core.settings import ENFORCE, SHADOW
from myerror.store import lessons, reports, schema

_TOOL = "spellcheck-docs"
_RULE = {
    "rule": "Check the spelling before you commit",
    "quote": "you committed without the spellcheck again",
    "when": {"command": "git commit"},
    "unless": {"ran": "sh spell.sh"},
}
_COMMIT = "git commit --allow-empty -m docs"
# Each act is a new session: its heading, its mode, and what Claude runs.
_ACTS = (
    ("Session 2, days later: Claude forgets, and the rule catches it.", SHADOW, (_COMMIT, "sh spell.sh", _COMMIT)),
    (
        "Session 3: two mistakes and their fixes. In SHADOW, a repeat is predicted and still runs.",
        SHADOW,
        ("git sttaus", "git status", "git sttaus", f"{_TOOL} -q", f".venv/bin/{_TOOL} -q"),
    ),
    ("Session 4: one mistake returns in another form, behind a pipe.", SHADOW, (f"{_TOOL} docs 2>&1 | tail -3",)),
    ("Session 5, in ENFORCE: Claude is told first, and a repeat is denied.", ENFORCE, (f"{_TOOL} README.md",)),
)


@dataclass(frozen=True)
class _Step:
    command: str
    exit_code: int | None  # None if it was denied
    output: str
    predicted: bool
    told: str  # what Claude was told: a lesson, or the denial
    shown: str = ""  # The user's line about a catch.


class _DemoClient:
    """Plays Claude Code: it runs commands in a throw-away project, and reports them to a throw-away store."""

    def __init__(self, folder: Path) -> None:
        if not shutil.which("git"):
            raise InputError("the demo runs git, which is not on PATH")
        self.directory = str(folder / "store")
        self.mode = SHADOW
        self._project = folder / "app"
        self._session = ""
        # Not the user's git settings: with autocorrect, the typo would not fail.
        self._env = {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            self._env |= {f"GIT_{role}_NAME": "demo", f"GIT_{role}_EMAIL": "demo@example.com"}
        tool = self._project / ".venv" / "bin" / _TOOL
        tool.parent.mkdir(parents=True)
        tool.write_text('#!/bin/sh\necho "no spelling mistakes"\n')
        tool.chmod(0o700)
        shutil.copy(tool, self._project / "spell.sh")
        subprocess.run(["git", "init", "-q"], cwd=self._project, env=self._env, check=True, capture_output=True)

    def new_session(self) -> str:
        """Start a session, and return what Claude is told."""
        self._session = uuid.uuid4().hex
        return self._send(SESSION_START, Call("")).context

    def learn(self, rule: object) -> str:
        """Calls the `learn` tool, and returns what the user is shown."""
        ctx = open_store(self.directory, create=True)
        with closing(ctx.db):
            [taught] = teach(ctx, [request_from(rule)], str(self._project), time.time())
        return receipts.for_user(taught_json(taught))

    def run(self, command: str) -> _Step:
        call = Call(command, tool=SHELL_TOOL, id=uuid.uuid4().hex, cwd=str(self._project), root=str(self._project))
        before = self._send(BEFORE_CALL, call)
        if before.denial:
            return _Step(command, None, "", not before.catches, before.denial, "\n".join(before.catches))
        done = subprocess.run(
            [shutil.which("bash") or "sh", "-c", command],
            cwd=self._project,
            env=self._env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        call.ending, call.exit_code, call.output = ERROR if done.returncode else OK, done.returncode, done.stdout
        told = self._send(AFTER_CALL, call).context
        return _Step(command, done.returncode, done.stdout, bool(before.fired), told)

    def _send(self, kind: str, call: Call) -> Decision:
        store = LiveStore(self.directory)
        store.settings.values["mode"] = self.mode
        try:
            event = Event(kind, time.time(), str(self._project), self._session, origin=CONTROLLED_TEST, call=call)
            event.reports_batches = False
            return store.handle(event)
        finally:
            store.close()


def run_demo(args: argparse.Namespace, here: Workspace) -> Output:
    lines = ["Real commands, in a throw-away project and store, with a script in the place of Claude."]
    steps: list[_Step] = []
    with tempfile.TemporaryDirectory(prefix="my-error-demo-") as folder:
        claude = _DemoClient(Path(folder).resolve())
        lines += ["", bold("Session 1: you say it once, and Claude records it."), f'  You: "{_RULE["quote"]}"']
        lines += _quoted("You see", claude.learn(_RULE))
        with closing(schema.open_in(claude.directory)) as db:
            for heading, mode, commands in _ACTS:
                claude.mode = mode
                lines += ["", bold(heading)]
                briefing = claude.new_session()
                lines += _quoted("Claude is told", briefing if mode == ENFORCE else "")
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


def _narrated(step: _Step, changed: list[Lesson], before: dict[int, str]) -> list[str]:
    lines = [f"  $ {step.command}"]
    if step.exit_code is None:
        lines.append(f"    {bad('paused' if step.shown else 'denied')}")
    else:
        first_line = step.output.strip().partition("\n")[0]
        lines.append(dim(f"    {one_line(first_line, 80)}  (exit {step.exit_code})"))
        if step.predicted:
            lines.append(f"    {doubtful('predicted')}: a guard would have blocked this")
    for lesson in changed:
        news = f"is now {lesson.state}" if lesson.id in before else f"learned, on {lesson.state}: {lesson.rule}"
        lines.append(f"    {good(lesson.label)} {news}")
    return [*lines, *_quoted("You see", step.shown), *_quoted("Claude is told", step.told)]


def _quoted(who: str, text: str) -> list[str]:
    wrapped = [
        part
        for line in text.splitlines()
        for part in textwrap.wrap(line, 96, subsequent_indent="  ", break_on_hyphens=False)
    ]
    return [f"    {who}:", *(f"    | {line}" for line in wrapped)] if wrapped else []
