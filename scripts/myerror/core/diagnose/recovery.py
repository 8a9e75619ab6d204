"""Whether a job that failed has since succeeded."""

from __future__ import annotations

from myerror.core.diagnose.diagnosis import SUCCESS, diagnose
from myerror.core.model import SHELL, Call
from myerror.core.recent import Recent
from myerror.core.shell import Command, Script, parse
from myerror.core.shell.anatomy import BUILTINS, READERS, base_name, head, is_interpreter, operands
from myerror.core.shell.effects import is_dry_run

_LAUNCHING_WORDS = ("-m", "run", "exec", "npx", "bunx", "uvx")
_recent = Recent(50_000)


def main_commands(script: Script) -> list[Command]:
    """The commands that a call is about: not its `cd`, its `echo` or the filters after a pipe."""
    real = [command for command in script.commands if command.program and command.program not in BUILTINS]
    return [command for command in real if command.program not in READERS] or real[:1] or script.commands[:1]


def recovers(failed_command: str, success: Call) -> bool:
    diagnosis = diagnose(success)
    if diagnosis.result != SUCCESS:
        return False
    if success.kind != SHELL or failed_command == success.command:
        return failed_command == success.command
    failed = _failed_job(failed_command)
    if not failed[0] or failed[0][-1] not in success.command:
        return False
    return any(
        command.words and _covers(_job(command), failed) and not is_dry_run(command) for command in diagnosis.proven
    )


def _failed_job(source: str) -> tuple[list[str], list[str]]:
    """Had an earlier link of the chain failed, the last one would not have run."""
    job: tuple[list[str], list[str]] | None = _recent.get(source)
    if job is None:
        commands = [command for command in main_commands(parse(source)) if command.words]
        job = _job(commands[-1]) if commands else ([], [])
        _recent.keep(source, job, len(source))
    return job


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
    needed = [word for word in failed[1] if "[REDACTED]" not in word and "[omitted" not in word]
    targets = tuple(target.rstrip("/") + end for target in done[1] for end in ("/", "::"))
    return not done[1] or (bool(failed[1]) and all(word in done[1] or word.startswith(targets) for word in needed))
