"""A lesson's trigger on a tool call, and the index keys that find it. This runs before every call."""

from __future__ import annotations

from myerror.core.model import EDIT, SHELL, Call
from myerror.core.shell import Script, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EXECUTION_ERROR = "execution_error"
GUARD_CLASSES = (EXECUTION_ERROR, "side_effect", "destructive")

FILE_KEY = "file"
PATTERN_KEY = "(pattern)"  # guards on an unquoted pattern, whatever the program
ANY_KEY = "(any)"  # guards whose program is itself a glob
JUDGED = "judged"  # the key of a spec whose advice was held to `repairs/safety.py` when it was learned
_MOST_KEYS = 200
_LONGEST_KEY = 80


class Guard:
    """`spec` is stored, so its keys last: see docs/LEARNING.md."""

    __slots__ = ("spec",)

    def __init__(self, spec: dict[str, Any]) -> None:
        self.spec = spec

    @property
    def kind(self) -> str:
        return str(self.spec["kind"])

    @property
    def tool(self) -> str:
        return str(self.spec.get("tool", "Bash"))

    @property
    def key(self) -> str:
        return str(self.spec["key"])

    @property
    def trigger(self) -> str:
        return str(self.spec["trigger"])

    @property
    def guard_class(self) -> str:
        return str(self.spec.get("class", EXECUTION_ERROR))

    @property
    def automatic(self) -> bool:
        return "cause" in self.spec


def program_key(word: str) -> str:
    return word.rpartition("/")[2][:_LONGEST_KEY]


def lookup_keys(call: Call) -> list[str]:
    if call.kind != SHELL:
        return [FILE_KEY] if call.kind == EDIT else []
    script = parse(call.command)
    if script.lookup_keys is None:
        script.lookup_keys = _keys_of(script)
    return script.lookup_keys


def _keys_of(script: Script) -> list[str]:
    keys = {ANY_KEY: None}
    for command in script.commands:
        keys[command.program[:_LONGEST_KEY]] = None
        for at in command.wrappers:
            keys[program_key(command.words[at])] = None
        if command.globs:
            keys[PATTERN_KEY] = None
    return list(keys)[:_MOST_KEYS]
