"""What a call leaves behind: proof that something works here, or a changed machine."""

from __future__ import annotations

from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.model import SHELL, Call
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import BUILTINS, head, is_interpreter, letters, modules, option_name, options
from myerror.core.shell.effects import changes_files, search_paths, sets_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MOST_KEYS = 200
_LONGEST_OPTION = 40


def worked_key(*names: str) -> str:
    """The key for a program and, after it, its subcommands and one option or module."""
    return " ".join(names)


def module_key(lead: list[str], module: str) -> str:
    return worked_key(*lead, "import", module)


def worked_keys(call: Call) -> list[str]:
    """Names only: programs, subcommands, options and modules, never a value."""
    diagnosis = diagnose(call)
    if diagnosis.worked_keys is None:
        diagnosis.worked_keys = _keys(call, diagnosis.proven) if diagnosis.proven else []
    return diagnosis.worked_keys


def _keys(call: Call, worked: Sequence[Command]) -> list[str]:
    # What works only after a set-up says nothing about the bare command.
    bare_until = next(
        (command.start for command in parse(call.command).commands if sets_up(command)), len(call.command)
    )
    keys: list[str] = []
    for command in worked:
        if command.start > bare_until or len(keys) > _MOST_KEYS:
            break
        if command.program and command.program not in BUILTINS and not search_paths(command):
            _add_keys(command, keys)
    return list(dict.fromkeys(keys))[:_MOST_KEYS]


def _add_keys(command: Command, keys: list[str]) -> None:
    words = command.words
    keys += [words[at] for at in command.wrappers]
    leads: list[tuple[int, str]] = []
    for at in head(command):
        lead = f"{leads[-1][1]} {words[at]}" if leads else words[at]
        leads.append((at, lead))
        keys.append(lead)
        if is_interpreter(words[at]):
            keys += [module_key([lead], module) for module in modules(command)]
    for at in options(command):
        lead = leads[-1][1] if at > leads[-1][0] else [text for index, text in leads if index < at][-1]
        name = option_name(words[at])
        if name.startswith("--"):
            keys.append(f"{lead} {name[:_LONGEST_OPTION]}")
        else:
            # What follows `-p` may be a password.
            cluster = letters(name)[: name.find("p") if "p" in name else None]
            keys += [f"{lead} -{letter}" for letter in cluster or name[1:2]]
    if "!=" in "".join(words):
        keys.append(worked_key(command.program, "!="))


def disturbs(call: Call) -> bool:
    """A Bash call that installs or edits."""
    return call.kind == SHELL and any(changes_files(command) for command in parse(call.command).commands)
