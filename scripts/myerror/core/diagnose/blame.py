"""Turns error lines into findings: a cause, and the part of this command that is at fault."""

from __future__ import annotations

from functools import lru_cache

from myerror.core.diagnose import error_lines, naming, phrases
from myerror.core.diagnose.error_lines import NOBODY, QUOTE, SHELL, SOME_TOOL, UNNAMED, own_marker
from myerror.core.diagnose.finding import GIT_PATHSPEC, UNKNOWN_OPTION, WRONG_DIRECTORY, Finding
from myerror.core.diagnose.implied import IMPLIED, unnamed
from myerror.core.diagnose.naming import Complaint
from myerror.core.diagnose.phrases import SHAPES, Shape
from myerror.core.diagnose.quoted_output import shows_text
from myerror.core.shell import Command, Script
from myerror.core.shell.anatomy import (
    BUILTINS,
    FORGIVEN,
    READERS,
    base_name,
    head,
    head_words,
    is_option,
    is_verb,
    names,
)

_NAMERS = {
    phrases.PROGRAM: naming.named_program,
    phrases.WRAPPED: naming.named_program,
    phrases.VERB: naming.named_verb,
    phrases.OPTION: naming.named_option,
    phrases.VALUE: naming.named_value,
    phrases.PATH: naming.named_path,
}
_OWN_DESPITE_LOOKS = {
    error_lines.ZIP_WARNING: phrases.PATH,
    error_lines.OS_ERROR: phrases.LINTED_PATH,
    error_lines.LINTER_ERROR: phrases.LINTED_PATH,
    error_lines.CARET: phrases.BANG,
    error_lines.GIT_DIFF_WARNING: phrases.DIRECTORY,
}
_VERSION_MANAGERS = names("pyenv rbenv nodenv goenv jenv")  # Their shim for a program signs errors with their name.
# The target exists, and something that it depends on does not.
_NEEDED_BY = ("needed by", "necessári", "necesari", "nécessaire", "benötigt", "necessari", "required by")
_MOST_COMMANDS = 40
_MOST_COMPLAINTS = 16  # lines that fit a shape, from each end of the output


def findings(script: Script, output: str, lines: list[str], *, masked: bool) -> list[Finding]:
    """Those that name their culprit come first. `masked`: the call claimed success, so more proof is needed."""
    commands = script.commands[:_MOST_COMMANDS]
    if masked and not any(_is_forgiven(command) for command in commands[-1:] if not command.hidden):
        commands = [command for command in commands if command.hidden]
    found: dict[tuple[str, str], Finding] = {}
    for complaint, shapes in _complaints(script, commands, output, lines, masked=masked):
        finding = _read(complaint, shapes)
        if finding and _lacks_a_repository(finding, output):
            finding = Finding(WRONG_DIRECTORY, finding.line, finding.command)
        if finding:
            found.setdefault((finding.cause, finding.culprit), finding)
    return sorted(found.values(), key=lambda finding: (finding.command is None, not finding.culprit))


def _complaints(
    script: Script, commands: list[Command], output: str, lines: list[str], *, masked: bool
) -> list[tuple[Complaint, list[Shape]]]:
    """The lines that fit a known shape, each with the shapes that it fits."""
    complaints = []
    for line in dict.fromkeys(lines):
        complaint = Complaint(line, commands, output, masked=masked)
        # A line that the command itself spells out was echoed.
        if (complaint.who != QUOTE or own_marker(line)) and line.strip() not in script.source:
            shapes = _shapes_of(complaint.lowered)
            complaints += [(complaint, shapes)] if shapes else []
    del complaints[_MOST_COMPLAINTS:-_MOST_COMPLAINTS]
    return complaints


@lru_cache(maxsize=1024)  # A history holds the same lines again and again.
def _shapes_of(lowered: str) -> list[Shape]:
    return [shape for shape in SHAPES if shape.fits(lowered)]


def _lacks_a_repository(finding: Finding, output: str) -> bool:
    """Outside a repository, `git diff` falls back on `--no-index`, which rejects options that it otherwise takes."""
    command = finding.command
    if finding.cause != UNKNOWN_OPTION or command is None or command.program != "git":
        return False
    return ": git diff --no-index " in output and "--no-index" not in command.words


def _is_forgiven(command: Command) -> bool:
    return command.program in FORGIVEN or head_words(command) in (["git", "diff"], ["git", "grep"])


def _read(complaint: Complaint, shapes: list[Shape]) -> Finding | None:
    if complaint.who == QUOTE:
        shapes = [shape for shape in shapes if shape.blames == _OWN_DESPITE_LOOKS[own_marker(complaint.line)]]
    for shape in shapes:
        finding = _named(shape, complaint) if shape.blames in _NAMERS else IMPLIED[shape.blames](shape, complaint)
        if finding:
            return finding
    return unnamed(shapes[0], complaint) if shapes else None


def _named(shape: Shape, complaint: Complaint) -> Finding | None:
    """The line names a word of a command: of the one that printed it if it can, and then the first one."""
    named = []
    for command in complaint.commands:
        own = complaint.is_from(command)
        # In `haed: applet not found` the opening word is the culprit, not the program that printed it.
        is_signed = complaint.who in UNNAMED or (
            own and (complaint.who == command.program or "error:" in complaint.line)
        )
        text = complaint.said if is_signed or (own and shape.blames != phrases.VERB) else complaint.line
        for mention in _NAMERS[shape.blames](command, text):
            at, index, culprit = mention.offset, mention.index, mention.culprit
            is_prose = shape.blames == phrases.PATH and culprit.isalpha() and index in head(command)
            named.append(
                ((not own, is_prose, at, -len(culprit)), Finding(shape.cause, complaint.line, command, culprit, index))
            )
    for _, finding in sorted(named, key=lambda each: each[0])[:_MOST_COMPLAINTS]:
        if finding.command and _is_credible(shape, complaint, finding.command, finding):
            return finding
    return None


def _is_credible(shape: Shape, complaint: Complaint, command: Command, finding: Finding) -> bool:
    """Whether the line really blames the word of the command that it holds."""
    who, culprit = complaint.who, finding.culprit
    if _is_another_error(shape, complaint.lowered, command, culprit):
        return False
    if shape.blames in (phrases.PROGRAM, phrases.WRAPPED):
        return _is_missing_program(shape, complaint, command, finding.at)
    if command.program in ("hash", "type", "command"):
        return False
    if shape.blames == phrases.PATH and _is_target(command, finding.at):
        return False
    if who == SHELL:
        return shape.blames == phrases.PATH or (shape.blames != phrases.VERB and command.program in BUILTINS)
    if complaint.is_from(command) or who == base_name(culprit.rstrip("/")):
        return True
    if who in UNNAMED:
        return _is_credible_unsigned(shape, complaint, command, finding)
    return _is_credible_from_another(shape, complaint, command, culprit)


def _is_another_error(shape: Shape, lowered: str, command: Command, culprit: str) -> bool:
    """Whether the line fits the shape only by accident."""
    # `cat: task.py: No such file` is not about a task.
    if ("." in culprit or "/" in culprit) and not shape.fits(lowered.replace(culprit.lower(), "")):
        return True
    if shape.blames == phrases.VERB:
        return ": command not found" in lowered or any(words in lowered for words in _NEEDED_BY)
    if shape.cause == GIT_PATHSPEC:
        is_bad_new_name = "valid branch name" in lowered
        return is_bad_new_name or {"git", "gh"}.isdisjoint([command.program, *head_words(command)])
    return False


def _is_credible_from_another(shape: Shape, complaint: Complaint, command: Command, culprit: str) -> bool:
    """A program may hand a long option or a file on to one of another name, as `gcc` does to `cc1`."""
    is_file = shape.blames == phrases.PATH and "." in culprit and complaint.said.startswith("fatal error: ")
    handed_on = is_file or (shape.blames == phrases.OPTION and culprit.startswith("--"))
    return (not complaint.masked or (handed_on and not complaint.may_be_quoted())) and not shows_text(command)


def _is_credible_unsigned(shape: Shape, complaint: Complaint, command: Command, finding: Finding) -> bool:
    if command.program in BUILTINS or command.program == "which" or complaint.line.startswith("E  "):
        return False
    if shape.blames == phrases.PATH and finding.culprit.isalpha() and finding.at in head(command):
        return naming.is_marked(finding.culprit, complaint.said)  # In "branch not found", `branch` is only a word.
    if not complaint.masked or not shows_text(command):
        return True
    is_error = complaint.who == SOME_TOOL or complaint.lowered.startswith(("unknown ", "invalid ", "unrecogni"))
    return is_error and (shape.blames in (phrases.OPTION, phrases.VALUE) or command.program not in READERS)


def _is_target(command: Command, index: int) -> bool:
    """A recipe or a package's script. When a file or a program of its name is missing, it has itself been found."""
    if index <= command.first or not is_verb(command.words[index]):
        return False
    previous = command.words[index - 1]
    if command.program in ("make", "gmake", "just"):
        return not is_option(previous)
    return command.program in ("npm", "pnpm") and previous in ("run", "run-script")


def _is_missing_program(shape: Shape, complaint: Complaint, command: Command, index: int) -> bool:
    word, who = command.words[index], complaint.who
    is_wrapper = who in [base_name(command.words[at]) for at in command.wrappers if at < index]
    if shape.blames == phrases.WRAPPED:
        return is_wrapper and index == command.first and "/" not in word
    clauses = [clause.strip(naming.QUOTES + " ") for clause in complaint.said.split(":")]
    if "interpreter" in complaint.lowered or "required file" in complaint.lowered:
        return who == SHELL and base_name(clauses[0]) == base_name(word)
    if not _stands_beside_phrase(shape, clauses, word, complaint):
        return False
    return (
        _may_miss_launched(complaint, command, index)
        if index > command.first
        else is_wrapper or _may_miss(complaint, word)
    )


def _stands_beside_phrase(shape: Shape, clauses: list[str], word: str, complaint: Complaint) -> bool:
    """A missing program is named beside the phrase. In `npm test`, whose script lacks a tool, `test` is not."""
    who = complaint.who
    shell = complaint.lowered.partition(":")[0] if who == SHELL else ""  # A phrase may open with the shell's name.
    return any(
        word in clauses[max(at - 1, 0) : at + 2] or (word in clause.split() and who != SHELL) or f'"{word}"' in clause
        for at, clause in enumerate(clauses)
        if shape.fits(f"{shell}: {clause.lower()}")
    )


def _may_miss(complaint: Complaint, program: str) -> bool:
    """Whether the line comes from something that looks this program up: the shell, or a version manager's shim."""
    is_shim = complaint.who in _VERSION_MANAGERS or "no version is set" in complaint.lowered
    return is_shim or complaint.who in (SHELL, program)


def _may_miss_launched(complaint: Complaint, command: Command, index: int) -> bool:
    """The same, for a program that a launcher such as `npx` was to run."""
    if complaint.who == SHELL:
        return not _is_target(command, index)
    return complaint.who != NOBODY or not complaint.masked
