"""People who share lessons, each with a home, a store and a clone of their own."""

from __future__ import annotations

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from support.driver import ROOT, Plugin, Reply, Session, new_project

PNPM = {
    "title": "npm in a pnpm workspace",
    "cause": "The lockfile is pnpm's",
    "rule": "Install packages with pnpm add – never with npm",
    "guard_pattern": "npm install",
    "replacement": "pnpm add",
}
DATES = {"title": "Naive timestamps in invoices", "cause": "No zone is stored", "rule": "Store invoice times in UTC"}


class Person:
    def __init__(self, home: Path) -> None:
        self.plugin = Plugin(ROOT, home.resolve())
        self.project = new_project(self.plugin.home / "app")
        self.capsule = self.project / ".claude" / "my-error.json"

    def cli(self, *args: str | Path, stdin: str = "") -> Reply:
        return self.plugin.cli(*args, cwd=self.project, stdin=stdin)

    def through_claude(self, *args: str | Path) -> Reply:
        return replace(self.plugin, extra_env={"CLAUDE_CODE_SESSION_ID": "s1"}).cli(*args, cwd=self.project)

    def json(self, *args: str | Path, stdin: str = "") -> Any:
        return self.plugin.json(*args, cwd=self.project, stdin=stdin)

    def learn(self, *lessons: dict[str, str]) -> None:
        self.json("learn", "--stdin", stdin=json.dumps([{"verified": "It worked", **each} for each in lessons]))

    def pull(self, content: str | bytes) -> None:
        self.capsule.parent.mkdir(exist_ok=True)
        self.capsule.write_bytes(content.encode() if isinstance(content, str) else content)

    def session(self) -> Session:
        return self.plugin.session(self.project)

    def is_told(self) -> str:
        """What the start of a session says about the team's capsule."""
        return "".join(line for line in self.session().start().message.splitlines() if "my-error.json" in line)

    def states(self) -> dict[str, str]:
        return {lesson["title"]: lesson["state"] for lesson in self.json("lessons")}


def capsule_of(*lessons: object, **more: object) -> str:
    """Sealed as the manual describes, without the product's code."""
    body = {"format": "my-error-capsule", "version": 1, "lessons": list(lessons), **more}
    checksum = hashlib.sha256(json.dumps(body, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
    return json.dumps({**body, "sha256": checksum}, indent=2)
