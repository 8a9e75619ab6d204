"""Tells a call's own errors from those that it only passes on: what a file holds, or what a passing test logged."""

from __future__ import annotations

import re

from myerror.core.diagnose.error_lines import SHELL, plain, reports_failed_tests, source_of
from myerror.core.shell import Command, Script
from myerror.core.shell.anatomy import BUILTINS, READERS, base_name, head_words, names

_SHOWING_VERBS = names("log logs show diff blame grep view")
_GOOD_ENDINGS = ("ok  \t", "build success", "[info] build success", "** test succeeded", "** build succeeded")
_UNSIGNED_OPENINGS = ("error:", "usage:", "unknown ", "unrecogni", "invalid ")
_OTHER_NAMES = names("bfs ugrep grep gawk mawk gzip")  # what `find`, `egrep`, `awk` and `zcat` may call themselves
_PROGRESS = (
    *("warn", "note", "info", "hint", "entering", "leaving", "download", "finding", "added", "upgraded", "removing"),
    *("nothing", "no work", "up to date", "up-to-date", "success", "done", "running", "using", "created"),
    *("wird betreten", "wird verlassen", "ingresso nella", "uscita dalla", "se entra en", "se sale del"),
    *("on entre dans", "on quitte", "entrando no", "saindo do", "a entrar na", "a sair da"),
    *("nichts zu tun", "ist bereits aktuell", "nessuna operazione", "è aggiornato", "no se hace nada"),
    *("está actualizado", "rien à faire", "est à jour", "nada a ser feito", "está atualizado"),
)
_PASSES = names("pass passed passing")
_CLOSING_LINES = 12
_OPENING_LINES = 2


def shows_text(command: Command) -> bool:
    """Its ordinary output is other people's text, errors and all."""
    return command.program in READERS or not _SHOWING_VERBS.isdisjoint(head_words(command)[1:])


def own_lines(lines: list[str], script: Script, output: str) -> list[str]:
    """Of the suspect lines of a call that claims success, those that its own programs may have said."""
    tools = [command for command in script.commands if command.program and command.program not in BUILTINS]
    jobs = [command for command in tools if command.program not in READERS or command.program == "xargs"]
    if len(jobs) > 1:  # there is no telling whose output is where
        return lines
    text = plain(output).strip()
    if not jobs:
        return _of_readers(lines, tools, text)
    if jobs[0].program in ("git", "gh") and shows_text(jobs[0]):
        return _of_git_showing(lines, tools, script.commands[: jobs[0].number], text)
    after = _after_good_ending(text.rsplit("\n", _CLOSING_LINES)[-_CLOSING_LINES:])
    if after is None or any(reports_failed_tests(line.strip().lower()) for line in lines):
        return lines
    return _signed(lines, tools, after)


def complains(command: Command, output: str) -> bool:
    """Whether the program signed an error, or gave up. It is too slow to ask of every success."""
    for line in plain(output).lower().split("\n"):
        signer, _, said = line.partition(": ")
        if signer == command.program.lower() and said and not any(news in said for news in _PROGRESS):
            return True
        if line.strip("= ").startswith("no tests ran"):
            return True
        if f"{command.program.lower()} --help" in line and output.strip().count("\n") < _OPENING_LINES:
            return True  # all that `| tail` left of its complaint
        if not shows_text(command) and (line.endswith(" aborted!") or _is_perl_death(line)):
            return True
    return False


def _of_readers(lines: list[str], tools: list[Command], text: str) -> list[str]:
    """Most readers put their name before their errors."""
    if "parse error" in text.partition("\n")[0]:
        return lines
    return _signed(lines, tools, [line for line in lines if _is_about_usage(line, text)])


def _of_git_showing(lines: list[str], tools: list[Command], before: list[Command], text: str) -> list[str]:
    """Git fails before it shows anything, so its errors open the output."""
    earlier = [command.program for command in before]
    if not {"cd", "echo"}.issuperset(earlier):
        return lines
    count = _OPENING_LINES + earlier.count("echo")
    opening = text.split("\n", count)[:count]
    return _signed(lines, tools, opening + [line for line in lines if line.startswith("fatal")])


def _is_perl_death(line: str) -> bool:
    return " at " in line and bool(re.search(r" line \d+\.$", line))


def _is_about_usage(line: str, text: str) -> bool:
    return text.startswith(line.strip()) and line.lower().startswith(_UNSIGNED_OPENINGS)


def _signed(lines: list[str], tools: list[Command], also: list[str]) -> list[str]:
    # A wrapper, or the missing file itself, may open the line too.
    signers = {SHELL, *_OTHER_NAMES, *(base_name(word) for command in tools for word in command.words)}
    kept = {line.strip() for line in also}
    return [line for line in lines if line.strip() in kept or source_of(line)[0] in signers]


def _after_good_ending(closing: list[str]) -> list[str] | None:
    """The lines that follow a test run's or a build's report of success; None without such a report."""
    for at in range(len(closing) - 1, -1, -1):
        lowered = closing[at].lower()
        words = lowered.replace(",", " ").replace(";", " ").split()
        if lowered.startswith(_GOOD_ENDINGS) or any(
            (count.isdigit() and count != "0" and noun in _PASSES) or (count, noun) == ("0", "failures")
            for count, noun in zip(words, words[1:])
        ):
            return closing[at + 1 :]
    return None
