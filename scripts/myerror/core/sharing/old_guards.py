"""Translating the guards of my-error 0.5 into ours."""

from __future__ import annotations

import re
from dataclasses import dataclass

from myerror.core.diagnose import finding as causes
from myerror.core.guards.reviewed import reviewed_guard
from myerror.core.inputs import InputError
from myerror.core.keys import ANY_KEY, FILE_KEY
from myerror.core.mistakes.exact import Exact
from myerror.core.mistakes.mistake import Side
from myerror.core.model import EXECUTION_ERROR, Call, Guard
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import is_option
from myerror.core.triggers.form import notation_complaint, trigger_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.specs import ReviewedSpec
    from myerror.core.triggers import Conditions

# The kinds of guard that hold a regular expression, which `learn` has no flags for, and what each one searches.
ANYWHERE, IN_A_PATH, AT_A_PROGRAM = EXPRESSIONS = ("regex", "path_regex", "command_regex")

_EDITING_TOOLS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
_CALLED = {ANYWHERE: "text", IN_A_PATH: "file", AT_A_PROGRAM: "command"}
_AS_EXPRESSION = {"exact": r"\A{}\Z", "contains": "{}", "substring": "{}", "prefix": r"\A{}"}


@dataclass(frozen=True)
class OldGuard:
    tool: str
    field: str
    match: str
    pattern: str
    replacement: str
    guard_class: str
    is_on: bool
    expires_at: float | None

    @property
    def is_expression(self) -> bool:
        return self.match == "regex" or (self.match == "shell_cmd" and _reads_as_expression(self.pattern))


def _reads_as_expression(pattern: str) -> bool:
    return bool(notation_complaint(pattern) or re.search(r"\\|\.\*|\][*+]|\)\?|\w\|\w", pattern))


def translated(old: OldGuard, replacement: str) -> Guard:
    """A guard that follows the mode. The InputError says why there can be none, and quotes nothing."""
    if old.tool != "Bash" and old.tool not in _EDITING_TOOLS:
        raise InputError("it is for a tool that only triggers watch")
    if old.match not in ("regex", "shell_cmd", *_AS_EXPRESSION):
        raise InputError("its kind of match is unknown")
    try:
        return _translated(old, "Bash" if old.tool == "Bash" else "Edit", replacement)
    except InputError:
        raise InputError("its pattern is not valid") from None


def _translated(old: OldGuard, tool: str, replacement: str) -> Guard:
    is_path = tool != "Bash" and old.field.endswith("path")
    if old.match == "exact" and (is_path or tool == "Bash"):
        return reviewed_guard(tool, "exact", old.pattern, "", replacement, old.guard_class)
    kind, pattern = IN_A_PATH if is_path else ANYWHERE, old.pattern
    if old.match in _AS_EXPRESSION:
        pattern = _AS_EXPRESSION[old.match].format(re.escape(pattern))
    elif old.match == "shell_cmd" and not old.is_expression:
        commands = parse(pattern).commands
        if len(commands) == 1 and not (commands[0].redirects or commands[0].assignments):
            return reviewed_guard(tool, "command", pattern, "", replacement, old.guard_class)
        pattern = r"\s+".join(map(re.escape, pattern.split()))
    elif old.match == "shell_cmd" and tool == "Bash" and not re.search(r"\\\||[;&>]", pattern):
        kind = AT_A_PROGRAM  # One that names a pipe or the like spans more than one simple command.
    return expression_guard(tool, kind, pattern, replacement, old.guard_class)


def expression_guard(tool: str, kind: str, pattern: str, replacement: str, guard_class: str) -> Guard:
    when: Conditions
    searched = pattern
    if kind == AT_A_PROGRAM:
        flags = re.match(r"(?:\(\?[a-z]+\))*", pattern)  # They are allowed only at the very start.
        at = flags.end() if flags else 0
        searched = f"{pattern[:at]}^(?:\\S*/)?(?:{pattern[at:].removeprefix('^')})"
        when = {"command": [_program_of(pattern)], "subject": [searched]}
    elif kind == IN_A_PATH:
        when = {"edit": ["**"], "subject": [pattern]}
    else:
        when = {"tool": ["Bash"], "text": [pattern]} if tool == "Bash" else {"edit": ["**"], "text": [pattern]}
    trigger_from({"text": searched}, None, "")  # It refuses what does not compile, or matches everything.
    spec: ReviewedSpec = {
        "kind": kind,
        "key": FILE_KEY if "edit" in when else ANY_KEY,
        "trigger": f"{_CALLED[kind]} matching {pattern}",
        "tool": tool,
        "class": guard_class or EXECUTION_ERROR,
        "pattern": pattern,
        "unless": "",
        "replacement": replacement,
        "when": when,
    }
    return Guard(spec)


def _program_of(expression: str) -> str:
    """The program that every match starts with, or `*`. Knowing it lets sh answer most calls alone."""
    found = re.match(r"(?:\^|\\b)*([\w-]+)(?:\\s| )(?![*?{])", expression)
    return found[1] if found and "|" not in re.sub(r"\([^()]*\)", "", expression) else "*"


def observed(wrong: str, fix: str, root: str) -> Guard | None:
    """An automatic guard on the one simple command that the fix changed, so that it stands down as ours do.

    0.5 kept no cause with its guard, so the kind of word that was changed stands in for that.
    """
    call, fixed = Call(wrong, cwd=root, root=root), parse(fix).commands
    script = parse(wrong)
    changed = [each for each in script.commands if each.words and all(each.words != other.words for other in fixed)]
    if script.broken or len(changed) != 1:
        return None
    command, side = changed[0], Side(call, changed[0])
    kept = {word for each in fixed for word in each.words}
    at = next((at for at, word in enumerate(command.words) if word not in kept), command.first)
    finding = causes.Finding(_cause_of(command, at), "", command, command.words[at], at)
    mistake = Exact.describe(finding, side, None)
    if len(script.commands) == 1 and "missing" not in mistake.spec:
        del mistake.spec["place"]  # The old guard held in every directory.
    mistake.complete(finding, side, None)
    return Guard(mistake.spec)


def _cause_of(command: Command, at: int) -> str:
    word = command.words[at]
    if is_option(word):
        return causes.UNKNOWN_OPTION
    if "/" in word or re.search(r"\.[a-z]+$", word):
        return causes.PATH_NOT_FOUND
    return causes.COMMAND_NOT_FOUND if at <= command.first else causes.UNKNOWN_SUBCOMMAND
