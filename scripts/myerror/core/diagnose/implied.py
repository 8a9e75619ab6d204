"""Errors whose shape says where to look, although the line may name no word of the command."""

from __future__ import annotations

import re

from myerror.core.diagnose import naming, phrases
from myerror.core.diagnose.error_lines import NOBODY, SHELL, SOME_TOOL, plain
from myerror.core.diagnose.finding import NO_WORD, PATH_NOT_FOUND, UNKNOWN_OPTION, UNKNOWN_SUBCOMMAND, Finding
from myerror.core.diagnose.naming import Complaint
from myerror.core.diagnose.phrases import Shape, distance
from myerror.core.diagnose.quoted_output import shows_text
from myerror.core.shell import Command, Script
from myerror.core.shell.anatomy import base_name, head_words, is_interpreter, modules, names
from myerror.core.shell.effects import USAGE_WORDS, is_dry_run
from myerror.core.shell.places import is_absolute, is_within, joined

_MODULE_LOADERS = names("pytest bun deno jest vitest mocha rspec")
_BARE_NOUNS = {
    **dict.fromkeys(("command", "subcommand", "choice", "operation"), UNKNOWN_SUBCOMMAND),
    **dict.fromkeys(("option", "flag", "switch", "argument", "parameter", "parameters"), UNKNOWN_OPTION),
}
_MOST_LISTED = 20
_LONGEST_EXPLANATION = 500


def unnamed(shape: Shape, complaint: Complaint) -> Finding | None:
    """A known shape that names nothing here: a tool missing inside a script, or a bare "Invalid subcommand."."""
    if shape.blames == phrases.PROGRAM and "command not found" in complaint.line and not complaint.masked:
        before, _, after = complaint.said.partition("command not found")
        return Finding(shape.cause, complaint.line, None, after.strip(": ") or before.strip(": ").rpartition(" ")[2])
    cause = _bare_cause(complaint.said)
    if cause and shape.blames in (phrases.VERB, phrases.OPTION, phrases.VALUE) and not complaint.may_be_quoted():
        tools = [command for command in complaint.tools() if command.joint != "|" and not shows_text(command)]
        if len(tools) == 1 and (complaint.who in (SOME_TOOL, NOBODY) or complaint.is_from(tools[0])):
            return Finding(cause, complaint.line, tools[0])
    return None


def bare_usage(script: Script, output: str) -> Finding | None:
    """A tool that fails with nothing but its usage blames its own arguments."""
    line = plain(output).lstrip().partition("\n")[0]
    if line.endswith(" code EUSAGE"):  # npm, for an action that one of its subcommands lacks
        tools = [command for command in script.commands if command.program == "npm" and len(head_words(command)) > 2]
        return Finding(UNKNOWN_SUBCOMMAND, line, tools[0]) if tools else None
    opening, _, usage = line.partition(":")
    if opening.strip().lower() not in USAGE_WORDS or "error:" in output.lower():
        return None
    named = [base_name(word) for word in usage.split()[:2]]
    for command in script.commands:
        if (
            len(command.argv) > 1
            and not is_dry_run(command)
            and any(base_name(word) in named for word in head_words(command))
        ):
            return Finding(UNKNOWN_OPTION, line, command)
    return None


def _misread_by_shell(shape: Shape, complaint: Complaint) -> Finding | None:
    if complaint.who != SHELL:
        return None
    line = complaint.line
    patterns = [(command, at, command.words[at]) for command in complaint.commands for at in command.globs]
    for command, at, word in patterns:
        if line.endswith((" " + word, word.removeprefix("~"), f" {word[1:]} not found")):
            return Finding(shape.cause, line, command, word, at)
    for command, at, word in patterns:
        if "(" in word.replace("$(", "") and "no matches" not in line:
            return Finding(shape.cause, line, command, word, at)
    # A pattern with a variable in it is reported as the shell expanded it.
    is_ours = not complaint.masked or (patterns and shape.blames == phrases.PATTERN)
    return Finding(shape.cause, line) if is_ours else None


def _bang(shape: Shape, complaint: Complaint) -> Finding | None:
    for command in complaint.tools():
        for at, word in enumerate(command.words):
            if "!=" in word:
                return Finding(shape.cause, complaint.line, command, "!=", at)
    return None


def _ignored_path(shape: Shape, complaint: Complaint) -> Finding | None:
    """Git lists the paths on the lines that follow."""
    listed = plain(complaint.output).partition(complaint.line)[2].split("\n")[1:_MOST_LISTED]
    for command in complaint.tools():
        if "add" not in head_words(command)[1:3]:
            continue
        paths = [f"/{joined('', word)}/" for word in command.words]
        for ignored in (entry.strip().rstrip("/") for entry in listed):
            # From a subdirectory, the command gives only the end of the path that git lists.
            ends = [ignored.split("/", skipped)[-1] for skipped in range(min(ignored.count("/"), _MOST_LISTED) + 1)]
            for at, path in enumerate(paths):
                if ignored and (f"/{ignored}/" in path or any(path.startswith(f"/{end}/") for end in ends)):
                    return Finding(shape.cause, complaint.line, command, ignored, at)
    return None


def _linted_path(shape: Shape, complaint: Complaint) -> Finding | None:
    """A linter reports a missing file as a fault at its first character."""
    opening = " ".join(plain(complaint.output[:500]).split())
    for command in complaint.tools():
        for at, word in enumerate(command.words[:_MOST_LISTED]):
            if not shows_text(command) and any(naming.position(f"{word}:{row}:1", opening) >= 0 for row in "01"):
                return Finding(shape.cause, complaint.line, command, word, at)
    return None


def _filter(shape: Shape, complaint: Complaint) -> Finding | None:
    """A runner that found nothing repeats below what it looked for."""
    below = plain(complaint.output).partition(complaint.line)[2][:_LONGEST_EXPLANATION]
    words = below.split()
    given = {word.rpartition("=")[2] for before, word in zip(words, words[1:]) if before[-1] == ":" or "=" in word}
    for command in complaint.tools() if not complaint.may_be_quoted() else ():
        for at, word in enumerate(command.words):
            if at > command.first and word in given and not shows_text(command):
                return Finding(shape.cause, complaint.line, command, word, at)
    return None


def _surplus(shape: Shape, complaint: Complaint) -> Finding | None:
    """A tool that takes no paths after `--` complains only of their number."""
    for command in complaint.tools() if complaint.who != SHELL else ():
        if "--" in command.words:
            return Finding(shape.cause, complaint.line, command, "--", command.words.index("--"))
    return None


def _missing_module(shape: Shape, complaint: Complaint) -> Finding | None:
    line = complaint.line
    if complaint.who == SHELL or "error TS" in line:
        return None
    module = line.partition("locate ")[2].partition(" ")[0] or naming.first_quoted(complaint.said)
    module = module or line.removesuffix(" (LoadError)").split()[-1]
    tools = [command for command in complaint.tools() if not shows_text(command)]
    for command in tools:
        if finding := _named_module(shape, line, command, module):
            return finding
    loaders = [command for command in tools if any(map(_loads_modules, head_words(command)))]
    blamed = loaders or ([] if complaint.masked else tools[-1:])
    return Finding(shape.cause, line, blamed[0], module) if blamed and not complaint.may_be_quoted() else None


def _named_module(shape: Shape, line: str, command: Command, module: str) -> Finding | None:
    """A finding if the command itself names the module, as a file or in an import."""
    if (is_absolute(module) or "./" in module) and (paths := naming.named_path(command, module)):
        return Finding(PATH_NOT_FOUND, line, command, paths[0].culprit, paths[0].index)
    if any(is_within(name.replace(".", "/"), module.replace(".", "/")) for name in modules(command)):
        at = command.words.index(module) if module in command.words[1:] else NO_WORD
        return Finding(shape.cause, line, command, module, at)
    return None


def _wrong_directory(shape: Shape, complaint: Complaint) -> Finding | None:
    words = complaint.lowered.replace("-", " ").replace(". ", " ").split()
    if "git" in words:
        tools = [command for command in complaint.tools() if command.program in ("git", "gh")]
    else:
        tools = [each for each in complaint.tools() if not shows_text(each) and each.program not in ("ls", "git")]
    tools.sort(key=lambda command: distance(command.program, complaint.lowered))
    owners = [command for command in tools if complaint.is_from(command) or command.program in words]
    if tools and _misses_project(complaint, words, owners) and not complaint.may_be_quoted():
        return Finding(shape.cause, complaint.line, (owners or tools)[0])
    return None


def _misses_project(complaint: Complaint, words: list[str], owners: list[Command]) -> bool:
    """Whether a line that names a project's file is an error. `owners` are the commands that it names."""
    if complaint.who != NOBODY:
        return bool(owners) or (complaint.who == SOME_TOOL and not complaint.line.startswith("E  "))
    if complaint.said.lower().startswith(("no ", "could", "can")) or "does not contain" in complaint.lowered:
        return True
    return any(words[0] == command.program for command in owners)


def _in_place(shape: Shape, complaint: Complaint) -> Finding | None:
    """BSD sed takes the word after `-i` for a backup suffix, and so the file's name for its script."""
    for command in complaint.tools():
        if (
            complaint.is_from(command)
            and "-i" in command.words
            and "" not in command.words
            and command.words[-1][:8] in complaint.said
        ):
            return Finding(shape.cause, complaint.line, command, "-i", command.words.index("-i"))
    return None


def _stub(shape: Shape, complaint: Complaint) -> Finding | None:
    """Windows has a `python` and a `python3` that only point to its Store."""
    for command in complaint.tools() if not complaint.may_be_quoted() else ():
        if command.words[command.first] in ("python", "python3"):
            return Finding(shape.cause, complaint.line, command, command.program, command.first)
    return None


def _bare_cause(said: str) -> str | None:
    """The cause that a short sentence such as "Invalid subcommand." gives."""
    sentence = re.split("[.,;]", said.lower())[0].rpartition(": ")[2].split()
    return _BARE_NOUNS.get(sentence[-1]) if 2 <= len(sentence) <= 4 and all(map(str.isalpha, sentence)) else None


def _loads_modules(word: str) -> bool:
    return is_interpreter(word) or base_name(word) in _MODULE_LOADERS


IMPLIED = {
    phrases.PATTERN: _misread_by_shell,
    phrases.SYNTAX: _misread_by_shell,
    phrases.BANG: _bang,
    phrases.STUB: _stub,
    phrases.LISTED_PATH: _ignored_path,
    phrases.FILTER: _filter,
    phrases.SURPLUS: _surplus,
    phrases.IN_PLACE: _in_place,
    phrases.LINTED_PATH: _linted_path,
    phrases.MODULE: _missing_module,
    phrases.DIRECTORY: _wrong_directory,
}
