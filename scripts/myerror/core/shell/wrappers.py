"""Programs that only run the rest of their line, on the same machine and in the same environment."""

from __future__ import annotations

from myerror.core.shell.script import Command

# Name: (its options that take a value, how many operands of its own it has).
WRAPPERS: dict[str, tuple[tuple[str, ...], int]] = {
    "builtin": ((), 0),
    "command": ((), 0),
    "env": (("-u", "--unset", "-C"), 0),
    "exec": (("-a",), 0),
    "gtimeout": (("-k", "-s", "--kill-after", "--signal"), 1),
    "nice": (("-n",), 0),
    "nohup": ((), 0),
    "stdbuf": (("-i", "-o", "-e"), 0),
    "sudo": (("-u", "-g", "-p", "--user", "--group"), 0),
    "time": (("-f", "-o"), 0),
    "timeout": (("-k", "-s", "--kill-after", "--signal"), 1),
}
_MOST_WRAPPERS = 8


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.rstrip("+").isidentifier()


def unwrap(command: Command) -> None:
    """Set `first`, `program` and `wrappers`."""
    words, at = command.words, 0
    name = words[0].rpartition("/")[2]
    while name in WRAPPERS and len(command.wrappers) < _MOST_WRAPPERS:
        valued, operands = WRAPPERS[name]
        inner = at + 1
        while inner < len(words) and (words[inner].startswith("-") or is_assignment(words[inner])):
            if name == "command" and words[inner] in ("-v", "-V"):
                inner = len(words)
            elif is_assignment(words[inner]):
                command.assignments = (*command.assignments[-_MOST_WRAPPERS:], words[inner])
            elif words[inner] in valued:
                command.directory = None if words[inner] == "-C" else command.directory
                inner += 1
            inner += 1
        inner += operands
        if inner >= len(words):
            break
        command.wrappers += (at,)
        at, name = inner, words[inner].rpartition("/")[2]
    command.first, command.program = at, name
