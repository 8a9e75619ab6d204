"""Mistakes, lessons and transcripts that many tests need."""

from __future__ import annotations

import json
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from support.driver import Json, Plugin, Session

TYPO = ("git sttaus", 1, "git: 'sttaus' is not a git command. See 'git --help'.")
TYPO_FIXED = ("git status", 0, "On branch main")
MONEY = {
    "title": "Floating point used for money totals",
    "cause": "Binary floats cannot hold cents",
    "rule": "Store amounts as integer cents",
    "verified": "the totals test passed",
}
ABOUT_MONEY = "compute the money totals for the order page"
NO_NPM = {
    "title": "npm used in a pnpm workspace",
    "cause": "The lockfile is pnpm's",
    "rule": "Use pnpm, not npm",
    "verified": "the user said so",
    "guard_tool": "Bash",
    "guard_match": "command",
    "guard_pattern": "npm",
    "replacement": "pnpm",
    "guard_class": "side_effect",
}

LINT = {
    "rule": "Run the linter before you push",
    "quote": "you pushed without linting again",
    "when": {"command": "git push"},
    "unless": {"ran": "make lint"},
}


def rule(when: Any, action: str = "pause", **more: Any) -> Json:
    return {"rule": "Mind the marmalade", "quote": "that is how we do it", "when": when, "action": action, **more}


def not_found(command: str, status: int = 127) -> tuple[str, int, str]:
    return command, status, f"/bin/bash: line 1: {command.split()[0]}: command not found"


def learn_typo(chat: Session) -> None:
    chat.bash(*TYPO)
    chat.bash(*TYPO_FIXED)


def learn(plugin: Plugin, project: Path, lesson: Json | list[Json]) -> Any:
    return plugin.json("learn", "--stdin", cwd=project, stdin=json.dumps(lesson))


def counters(plugin: Plugin) -> Any:
    return plugin.json("doctor")["counters"]


def sql(plugin: Plugin, statement: str, *parameters: object) -> list[Any]:
    """For moving stored times into the past, and for looking where no command does."""
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db")) as db, db:
        return db.execute(statement, parameters).fetchall()


@contextmanager
def locked(plugin: Plugin, how: str = "EXCLUSIVE") -> Iterator[None]:
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db", isolation_level=None)) as db:
        db.execute(f"BEGIN {how}")
        yield


def files_holding(plugin: Plugin, text: str) -> list[str]:
    return [path.name for path in plugin.data_dir.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


class Transcript:
    """Writes a session as the client does. Each call is a model turn of its own unless `turn` is given."""

    def __init__(self, path: Path, cwd: Path | str, at: float, session: str = "") -> None:
        self.path, self.cwd, self.at, self.session = path, str(cwd), at, session or path.stem
        path.parent.mkdir(parents=True, exist_ok=True)

    def record(self, kind: str, message: Json, **more: Any) -> None:
        self.at += 1
        stamp = datetime.fromtimestamp(self.at, timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        common = {"sessionId": self.session, "cwd": self.cwd, "timestamp": stamp, "uuid": uuid.uuid4().hex}
        with self.path.open("a") as file:
            file.write(json.dumps({**common, "type": kind, "message": {"role": kind, **message}, **more}) + "\n")

    def prompt(self, text: str) -> None:
        self.record("user", {"content": text})

    def edit(self, path: str, new: str = "b") -> None:
        given = {"file_path": f"{self.cwd}/{path}", "old_string": "a", "new_string": new}
        block = {"type": "tool_use", "id": uuid.uuid4().hex, "name": "Edit", "input": given}
        self.record("assistant", {"id": uuid.uuid4().hex, "model": "model-a", "content": [block]})
        self.result(str(block["id"]))

    def use(self, command: str, call_id: str = "", turn: str = "") -> str:
        block = {"type": "tool_use", "id": call_id or uuid.uuid4().hex, "name": "Bash", "input": {"command": command}}
        self.record("assistant", {"id": turn or uuid.uuid4().hex, "model": "model-a", "content": [block]})
        return str(block["id"])

    def result(self, call_id: str, status: int = 0, output: str = "") -> None:
        text = f"Exit code {status}\n{output}" if status else output
        block = {"type": "tool_result", "tool_use_id": call_id, "content": text, "is_error": bool(status)}
        self.record("user", {"content": [block]})

    def bash(self, command: str, status: int = 0, output: str = "", call_id: str = "", turn: str = "") -> str:
        call_id = self.use(command, call_id, turn)
        self.result(call_id, status, output)
        return call_id
