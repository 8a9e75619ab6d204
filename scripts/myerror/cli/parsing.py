"""From the words on the command line to a command and its arguments."""

from __future__ import annotations

import argparse
import difflib
from collections.abc import Iterable
from typing import NoReturn

from myerror.cli import terminal
from myerror.cli.catalog import COMMANDS, GROUPS, Command
from myerror.cli.style import bold, dim
from myerror.core.inputs import InputError

PROGRAM = "my-error"
_ALSO_CALLED = {
    "list": "lessons", "ls": "lessons", "show": "why", "add": "learn", "remember": "learn", "delete": "forget",
    "remove": "forget", "rm": "forget", "purge": "forget", "settings": "config", "health": "doctor", "stats": "status",
}  # fmt: skip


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
    command.module().add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, for programs")
    return parser


def parse(words: list[str]) -> tuple[Command, argparse.Namespace]:
    if words[0] == "--json" and len(words) > 1:
        words = [words[1], words[0], *words[2:]]
    command = command_named(words[0])
    parser = parser_for(command)
    args, unknown = parser.parse_known_args(_with_dashed_values_joined(words[1:], parser))
    if unknown:
        flags = [flag for action in parser._actions for flag in action.option_strings]
        hint = suggestion(unknown[0].partition("=")[0], flags)
        parser.error(f"{command.name} does not take {unknown[0]!r}{hint}")
    return command, args


def _with_dashed_values_joined(words: list[str], parser: argparse.ArgumentParser) -> list[str]:
    """argparse would take the value in `--guard-unless --noEmit` for a flag of ours."""
    takes_value = {flag: action.nargs is None for action in parser._actions for flag in action.option_strings}
    joined: list[str] = []
    for word in words:
        if joined and takes_value.get(joined[-1]) and word.startswith("-") and word not in takes_value:
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def command_named(name: str) -> Command:
    if name in COMMANDS:
        return COMMANDS[name]
    hint = suggestion(_ALSO_CALLED.get(name, name.lower().lstrip("-")), COMMANDS)
    raise InputError(f"unknown command {name!r}{hint}; `{PROGRAM} --help` lists them all")


def suggestion(typed: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(typed, list(known), n=1)
    return f" (did you mean `{close[0]}`?)" if close else ""


def overview() -> str:
    lines = [
        f"{PROGRAM} keeps Claude Code from making the same mistake twice.",
        "",
        f"Usage: {PROGRAM} COMMAND [--json] [--help]",
    ]
    for title, commands in GROUPS.items():
        lines += ["", bold(title)]
        for command in commands:
            lines += [f"  {command.name:<11} {command.summary}", " " * 16 + dim(f"{PROGRAM} {command.example}")]
    return "\n".join(lines)
