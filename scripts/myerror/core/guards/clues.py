"""What a successful call proves: the mistakes that it would have been, had it failed.

A clue is a name and where it holds. `changes.py` makes more, and `cures.py` lists those that bear on a guard.
"""

from __future__ import annotations

from myerror.core.model import Call
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import (
    BUILTINS,
    TASK_RUNNERS,
    aim,
    head,
    head_words,
    is_interpreter,
    letters,
    modules,
    operands,
    option_name,
    options,
    pattern_kind,
)
from myerror.core.shell.effects import search_paths, sets_up
from myerror.core.shell.places import place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Clue = tuple[str, str]

MACHINE = "(machine)"  # The clue holds in every project.
WORKED = "worked"  # The rest of the name is a key from `footprint.worked_keys`.
_MOST_COMMANDS = 20
_MOST_WORDS = 40
# Not even a fingerprint is kept of a whole command that may hold a secret.
_HINTS_OF_A_SECRET = ("pass", "pwd", "token", "secret", "key", "auth", "login", " -p", " -u ", "://")


def name(*parts: str) -> str:
    return "\0".join(parts)


def proofs(call: Call, worked: Sequence[Command]) -> set[Clue]:
    """The mistakes that these commands would have made, had they not worked. It mirrors `sightings.py`."""
    script = parse(call.command)
    numbers = {command.number for command in worked}
    found: set[Clue] = set()
    set_up: list[str] = []
    for command in script.commands[:_MOST_COMMANDS]:
        if command.number in numbers and 0 < len(command.words) <= _MOST_WORDS:
            here = place(call, command) or ""
            found.update((each, here) for each in _in_any_environment(call, command))
            if command.program not in BUILTINS or command.program == "cd":
                environment = " && ".join(set_up + search_paths(command))
                found.update((name(environment, *each), here) for each in _in_this_environment(command))
        if sets_up(command):
            set_up.append(script.source[command.start : command.end])
    return found


def _in_any_environment(call: Call, command: Command) -> Iterator[str]:
    words = command.words
    if command.program != "noglob":
        yield from (name("pattern", pattern_kind(words[at].partition("$(")[0])) for at in command.globs)
    if "!=" in "".join(words):
        yield name("bang", command.program)
    if command.argv[:2] == ["git", "add"] and not any("f" in words[at] for at in options(command)):
        for path in operands(command.argv[2:]):
            parts = (place(call, command, path) or "").split("/")
            yield from (name("ignored", "/".join(parts[: end + 1])) for end in range(len(parts)))


def _in_this_environment(command: Command) -> Iterator[tuple[str, ...]]:
    words, lead = command.words, head_words(command)
    yield from (("program", words[at]) for at in (*command.wrappers, command.first))
    verbs = head(command)[1:]
    if command.program in TASK_RUNNERS:
        verbs = [at for at in range(command.first + 1, len(words)) if operands([words[at]]) and "=" not in words[at]]
    for at in verbs:
        yield ("verb", *head_words(command, at), words[at], *aim(command))
    for at in options(command):
        yield from _of_option(command, at)
    for end, word in enumerate(lead, 1):
        if is_interpreter(word):
            for parts in (module.split(".") for module in modules(command)):
                yield from (("module", *lead[:end], ".".join(parts[: n + 1])) for n in range(len(parts)))
    typed = " ".join(words).lower()
    if not any(hint in typed for hint in _HINTS_OF_A_SECRET):
        yield ("unquoted" if command.globs else "exact", *command.argv)


def _of_option(command: Command, at: int) -> Iterator[tuple[str, ...]]:
    word, lead = command.words[at], head_words(command, at)
    option = option_name(word)
    if not option.startswith("--") and "p" in option[:-1]:  # What follows `-p` may be a password.
        option = word = option[: option.index("p") + 1]
    yield from (("option", *lead, each) for each in {option, *(f"-{letter}" for letter in letters(word))})
    if option.startswith("--") and not any(hint in option for hint in _HINTS_OF_A_SECRET):
        value = word.partition("=")[2] or "".join(command.words[at + 1 : at + 2])
        yield from (("field", *lead, option, each) for each in value.split(",") if each.isidentifier())
