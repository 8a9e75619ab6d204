"""Where a call acts, besides the directory that it starts in."""

from __future__ import annotations

import re

from myerror.core.model import EDIT, SHELL, Call
from myerror.core.shell import Command
from myerror.core.shell.places import absolute, is_absolute, joined
from myerror.core.shell.script import by_words

_MOST_COMMANDS = 200
_FAR_PATH = re.compile(r"""[\s='">](?:[/~]|\.\.|\$\{?HOME|[A-Za-z]:|-C\b)""")


def paths_of(call: Call) -> set[str]:
    """The file that it edits, or the directories that its commands enter and the far paths that they name."""
    found: set[str | None] = set()
    if call.kind == EDIT:
        found.add(joined(call.cwd.replace("\\", "/"), call.command.replace("\\", "/")))
    elif call.kind == SHELL and _may_leave(call.command):
        for command in call.script.commands[:_MOST_COMMANDS]:
            targets = _far([target for _, target in command.redirects]) if command.redirects else ()
            for path in ("", *_named(command), *targets):
                found.add(absolute(call, command, path))
    return {path for path in found if path and "\0" not in path}


def _may_leave(command: str) -> bool:
    """This quick look saves parsing."""
    return "cd" in command or "pushd" in command or bool(_FAR_PATH.search(command))


@by_words
def _named(command: Command) -> list[str]:
    return _far(command.words)


def _far(words: list[str]) -> list[str]:
    found, before = [], ""
    for word in words:
        path = word.partition("=")[2] or word
        if "$" in path:
            path = path.replace("${HOME}", "~").replace("$HOME", "~")
        if before in ("cd", "pushd", "-C") or path.startswith("..") or is_absolute(path):
            found.append(path)
        before = word
    return found
