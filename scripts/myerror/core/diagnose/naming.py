"""Finds the part of a command that an error line names, and the commands that could have said it."""

from __future__ import annotations

import re

from myerror.core.diagnose.error_lines import UNNAMED, source_of
from myerror.core.diagnose.quoted_output import shows_text
from myerror.core.shell import Command
from myerror.core.shell.anatomy import (
    BUILTINS,
    base_name,
    head,
    head_words,
    is_option,
    letters,
    names,
    option_name,
    options,
    unversioned,
)

QUOTES = "'\"`‘’“”«»„"
_OPENS = QUOTES + " \t([<:=,"
_CLOSES = QUOTES + " \t)]>:=,;?!"
_OWNING_WORDS = ("for", "to", "of", "with", "para", "pour", "für", "per")
_ABOUT_VALUE = (
    "invalid value", "invalid choice", "invalid int", "value", "requires", "expect", "needs", "must", "argument",
)  # fmt: skip
_SAID_OF_A_NAME = (
    *("not found", "found", "does not", "is not", "nicht ", "entspricht", "ist kein", "no concuerda", "no es un"),
    *("no válido", "ne correspond", "n'est pas", "non corrisponde", "non è un", "não corresponde", "não é um"),
)
_MOST_WORDS = 200


_REPLACES = {"bfs": "find", "ugrep": "grep"}  # A host may run these in place of the usual programs.
# Programs that only start another, which then signs errors with its own name.
_FRONTS = {
    "gzip": names("zcat gunzip zgrep"),
    "xz": names("xzcat unxz"),
    "zstd": names("zstdcat unzstd"),
    "grep": names("egrep fgrep rgrep zgrep"),
}


class Complaint:
    """An error line, with the commands that may have printed it."""

    __slots__ = ("commands", "line", "lowered", "masked", "output", "said", "who")

    def __init__(self, line: str, commands: list[Command], output: str, *, masked: bool) -> None:
        self.line = line
        self.lowered = line.lower().replace("’", "'")
        self.who, self.said = source_of(line)
        self.commands = commands  # those that can have failed
        self.output = output
        self.masked = masked

    def tools(self) -> list[Command]:
        return [command for command in self.commands if command.program and command.program not in BUILTINS]

    def may_be_quoted(self) -> bool:
        """The call claims success and prints a file or a log, so a line that names nothing of it proves nothing."""
        return self.masked and any(
            command.joint != "|" and shows_text(command) for command in self.tools() if command.program != "git"
        )

    def is_from(self, command: Command) -> bool:
        """The line opens with the name of this command's program."""
        if self.who in UNNAMED or not command.words:
            return False
        if self.who == "__main__.py":
            return "-m" in head_words(command)
        if command.program in _FRONTS.get(self.who, ()):
            return True
        who = _REPLACES.get(self.who, self.who)
        own = [base_name(word) for word in (*head_words(command), *(command.words[at] for at in command.wrappers))]
        return any(who in (name, "g" + name) or unversioned(name) == unversioned(who) != "" for name in own)


class Mention:
    """A part of a command that a line holds."""

    __slots__ = ("culprit", "index", "offset")

    def __init__(self, offset: int, index: int, culprit: str) -> None:
        self.offset = offset  # in the line
        self.index = index  # of the command's word
        self.culprit = culprit


def position(name: str, text: str, *, path: bool = False) -> int:
    """Where `text` holds `name` as a whole, else -1. A `path` may also end a longer path."""
    at = text.find(name) if name else -1
    while at >= 0:
        end = at + len(name)
        opens = at == 0 or text[at - 1] in _OPENS or (path and (text[at - 1] == "/" or name[0] == "/"))
        after = text[end : end + 2]
        if opens and (after[:1] in _CLOSES or after in (".", ". ") or (path and after.rstrip(_CLOSES) == "/")):
            return at
        at = text.find(name, at + 1)
    return -1


def is_marked(name: str, text: str) -> bool:
    """Stricter than `_is_set_off`: in quotes, or beside a colon."""
    return _quoted_position(name, text) >= 0 or f"{name}:" in text or text.endswith((f": {name}", f"/{name}"))


def named_option(command: Command, text: str) -> list[Mention]:
    found = []
    for index in [at for at in options(command)[:_MOST_WORDS] if at not in head(command)]:
        name = option_name(command.words[index])
        at = _option_position(name, text)
        places = [(at, name)] if at >= 0 else [(_letter_position(each, text), f"-{each}") for each in letters(name)]
        found += [Mention(at, index, culprit) for at, culprit in places if at >= 0 and not _is_about_value(text, at)]
    return found


def named_value(command: Command, text: str) -> list[Mention]:
    """The value of an option, or one item of a list such as `--json a,b`."""
    words, found = command.words, []
    for index in options(command)[:_MOST_WORDS]:
        name, equals, value = words[index].partition("=")
        if not equals and index + 1 < len(words) and not is_option(words[index + 1]):
            index, value = index + 1, words[index + 1]
        for item in value.split(",")[:_MOST_WORDS]:
            at = _set_off_position(item, text)
            if at < 0 and "must be" in text and item == value:  # only the option and its choices are named
                at = position(name, text)
            if at >= 0:
                found.append(Mention(at, index, item))
    return found


def named_verb(command: Command, text: str) -> list[Mention]:
    words, found = command.words, []
    for index in range(command.first + 1, min(len(words), _MOST_WORDS)):
        at = -1 if is_option(words[index]) else _set_off_position(words[index], text)
        if at < 0 and words[index][:1] == "." and words[index][1:].isalpha():  # SQLite drops the dot
            at = _quoted_position(words[index][1:], text)
        # In `unknown command "compose confg"` the last word is the wrong one.
        if at >= 0 and not (index + 1 < len(words) and text.startswith(" ".join(words[index : index + 2]), at)):
            found.append(Mention(at, index, words[index]))
    return found


def named_program(command: Command, text: str) -> list[Mention]:
    """The program itself, a wrapper, or the program that a launcher such as `npx` was to run."""
    words = command.words
    indexes = (*command.wrappers, *head(command)) if words else ()
    return [
        Mention(at, index, words[index]) for index in indexes if (at := position(words[index], text, path=True)) >= 0
    ]


def named_path(command: Command, text: str) -> list[Mention]:
    candidates = list(enumerate(command.words[:_MOST_WORDS]))
    candidates += [(-1, target) for operator, target in command.redirects if not operator.endswith("&")]
    found = []
    for index, word in candidates:
        if index == command.first and "/" not in word:
            continue
        path = word.partition("=")[2] if is_option(word) and not _is_library(word, text) else word
        for form in (
            path,
            path.removeprefix("./").lstrip("~@").rstrip("/"),
            path.partition("::")[0],
            path.partition(":")[2],
            path.partition("=")[2],
        ):
            at = position(form, text, path=True) if form.strip("./") else -1
            if at >= 0 and _is_set_off(form, text, at):
                found.append(Mention(at, index, path))
                break
    return found


def first_quoted(text: str) -> str:
    match = re.search(f"(?<![^ ])[{QUOTES}]([^{QUOTES}]*)", text)
    return match[1] if match else ""


def _is_set_off(name: str, text: str, at: int) -> bool:
    """Quotes, a colon or the line's end show that `name` is being named, and is not just a word of the sentence."""
    before, after = text[:at].rstrip(), text[at + len(name) :].lstrip()
    if not name.isalpha() or after in ("", ".") or after[0] == ":":
        return True
    if before[-1:] in QUOTES + ":/" or text[at + len(name)] in QUOTES:
        return True
    return after.startswith(_SAID_OF_A_NAME)


def _option_position(name: str, text: str) -> int:
    at = position(name, text) if name != "--" else -1
    if at < 0 and len(name) > 3:
        # Git and yargs drop the dashes, and Go prints only one.
        bare = name.lstrip("-")
        at = max(position("-" + bare, text), _set_off_position(bare, text))
    if at < 0 and len(name) > 2 and name.startswith("--") and text.endswith(" -- -"):
        at = len(text) - 1  # BSD tools take a long option for the letter `-`.
    return at


def _letter_position(letter: str, text: str) -> int:
    return max(position(f"-{letter}", text), position(f"-- {letter}", text), _quoted_position(letter, text))


def _is_library(word: str, text: str) -> bool:
    return word.startswith("-l") and f"find {word}" in text


def _is_about_value(text: str, at: int) -> bool:
    """In "invalid number for --depth" and "--depth: invalid value" the option is known, and its value is wrong."""
    before = [
        word for word in text[:at].lower().strip(QUOTES + " ").split()[-3:] if word not in ("the", "option", "flag")
    ]
    after = text[at:].lower().partition(" ")[2]
    return before[-1:] in [[word] for word in _OWNING_WORDS] or after.lstrip(QUOTES + ": ").startswith(_ABOUT_VALUE)


def _set_off_position(name: str, text: str) -> int:
    if name not in text:
        return -1
    at = _quoted_position(name, text)
    if at < 0:
        at = position(name, text)
    return at if at >= 0 and _is_set_off(name, text, at) else -1


def _quoted_position(name: str, text: str) -> int:
    for opening in QUOTES:
        if opening in text:
            for space in ("", " "):
                at = text.find(opening + space + name) if name else -1
                end = at + 1 + len(space) + len(name)
                if at >= 0 and text[end:].lstrip()[:1] in tuple(QUOTES):
                    return end - len(name)
    return -1
