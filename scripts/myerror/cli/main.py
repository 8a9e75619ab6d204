"""The command line's entry point, and the one place where errors become messages."""

from __future__ import annotations

import argparse
import json
import sys

from myerror import __version__
from myerror.cli import parsing, terminal
from myerror.cli.catalog import Command
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.store import db as database
from myerror.store import settings_file

BAD_INPUT = 2
FAILED = 1
INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    try:
        return _dispatch(words)
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except (database.NewerSchemaError, database.ForeignDatabaseError) as error:
        return _fail(str(error), FAILED)
    except database.Error as error:
        return _fail(f"the database could not be used ({error}); `my-error doctor` says how to mend it", FAILED)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), FAILED)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["help"] and len(words) > 1:
        words = [words[1], "--help"]
    if not words or words[0] in ("-h", "--help", "help"):
        terminal.show(parsing.overview())
        return 0
    if words[0] in ("-V", "--version", "version"):
        terminal.show(f"{parsing.PROGRAM} {__version__}")
        return 0
    command, args = parsing.parse(words)
    output = _run(command, args)
    if args.json:
        terminal.write(json.dumps(output.data, indent=2) + "\n", sys.stdout)
    elif output.text:
        terminal.show(output.text)
    return output.status


def _run(command: Command, args: argparse.Namespace) -> Output:
    here = Workspace()
    try:
        try:
            output: Output = command.module().run(args, here)
        except database.Error as error:
            if not database.is_corrupt(error):
                raise
            from myerror.app.upkeep import repair

            here.close()
            if notice := repair(here.directory, here.now):
                terminal.show(notice, sys.stderr)
            output = command.module().run(args, here)
    finally:
        here.close()
    if command.name != "doctor" and (
        complaint := settings_file.complaint(here.directory, settings_file.read(here.directory))
    ):
        terminal.show(f"{parsing.PROGRAM}: {complaint}", sys.stderr)
    return output


def _fail(message: str, status: int) -> int:
    terminal.show(f"{parsing.PROGRAM}: {' '.join(message.split())}", sys.stderr)
    return status
