"""What a finished call leaves for `ran` and `changed`: the files it wrote, and the checks that passed or failed."""

from __future__ import annotations

import re

from myerror.core.keys import fingerprint
from myerror.core.model import EDIT, ERROR, OK, REFUSED, UNFINISHED, Call, Lesson
from myerror.core.triggers.commands import Line, pattern
from myerror.core.triggers.steps import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from myerror.core.triggers.session import Entry

_NOT_CODE = (".md", ".mdx", ".markdown", ".log")
# What test runners, linters, compilers and task runners print when they fail.
_FAILURE = r"""(?mx)
    (?<![\w.-])[1-9]\d*\ (?:tests?\ |files?\ |examples?\ |specs?\ )?(?:fail(?:ed|ures?|ing|s)?|errors?|issues:)
    (?![\w/-])
  | \b(?i:failed|failures?|errors)[:=]\ *[1-9] | ^\W*fail\ +[1-9]
  | ^[\s\-]*(?:FAIL(?:ED|URE)?\b|not\ ok\ |panic:|Traceback\ \(most|npm\ (?:ERR!|error)\ |Would\ reformat|\(fail\)\ )
  | ^\s*(?:error|ERROR|fatal)(?:\[\w+\]|\ TS\d+)?: | :\ error(?:\ [A-Z]+\d+)?: | \berror\ TS\d+ | ^\s*\d+:\d+\ +error\b
  | \b(?i:exit(?:ed)?(?:\ with)?(?:[\ _](?:code|status))?)[:=\ ]\ *\(?[1-9]\d{0,2}\b
  | \bELIFECYCLE\b | \bERR_PNPM_ | \bBUILD\ FAIL | \*\*\*\ .{0,200}(?:Error|Stop\.)
  | \b(?:task|recipe\ \S+|Test\ run)\ failed
  | Code\ style\ issues\ found | command\ not\ found | \bcd:.{0,300}(?i:no\ such\ file) | Missing\ script
"""
# Git and gh say these only once the commands before them in a chain have passed.
_LATER_STEP_RAN = (
    r"(?m)^(?:To \S+$|error: failed to push|remote: |nothing to commit|\[\S+ [0-9a-f]{7,}\] |pull request create)"
)
_OUTPUT_READ = 6000  # A tool sums up at its end.


def mark_of(command: str) -> int:
    return fingerprint("ran", command)


def counts_as_edit(place: str) -> bool:
    """Whether a check must run again after this file changed."""
    return not (place.lower().endswith(_NOT_CODE) or place.startswith(".git/"))


def has_run(command: str, step: Step) -> bool:
    at = pattern(command).start_in(step, any_script=True)
    if at is None or pattern(command).is_for_help:
        return at is not None
    line = Line(step.command.words[at:])
    return not line.asks_for_help() and ("--dry-run" in command or not line.has("--dry-run"))


def awaited(rules: Iterable[Lesson]) -> list[str]:
    """The commands that these rules want to have run."""
    return list(dict.fromkeys(each for rule in rules if rule.trigger for each in rule.trigger["unless"].get("ran", ())))


def entries_after(
    call: Call, steps: list[Step], commands: list[str], places: Callable[[str], list[str]]
) -> list[Entry]:
    """`commands` are those that the rules wait for, and `places` says where a file lies in the project."""
    if call.kind == EDIT:
        return _edits([call.command], places) if call.ending == OK else []
    if call.ending == REFUSED:
        return []
    entries: list[Entry] = []
    check = None
    for at, step in enumerate(steps, 1):
        ran = [command for command in commands if has_run(command, step)]
        check = step if ran else check if step.outer.joint == "|" else None
        if check is None:  # A file that catches a check's own output is no edit.
            entries += _edits(step.written(), places)
        if call.ending == OK:
            entries += [{"what": "undo", "places": found} for found in map(places, step.discarded()) if found]
        entries += [
            {"what": "run", "command": mark_of(each), "passed": not _has_failed(call, step, steps[at:])} for each in ran
        ]
    return entries


def _edits(paths: list[str], places: Callable[[str], list[str]]) -> list[Entry]:
    return [{"what": "edit", "places": found} for found in map(places, paths) if found]


def _has_failed(call: Call, step: Step, later: list[Step]) -> bool:
    from myerror.core.diagnose.error_lines import plain

    output = plain(call.output[-_OUTPUT_READ:])
    if call.ending == UNFINISHED and (call.exit_code or "interrupt" in output.lower()):
        return True
    others = {each.program for each in later if each.outer.joint != "|"} - {step.program, ""}
    is_hidden = step.outer.hidden or step.command.hidden or call.ending == UNFINISHED
    if is_hidden and re.search(_FAILURE, output):
        return True
    if call.ending != ERROR or (is_hidden and others):
        return False
    git_ran = others & {"git", "gh"} and re.search(_LATER_STEP_RAN, output)
    return not (git_ran or any(line.partition(": ")[0] in others for line in output.splitlines()))
