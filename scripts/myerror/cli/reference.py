"""Prints docs/COMMANDS.md. It reads the arguments themselves, as argparse's own layout differs between Pythons."""

from __future__ import annotations

import argparse

from myerror.cli.catalog import GROUPS, Command
from myerror.cli.main import PROGRAM, parser_for

_INTRODUCTION = f"""\
# Commands

<!-- Generated: PYTHONPATH=scripts python3 -m myerror.cli.reference > docs/COMMANDS.md -->

Run `{PROGRAM} COMMAND`, or `python3 scripts/my_error.py COMMAND` in a checkout. Every command takes `--json`. Its keys
are stable: later releases only add to them. Ids may be typed loosely (`ERR-0007`, `err-7`, `7`).

| Exit status | Meaning |
|---|---|
| 0 | Done |
| 1 | The store or a file could not be used, or `doctor --check` found a problem |
| 2 | Bad input. One line says what, and nothing changed |
| 130 | Interrupted |
"""


def reference() -> str:
    parts = [_INTRODUCTION]
    for title, commands in GROUPS.items():
        parts += [f"## {title}\n", *map(_section, commands)]
    return "\n".join(parts)


def _section(command: Command) -> str:
    lines = [f"### {command.name}", "", f"{command.summary}.", "", "```sh", f"{PROGRAM} {command.example}", "```", ""]
    arguments = [action for action in parser_for(command)._actions if action.dest not in ("help", "json")]
    if arguments:
        lines += ["| Argument | Meaning |", "|---|---|", *map(_row, arguments), ""]
    return "\n".join(lines)


def _row(action: argparse.Action) -> str:
    value = str(action.metavar or action.dest.upper())
    shapes: dict[object, str] = {0: "", "?": f"[{value}]", "*": f"[{value}...]", "+": f"{value}..."}
    usage = f"{', '.join(action.option_strings)} {shapes.get(action.nargs, value)}".strip()
    meaning = (action.help or "") % vars(action)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in (f"`{usage}`", meaning)) + " |"


if __name__ == "__main__":
    print(reference(), end="")
