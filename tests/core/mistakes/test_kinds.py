"""Each kind of mistake can be described from a failure alone, stored, and found again."""

import json

import pytest

from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.diagnose.finding import Finding
from myerror.core.diagnose.known_good import worked_keys
from myerror.core.guards import cures_for
from myerror.core.keys import WORKED, clue_name
from myerror.core.mistakes import KINDS, general_mistake, stored_mistake
from myerror.core.mistakes.clues import proofs
from myerror.core.mistakes.exact import Exact
from myerror.core.mistakes.job import Job
from myerror.core.mistakes.mistake import Side
from myerror.core.model import SEMANTIC, Guard, Lesson
from myerror.core.shell import parse
from support.calls import instead, ran

ESCAPED = "jq: error: syntax error, unexpected INVALID_CHARACTER\n.a \\!= 1"
IGNORED = "The following paths are ignored by one of your .gitignore files:\nplans"
# A failure, its error, the same mistake in another call, and a near miss.
CASES = {
    "program": ("python a.py", "bash: python: command not found", "timeout 5 python b.py", "uv run python a.py"),
    "verb": ("git sttaus", "git: 'sttaus' is not a git command.", "git sttaus -s", "git log sttaus"),
    "option": ("cat -A f", "cat: illegal option -- A", "cat -nA g", "ls -A"),
    "field": ("gh pr view --json a,b", 'Unknown JSON field: "b"', "gh pr view 8 --json=b", "gh pr view --json a"),
    "module": ("python3 -m yaml", "python3: No module named yaml", "python3 -c 'import yaml'", "python3 -m json"),
    "bang": (
        "jq '.a != 1' f",
        ESCAPED,
        "jq '.b != 2'",
        "jq .",
    ),
    "pattern": ("git add a/[id]/b", "zsh: no matches found: a/[id]/b", "cat [slug].ts", "cat '[slug].ts'"),
    "ignored": ("git add plans/a b", IGNORED, "git add plans/c", "git add -f plans/c"),
    "job": ("npm install", "npm error code EUNSUPPORTEDPROTOCOL", "npm install left-pad", "npm test"),
    "exact": ("cat notse.md", "cat: notse.md: No such file or directory", "cat notse.md | head", "cat notes.md"),
}


def lesson_without_repair(command, error):
    call = ran(command, 1, error)
    [finding] = diagnose(call).findings or [Finding(SEMANTIC, error, parse(command).commands[0])]
    bad = Side(call, finding.command)
    mistake = general_mistake(finding, bad) or (Job if finding.cause == SEMANTIC else Exact).describe(
        finding, bad, None
    )
    mistake.complete(finding, bad, None)
    lesson = Lesson(cause=mistake.reason)
    lesson.set_guard(Guard(mistake.spec), None)
    return lesson


@pytest.mark.parametrize("kind", KINDS)
def test_a_failure_alone_gives_a_guard_that_offers_no_repair(kind):
    command, error, again, near_miss = CASES[kind]
    lesson = lesson_without_repair(command, error)
    assert json.loads(lesson.guard_json)["kind"] == kind and lesson.cause and lesson.edit is None
    assert instead(lesson.check, ran(again)) == ""
    assert instead(lesson.check, ran(near_miss)) is None
    assert cures_for(lesson).here == "."


@pytest.mark.parametrize("kind", KINDS)
def test_the_same_command_working_disproves_it(kind):
    command, error, _, near_miss = CASES[kind]
    disproofs = set(stored_mistake(lesson_without_repair(command, error).mistake).disproofs())

    def proved_by(text):
        worked = {clue_name(WORKED, key) for key in worked_keys(ran(text))}
        return worked | {name for names, _ in proofs(ran(text), parse(text).commands) for name in names}

    assert disproofs & proved_by(command) and not disproofs & proved_by(near_miss)
