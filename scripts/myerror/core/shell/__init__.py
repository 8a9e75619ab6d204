"""Shell commands: the one parser, shared by blame, both gates and guard matching, and what their words mean."""

from __future__ import annotations

import re

from myerror.core.recent import Recent
from myerror.core.shell.parser import Parser
from myerror.core.shell.script import Command, Script

__all__ = ["Command", "Script", "parse", "quoted", "spliced"]

_recent = Recent(250_000)


def parse(command: str) -> Script:
    """Never raises, and takes linear time. The result is shared between callers: do not change it."""
    script: Script | None = _recent[command]
    if script is None:
        script = Parser(command).script()
        _recent.keep(command, script, len(command))
    return script


def quoted(word: str) -> str:
    """`word` as it must be typed to reach a program unchanged."""
    if re.fullmatch(r"[\w./:@%+,-]+", word):
        return word
    return "'" + word.replace("'", "'\\''") + "'"


def spliced(source: str, edits: list[tuple[int, int, str]]) -> str:
    """Each edit is a start, an end, and the text that goes between them."""
    pieces, done = [], 0
    for start, end, text in sorted(set(edits)):
        if start >= done:
            pieces += [source[done:start], text]
            done = end
    return "".join(pieces) + source[done:]
