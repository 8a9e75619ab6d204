"""The command line's entry point: it parses the words, runs the command, and turns errors into messages."""

from __future__ import annotations

import argparse
import json
import sys
from typing import NoReturn

from myerror import __version__
from myerror.cli import terminal
from myerror.cli.catalog import COMMANDS, GROUPS, Command
from myerror.cli.terminal import bold, dim, suggestion
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.health.paths import data_dir
from myerror.host import hints
from myerror.store import db as database
from myerror.store import settings_file

BAD_INPUT = 2
FAILED = 1
INTERRUPTED = 130

PROGRAM = "my-error"
_PRINT_DATA = ("export", "digest")  # What these print holds no hint of ours.
_ALSO_CALLED = {
    "list": "lessons", "ls": "lessons", "show": "why", "add": "learn", "remember": "learn", "delete": "forget",
    "remove": "forget", "rm": "forget", "purge": "forget", "settings": "config", "health": "doctor", "stats": "status",
}  # fmt: skip


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    try:
        return _dispatch(words)
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except (database.NewerSchemaError, database.ForeignDatabaseError) as error:
        return _fail(str(error), FAILED)
    except (database.Error, OSError) as error:
        return _fail(_cause_of(error), FAILED)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)


def _cause_of(error: Exception) -> str:
    directory = data_dir()
    is_elsewhere = isinstance(error, OSError) and not str(error.filename).startswith(directory)
    if hints.sandbox_locks(directory) and not is_elsewhere:
        return hints.about_sandbox(directory)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return f"the database could not be used ({error}); `my-error doctor` says how to mend it"


def _for_this_place(text: str) -> str:
    return hints.as_skills(text) if hints.is_inside_claude_code() else text


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["help"] and len(words) > 1:
        words = [words[1], "--help"]
    if not words or words[0] in ("-h", "--help", "help"):
        terminal.show(_overview())
        return 0
    if words[0] in ("-V", "--version", "version"):
        terminal.show(f"{PROGRAM} {__version__}")
        return 0
    command, args = parse(words)
    output = _run(command, args)
    if args.json:
        terminal.write(json.dumps(output.data, indent=2) + "\n", sys.stdout)
    elif output.text:
        terminal.show(output.text if command.name in _PRINT_DATA else _for_this_place(output.text))
    return output.status


def _run(command: Command, args: argparse.Namespace) -> Output:
    here = Workspace()
    try:
        try:
            output = command.run(args, here)
        except database.Error as error:
            if not database.is_corrupt(error):
                raise
            from myerror.app.upkeep import repair

            here.close()
            if notice := repair(here.directory, here.now):
                terminal.show(notice, sys.stderr)
            output = command.run(args, here)
    finally:
        here.close()
    if command.name != "doctor" and (
        complaint := settings_file.complaint(here.directory, settings_file.read(here.directory))
    ):
        terminal.show(f"{PROGRAM}: {_for_this_place(complaint)}", sys.stderr)
    return output


def _fail(message: str, status: int) -> int:
    terminal.show(f"{PROGRAM}: {_for_this_place(' '.join(message.split()))}", sys.stderr)
    return status


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")

    def print_help(self, file: object = None) -> None:
        terminal.show(self.format_help(), end="")


def parser_for(command: Command) -> argparse.ArgumentParser:
    # No abbreviations: a script that relied on one would break when a later release added a similar flag.
    parser = _Parser(
        prog=f"{PROGRAM} {command.name}",
        description=f"{command.summary}.",
        epilog=f"Example: {PROGRAM} {command.example}",
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, for programs")
    return parser


def parse(words: list[str]) -> tuple[Command, argparse.Namespace]:
    command = _command_named(words[0])
    parser = parser_for(command)
    args, unknown = parser.parse_known_args(_with_dashed_values_joined(words[1:], parser))
    if unknown:
        flags = [flag for action in parser._actions for flag in action.option_strings]
        hint = suggestion(unknown[0].partition("=")[0], flags)
        parser.error(f"{command.name} does not take {unknown[0]!r}{hint}")
    return command, args


def _with_dashed_values_joined(words: list[str], parser: argparse.ArgumentParser) -> list[str]:
    """Join a flag to a value that starts with a dash, as in `--guard-unless --noEmit`."""
    takes_value = {flag: action.nargs is None for action in parser._actions for flag in action.option_strings}
    joined: list[str] = []
    for word in words:
        if joined and takes_value.get(joined[-1]) and word.startswith("-") and word not in takes_value:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _command_named(name: str) -> Command:
    if name in COMMANDS:
        return COMMANDS[name]
    hint = suggestion(_ALSO_CALLED.get(name, name.lower().lstrip("-")), COMMANDS)
    raise InputError(f"unknown command {name!r}{hint}; `{PROGRAM} --help` lists them all")


def _overview() -> str:
    lines = [
        f"{PROGRAM} keeps Claude Code from making the same mistake twice. Say it once, and it holds.",
        "",
        f"Usage: {PROGRAM} COMMAND [--json] [--help]",
    ]
    for title, commands in GROUPS.items():
        lines += ["", bold(title)]
        for command in commands:
            lines += [f"  {command.name:<11} {command.summary}", " " * 16 + dim(f"{PROGRAM} {command.example}")]
    return "\n".join(lines)
