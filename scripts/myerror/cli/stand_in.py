"""A stand-in for Claude Code: it runs real commands in a throw-away project and reports them to a throw-away store."""

from __future__ import annotations

import os
import shutil
import subprocess
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

from myerror.app.events.live import LiveStore
from myerror.core.event import AFTER_CALL, BEFORE_CALL, CONTROLLED_TEST, SESSION_START, Decision, Event
from myerror.core.inputs import InputError
from myerror.core.model import ERROR, OK, Call
from myerror.core.settings import SHADOW
from myerror.host.calls import SHELL_TOOL

TOOL = "spellcheck-docs"


@dataclass(frozen=True)
class Ran:
    command: str
    exit_code: int | None  # None if it was denied
    output: str
    predicted: bool
    told: str  # what Claude was told: a lesson, or the denial


class StandIn:
    def __init__(self, folder: Path) -> None:
        if not shutil.which("git"):
            raise InputError("the demo runs git, which is not on PATH")
        self.directory = str(folder / "store")
        self.mode = SHADOW
        self._project = folder / "app"
        self._session = ""
        # Not the user's git settings: with autocorrect, the typo would not fail.
        self._env = {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
        tool = self._project / ".venv" / "bin" / TOOL
        tool.parent.mkdir(parents=True)
        tool.write_text('#!/bin/sh\necho "no spelling mistakes"\n')
        tool.chmod(0o700)
        subprocess.run(["git", "init", "-q"], cwd=self._project, env=self._env, check=True, capture_output=True)

    def new_session(self) -> str:
        """Returns what Claude is told."""
        self._session = uuid.uuid4().hex
        return self._send(SESSION_START, Call("")).context

    def run(self, command: str) -> Ran:
        call = Call(command, tool=SHELL_TOOL, id=uuid.uuid4().hex, cwd=str(self._project), root=str(self._project))
        before = self._send(BEFORE_CALL, call)
        if before.denial:
            return Ran(command, None, "", True, before.denial)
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
        return Ran(command, done.returncode, done.stdout, bool(before.fired), self._send(AFTER_CALL, call).context)

    def _send(self, kind: str, call: Call) -> Decision:
        store = LiveStore(self.directory)
        store.settings.values["mode"] = self.mode
        try:
            event = Event(kind, time.time(), str(self._project), self._session, origin=CONTROLLED_TEST, call=call)
            return store.handle(event)
        finally:
            store.close()
