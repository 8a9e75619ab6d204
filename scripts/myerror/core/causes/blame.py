"""Turns error lines into findings: a cause, and the part of this command that is at fault."""

from __future__ import annotations

from myerror.core.anatomy import BUILTINS, READERS, base_name, head_words, is_interpreter, modules, unversioned
from myerror.core.causes import naming, phrases
from myerror.core.causes.finding import NO_WORD, PATH_NOT_FOUND, UNKNOWN_OPTION, Finding
from myerror.core.causes.phrases import SHAPES, Shape
from myerror.core.causes.voice import NOBODY, QUOTE, SHELL, speaker
from myerror.core.places import is_absolute, is_within, joined
from myerror.core.shell import Command, Script
from myerror.core.trouble import plain

_NAMERS = {
    phrases.PROGRAM: naming.named_program,
    phrases.VERB: naming.named_verb,
    phrases.OPTION: naming.named_option,
    phrases.VALUE: naming.named_value,
    phrases.PATH: naming.named_path,
}
_STAND_INS = {"bfs": "find", "ugrep": "grep"}  # the client replaces these programs with its own
_SHOWS_TEXT = ("log", "logs", "show", "diff", "blame", "grep")
_MOST_COMMANDS = 60
_MOST_FINDINGS = 8


class Blame:
    __slots__ = ("commands", "masked", "output")

    def __init__(self, script: Script, output: str, *, masked: bool) -> None:
        # Under exit 0, only a command whose status was hidden can have failed.
        suspects = [
            command for command in script.commands if not masked or command.hidden or command is script.commands[-1]
        ]
        self.commands = suspects[:_MOST_COMMANDS]
        self.output = output
        self.masked = masked

    def findings(self, lines: list[str]) -> list[Finding]:
        found: dict[tuple[str, str], Finding] = {}
        for line in dict.fromkeys(lines):
            finding = self._read(line)
            if finding:
                found.setdefault((finding.cause, finding.culprit), finding)
                if len(found) == _MOST_FINDINGS:
                    break
        return sorted(found.values(), key=lambda finding: (finding.command is None, not finding.culprit))

    def _read(self, line: str) -> Finding | None:
        who, said = speaker(line)
        if who == QUOTE:
            return None
        lowered = line.lower().replace("’", "'")
        fitting = [shape for shape in SHAPES if shape.fits(lowered)]
        for shape in fitting:
            finding = (
                self._named(shape, line, who, said) if shape.blames in _NAMERS else self._implied(shape, line, who)
            )
            if finding:
                return finding
        return self._unnamed(fitting[0], line, who, said) if fitting and not self.masked else None

    def _named(self, shape: Shape, line: str, who: str, said: str) -> Finding | None:
        """The line names a word of the command."""
        if who == SHELL and shape.blames not in (phrases.PROGRAM, phrases.PATH, phrases.OPTION):
            return None
        best: tuple[tuple[bool, int, int], Finding] | None = None
        for command in self.commands:
            own = _is_voice_of(who, command)
            text = said if own or who in (SHELL, NOBODY) else line
            for at, index, culprit in _NAMERS[shape.blames](command, text):
                if shape.blames == phrases.PROGRAM and not _is_missing_program(command, index, who, text, at):
                    continue
                rank = (not own, at, -len(culprit))
                if (best is None or rank < best[0]) and self._may_speak(shape, who, command, culprit, line):
                    best = rank, Finding(shape.cause, line, command, culprit, index)
        return best[1] if best else None

    def _may_speak(self, shape: Shape, who: str, command: Command, culprit: str, line: str) -> bool:
        if who == SHELL:
            return shape.blames != phrases.OPTION or command.program in BUILTINS
        if _is_voice_of(who, command) or who == base_name(culprit.rstrip("/")):
            return True
        if who != NOBODY:
            return not self.masked and not _shows_text(command)
        if command.program in BUILTINS or (line.startswith("E  ") and shape.blames != phrases.MODULE):
            return False
        if not self.masked or not _shows_text(command):
            return True
        return line.lower().startswith(("fatal", "error", "unknown")) and (
            shape.blames == phrases.OPTION or command.program not in READERS
        )

    def _implied(self, shape: Shape, line: str, who: str) -> Finding | None:
        """The shape itself says where to look."""
        kind, cause = shape.blames, shape.cause
        if kind in (phrases.PATTERN, phrases.SYNTAX):
            return self._misread_by_shell(shape, line) if who == SHELL else None
        tools = [command for command in self.commands if command.program and command.program not in BUILTINS]
        if kind == phrases.BANG:
            return _first(Finding(cause, line, c, "!=", at) for c in tools for at, w in enumerate(c.words) if "!=" in w)
        if kind == phrases.LISTED_PATH:
            return self._ignored_path(cause, line, tools)
        if who == SHELL:
            return None
        if kind == phrases.SURPLUS:
            return _first(Finding(cause, line, c, "--", c.words.index("--")) for c in tools if "--" in c.words)
        if kind == phrases.MODULE:
            return self._missing_module(cause, line, [command for command in tools if not _shows_text(command)])
        said = line.lower()
        if "git" in said.replace("-", " ").split():
            tools = [command for command in tools if command.program in ("git", "gh")]
        else:
            tools = [command for command in tools if not _shows_text(command) and command.program not in ("ls", "git")]
        owners = [command for command in tools if _is_voice_of(who, command) or command.program in said.split()]
        if said.startswith(("warn", "npm warn", "e  ")) or not (owners or who == NOBODY):
            return None
        if self.masked and not owners and speaker(line)[1] == line.strip() and not said.startswith(("no ", "could")):
            return None
        return _first(Finding(cause, line, command) for command in owners or tools)

    def _misread_by_shell(self, shape: Shape, line: str) -> Finding | None:
        patterns = [(command, at, command.words[at]) for command in self.commands for at in command.globs]
        for command, at, word in patterns:
            if line.endswith((" " + word, word.removeprefix("~"), f" {word[1:]} not found")):
                return Finding(shape.cause, line, command, word, at)
        for command, at, word in patterns:
            if "(" in word and ("(" in line[1:] or "no matches" not in line):
                return Finding(shape.cause, line, command, word, at)
        return Finding(shape.cause, line) if not self.masked or (patterns and shape.blames == phrases.PATTERN) else None

    def _ignored_path(self, cause: str, line: str, tools: list[Command]) -> Finding | None:
        listed = plain(self.output).partition(line)[2].split("\n")[1:20]
        for command in tools:
            if "add" not in head_words(command)[1:3]:
                continue
            for ignored in (entry.strip().rstrip("/") for entry in listed):
                for at, word in enumerate(command.words):
                    path = joined("", word) or ""
                    if ignored and (is_within(path, ignored) or f"/{ignored}/" in f"{path}/"):
                        return Finding(cause, line, command, ignored, at)
        return None

    def _missing_module(self, cause: str, line: str, tools: list[Command]) -> Finding | None:
        module = naming.first_quoted(line) or line.partition("locate ")[2].partition(" ")[0] or line.split()[-1]
        if ": error TS" in line or line.startswith("error TS"):
            return None
        for command in tools:
            if is_absolute(module):
                for _, at, path in naming.named_path(command, line):
                    return Finding(PATH_NOT_FOUND, line, command, path, at)
            if any(is_within(name.replace(".", "/"), module.replace(".", "/")) for name in modules(command)):
                at = command.words.index(module) if module in command.words[1:] else NO_WORD
                return Finding(cause, line, command, module, at)
        runners = [command for command in tools if any(_loads_modules(word) for word in head_words(command))]
        if not runners and not self.masked:
            runners = tools[-1:]
        return Finding(cause, line, runners[0], module) if runners else None

    def _unnamed(self, shape: Shape, line: str, who: str, said: str) -> Finding | None:
        """The call failed with a known shape of error that names no word of it."""
        if shape.blames == phrases.PROGRAM and "command not found" in line:
            missing = said.partition("command not found")
            return Finding(shape.cause, line, None, missing[2].strip(": ") or missing[0].strip(": ").split(" ")[-1])
        opening = said.lower().split()[:2]
        if shape.blames in (phrases.VERB, phrases.OPTION) and len(opening) == 2:
            bare = opening[1].rstrip(".") in ("subcommand", "command", "option") and opening[1].endswith(".")
            tools = [c for c in self.commands if c.program and c.program not in BUILTINS and c.joint != "|"]
            if (bare or len(said.split()) == 2) and len(tools) == 1 and (who == NOBODY or _is_voice_of(who, tools[0])):
                return Finding(shape.cause, line, tools[0])
        return None

    def bare_usage(self) -> Finding | None:
        """A tool that answers with nothing but its usage blames its own arguments."""
        line = plain(self.output).lstrip().partition("\n")[0]
        opening, _, usage = line.partition(":")
        if opening.strip().lower() not in ("usage", "uso", "utilisation", "aufruf", "verwendung", "utilizzo"):
            return None
        if "error" in self.output.lower():
            return None
        names = [base_name(word) for word in usage.split()[:2]]
        return _first(
            Finding(UNKNOWN_OPTION, line, command)
            for command in self.commands
            if any(base_name(word) in names for word in head_words(command)) and len(command.argv) > 1
        )


TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def _first(findings: Iterator[Finding]) -> Finding | None:
    return next(findings, None)


def _is_voice_of(who: str, command: Command) -> bool:
    if who in (SHELL, NOBODY) or not command.words:
        return False
    who = _STAND_INS.get(who, who)
    names = [base_name(word) for word in (*head_words(command), *(command.words[at] for at in command.wrappers))]
    return any(who in (name, "g" + name) or (unversioned(name) == unversioned(who) != "") for name in names)


def _is_missing_program(command: Command, index: int, who: str, text: str, at: int) -> bool:
    """`pytest` in `npx pytest` can be missing; `test` in `npm test`, whose script lacks a tool, is only a word."""
    if not naming.is_set_off(command.words[index], text, at):
        return False
    if index > command.first:
        return True
    if text[:at].endswith("/") and "bad interpreter" not in text and "required file" not in text:
        return False
    return who == SHELL or (index > 0 and _is_voice_of(who, command) and who != command.program)


def _shows_text(command: Command) -> bool:
    return command.program in READERS or any(word in _SHOWS_TEXT for word in head_words(command)[1:])


def _loads_modules(word: str) -> bool:
    return is_interpreter(word) or base_name(word) in ("pytest", "bun", "deno", "jest", "vitest", "mocha", "rspec")
