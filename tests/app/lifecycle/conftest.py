import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from support.cases import ABOUT_MONEY, MONEY, learn
from support.driver import Plugin


@dataclass
class User:
    """Someone at a terminal in one project."""

    plugin: Plugin
    project: Path

    def __call__(self, *args):
        return self.plugin.json(*args, cwd=self.project)

    def reads(self, *args):
        reply = self.plugin.cli(*args, cwd=self.project)
        assert reply.returncode == 0, reply.stderr
        return reply.stdout

    def is_refused(self, *args, stdin=""):
        """Returns the one line that says why, once it is sure that nothing changed."""
        before = self("history")
        reply = self.plugin.cli(*args, cwd=self.project, stdin=stdin and json.dumps(stdin))
        assert (reply.returncode, reply.stderr.count("\n"), self("history")) == (2, 1, before)
        return reply.stderr

    def teaches(self, lesson=MONEY, **changes):
        return learn(self.plugin, self.project, {**lesson, **changes})

    def revises(self, number, rule="Store amounts as Decimal", **changes):
        return self.teaches(revises=number, rule=rule, **changes)

    def in_claude(self, session="s1"):
        env = {**self.plugin.extra_env, "CLAUDE_CODE_SESSION_ID": session}
        return User(Plugin(self.plugin.root, self.plugin.home, env), self.project)

    def new_session(self):
        return self.plugin.session(self.project)

    def states(self, *args):
        return [lesson["state"] for lesson in self("lessons", *args)]

    def recalled(self, prompt=ABOUT_MONEY):
        context = self.new_session().prompt(prompt).context
        return [int(line[7:11]) for line in context.splitlines() if line.startswith("- [ERR-")]


@pytest.fixture
def user(plugin, project):
    return User(plugin, project)
