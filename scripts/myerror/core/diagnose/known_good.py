"""What a later call shows: what works here, whether a failed job has recovered, and whether the machine changed."""

from __future__ import annotations

from myerror.core.diagnose.diagnosis import SUCCESS, Diagnosis, diagnose
from myerror.core.inputs import lost_text
from myerror.core.keys import module_key, worked_key
from myerror.core.model import SHELL, Call
from myerror.core.recent import Recent
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import (
    BUILTINS,
    base_name,
    head,
    is_interpreter,
    letters,
    main_commands,
    modules,
    operands,
    option_name,
    options,
)
from myerror.core.shell.effects import is_dry_run, search_paths, set_ups
from myerror.core.shell.script import by_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MOST_KEYS = 200
_LONGEST_OPTION = 40


_LAUNCHING_WORDS = ("-m", "run", "exec", "npx", "bunx", "uvx")
_recent = Recent(100_000)


def worked_keys(call: Call, diagnosis: Diagnosis | None = None) -> list[str]:
    """Names only: programs, subcommands, options and modules, never a value."""
    diagnosis = diagnosis or diagnose(call)
    if diagnosis.worked_keys is None:
        diagnosis.worked_keys = _keys(call, diagnosis.proven) if diagnosis.proven else []
    return diagnosis.worked_keys


def recovers(failed_command: str, success: Call) -> bool:
    """Whether `success` did the job that the failed command was for."""
    if success.kind != SHELL or failed_command == success.command:
        return failed_command == success.command and diagnose(success).result == SUCCESS
    failed = _failed_job(failed_command)
    if not failed[0] or failed[0][-1] not in success.command:
        return False
    diagnosis = diagnose(success)
    return diagnosis.result == SUCCESS and any(
        command.words and _covers(_job(command), failed) and not is_dry_run(command) for command in diagnosis.proven
    )


def _keys(call: Call, worked: Sequence[Command]) -> list[str]:
    # What works only after a set-up says nothing about the bare command.
    steps = set_ups(call.script)
    bare_until = steps[0].start if steps else len(call.command)
    keys: list[str] = []
    for command in worked:
        if command.start > bare_until or len(keys) > _MOST_KEYS:
            break
        if command.program and command.program not in BUILTINS and not search_paths(command):
            keys += _keys_of(command)
    return list(dict.fromkeys(keys))[:_MOST_KEYS]


@by_words
def _keys_of(command: Command) -> list[str]:
    words = command.words
    keys = [words[at] for at in command.wrappers]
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
    return keys


def _failed_job(source: str) -> tuple[list[str], list[str]]:
    """Had an earlier link of the chain failed, the last one would not have run."""
    job: tuple[list[str], list[str]] | None = _recent[source]
    if job is None:
        commands = [command for command in main_commands(parse(source)) if command.words]
        job = _job(commands[-1]) if commands else ([], [])
        _recent.keep(source, job, len(source))
    return job


@by_words
def _job(command: Command) -> tuple[list[str], list[str]]:
    """(what is run, however it is launched; on what)."""
    indexes = head(command)
    name = [base_name(command.words[at]) for at in indexes]
    for at in range(len(name) - 2, -1, -1):
        if name[at] in _LAUNCHING_WORDS or is_interpreter(name[at]):
            name = name[at + 1 :]
            break
    return name, operands(command.words[indexes[-1] + 1 :])


def _covers(done: tuple[list[str], list[str]], failed: tuple[list[str], list[str]]) -> bool:
    """The whole suite covers one of its files; another file does not."""
    if done[0] != failed[0]:
        return False
    # The failed command was stored without its secrets.
    needed = [word for word in failed[1] if not lost_text(word)]
    targets = tuple(target.rstrip("/") + end for target in done[1] for end in ("/", "::"))
    return not done[1] or (bool(failed[1]) and all(word in done[1] or word.startswith(targets) for word in needed))
