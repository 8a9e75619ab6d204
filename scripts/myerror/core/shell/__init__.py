"""The one shell parser, shared by blame, both gates and guard matching."""

from __future__ import annotations

from myerror.core.shell.parser import Parser
from myerror.core.shell.script import Command, Script

__all__ = ["Command", "Script", "parse", "quoted"]

_REMEMBERED = 16
_recent: dict[str, Script] = {}


def parse(command: str) -> Script:
    """Never raises, and takes linear time. The result is shared between callers: do not change it."""
    script = _recent.get(command)
    if script is None:
        if len(_recent) >= _REMEMBERED:
            _recent.clear()
        script = _recent[command] = Parser(command).script()
    return script


def quoted(word: str) -> str:
    """`word` as it must be typed to reach a program unchanged."""
    if word and all(char.isalnum() or char in "_-./:@%+," for char in word):
        return word
    return "'" + word.replace("'", "'\\''") + "'"
