"""Running each case with and without a lesson, recording the pairs, and acting on them."""

from __future__ import annotations

import json
import os
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from myerror.app import children
from myerror.app.children import ChildError
from myerror.app.context import Context, lesson_named
from myerror.app.events import pipeline, prompting
from myerror.app.lifecycle import outcomes
from myerror.app.lifecycle.revisions import never_accepted, predecessor_of
from myerror.app.upkeep import back_up
from myerror.core.event import CONTROLLED_TEST, PROMPT, SESSION_START, Event
from myerror.core.framing import lessons_block
from myerror.core.inputs import InputError
from myerror.core.lifecycle import after_outcome
from myerror.core.model import GRADUATED, SUPERSEDED, Lesson
from myerror.core.trials import BROKE, PROMOTE, Case, Pair, PairCounts, Run, count_pairs, digest, run_from
from myerror.store import db as database
from myerror.store import evidence, ledger

_MOST_FAULTS_IN_A_ROW = 3
_SHELL_SYNTAX = frozenset("\"'\\$`~=*?[(){;&|<>")
# These would point a run at the caller's session or repository.
_NOT_INHERITED = re.compile(
    r"CLAUDECODE|CLAUDE_CODE_SESSION_ID|CLAUDE_PROJECT_DIR|GH_REPO|GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|PREFIX"
    r"|(INDEX|GRAFT|SHALLOW)_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|QUARANTINE_PATH"
    r"|CONFIG(_PARAMETERS|_COUNT|_KEY_\d+|_VALUE_\d+)?)"
)

_LONGEST_ID = 80


def of_lesson(ctx: Context, lesson: Lesson) -> tuple[str, str]:
    """Return the contexts with the lesson and without it. Without a revision, there is its predecessor."""
    predecessor = predecessor_of(ctx, lesson)
    baseline = [predecessor] if predecessor and not predecessor.purged else []
    return lessons_block([lesson], prompting.BUDGET).text, lessons_block(baseline, prompting.BUDGET).text


def of_memory(copy: Context, project: str, cases: list[Case], now: float) -> dict[str, str]:
    """Return each case's context: a new session's briefing, and what the prompt recalls. It writes to `copy`."""
    ctx = Context("", copy.db, copy.settings, can_reply=True)
    with database.writing(ctx.db):
        start = Event(SESSION_START, now, project, "trial", origin=CONTROLLED_TEST, text="startup")
        briefing = pipeline.handle(ctx, start).context
    told = {}
    for case in cases:  # Nothing more is saved, so each prompt is that session's first.
        recalled = pipeline.decide(ctx, Event(PROMPT, now, project, start.session, text=case.prompt)).context
        told[case.id] = f"{briefing}\n\n{recalled}".strip()
    return told


class NotTriedError(ChildError):
    """The run never got to its task, as without a login or quota, so no lesson can be the cause."""


class Place(NamedTuple):
    """Where a run takes place."""

    env: dict[str, str]
    cwd: str | None


class Runner(Protocol):
    name: str  # recorded with each pair

    def run(self, case: Case, context: str) -> Run:
        """Run one case with a context. Raise ChildError or OSError if there is no verdict."""


@dataclass(frozen=True)
class Fault:
    """A case that has no pair. It says nothing about the lesson, and a later trial runs it again."""

    case_id: str
    reason: str


def each_pair(runner: Runner, cases: list[Case], contexts: Callable[[Case], tuple[str, str]]) -> Iterator[Pair | Fault]:
    """Run each case both ways. The order alternates, so a warm cache or a low quota favours neither side."""
    faults_in_a_row = 0
    for number, case in enumerate(cases):
        sides = list(zip(("with", "without"), contexts(case)))
        result = _both_ways(runner, case, sides[::-1] if number % 2 else sides)
        yield result
        faults_in_a_row = faults_in_a_row + 1 if isinstance(result, Fault) else 0
        if faults_in_a_row == _MOST_FAULTS_IN_A_ROW:
            return


def _both_ways(runner: Runner, case: Case, sides: list[tuple[str, str]]) -> Pair | Fault:
    """Run one case. A crash or hang with the lesson is a failed run; without it, the case shows nothing."""
    runs: dict[str, Run] = {}
    for side, context in sides:
        try:
            runs[side] = runner.run(case, context)
        except OSError as error:
            return Fault(case.id, f"the `{side}` run could not be made: {error}")
        except ChildError as error:
            reason = f"the `{side}` run {error}"
            if side == "without" or isinstance(error, NotTriedError):
                return Fault(case.id, reason)
            runs[side] = Run(False, crash=reason)
    return Pair(case.id, runs["with"], runs["without"])


def environment() -> dict[str, str]:
    """Return a run's variables. Claude's own memory is off, as it may hold the lesson or carry it between runs."""
    inherited = {name: value for name, value in os.environ.items() if not _NOT_INHERITED.fullmatch(name)}
    return {**inherited, "MY_ERROR_EVENT_ORIGIN": CONTROLLED_TEST, "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1"}


def right_here() -> AbstractContextManager[Place]:
    return nullcontext(Place(environment(), None))


class CommandRunner:
    name = "runner"

    def __init__(self, command: str, patience: float, place: Callable[[], AbstractContextManager[Place]]) -> None:
        if not command.strip():
            raise InputError("--runner is empty; give the command that runs one case")
        is_a_path = os.sep in command and os.path.isfile(command)
        program = command if is_a_path else command.split()[0]
        if os.sep in program and (is_a_path or _SHELL_SYNTAX.isdisjoint(program)) and not os.access(program, os.X_OK):
            raise InputError(f"--runner: {program} is missing, or is not executable")
        self._command, self._patience = shlex.quote(command) if is_a_path else command, patience
        self._place = place

    def run(self, case: Case, context: str) -> Run:
        question = json.dumps({"case": case.given, "context": context}) + "\n"
        with self._place() as place:
            done = children.run(self._command, question, self._patience, place.env, place.cwd)
        try:
            run = run_from(_last_json(done.stdout))
        except InputError as error:
            raise (done.complaint() if done.status else ChildError(f"printed no result: {error}")) from None
        if done.status and (run.passed or done.status < 0):  # a failure may exit 1 as well; a pass may not
            raise done.complaint()
        return run


def _last_json(output: str) -> object:
    """Find a runner's result, which may have log lines around it or span several lines."""
    lines = f"\n{output.strip()}"
    start = lines.rfind("\n{")
    try:
        if start < 0:
            return json.loads(lines.lower()) if lines.strip().lower() in ("true", "false") else {}
        return json.JSONDecoder(strict=False).raw_decode(lines, start + 1)[0]
    except (ValueError, RecursionError):
        raise InputError("its last line that begins with { is not JSON") from None


def lesson_to_try(ctx: Context, typed: object) -> Lesson:
    lesson = lesson_named(ctx, typed)
    if never_accepted(ctx, lesson):  # a trial would put its text before a model
        raise InputError(f"{lesson.label} is not accepted yet; read it, then `my-error accept {lesson.label}`")
    if lesson.state == SUPERSEDED:
        raise InputError(f"{lesson.label} was forgotten or replaced; `my-error why {lesson.label}` says which")
    return lesson


def not_yet_counted(ctx: Context, lesson: Lesson, cases: list[Case]) -> list[Case]:
    counted = evidence.counted_cases(ctx.db, lesson.id)
    return [case for case in cases if _storable_id(ctx, case.id) not in counted]


def record(ctx: Context, lesson_id: int, pairs: list[Pair], runner: str, at: float) -> list[Pair]:
    """Store the pairs, and return the new ones. Only `conclude` judges, so the cases' order cannot decide."""
    with database.writing(ctx.db):
        lesson = lesson_named(ctx, lesson_id)  # it may have changed while a pair ran
        counted = evidence.counted_cases(ctx.db, lesson_id)
        new = {case: pair for pair in pairs if (case := _storable_id(ctx, pair.case_id)) not in counted}
        for case, pair in new.items():
            evidence.add_trial(ctx.db, lesson_id, case, pair.outcome, at, runner)
            if pair.outcome == BROKE:
                lesson.confidence = after_outcome(lesson.confidence, helped=False)
                ledger.save(ctx.db, lesson, at, evidence.HARMED, "it broke a case in a paired trial")
    return list(new.values())


def conclude(ctx: Context, lesson_id: int, at: float) -> tuple[Lesson, PairCounts]:
    """Judge the lesson on all its pairs, and return it as it now stands, with their counts."""
    with database.writing(ctx.db):
        counts = count_pairs(evidence.trial_outcomes(ctx.db, lesson_id))
        lesson = lesson_named(ctx, lesson_id)
        outcomes.reconsider(ctx, lesson, at)
        if counts.decision == PROMOTE and lesson.live and lesson.state != GRADUATED:
            ledger.move(ctx.db, lesson, at, "graduated", f"{sum(counts)} paired trials showed it safe and useful")
    back_up(ctx)
    return lesson, counts


def _storable_id(ctx: Context, case_id: str) -> str:
    """Return the id to store, which is a digest if the id reads like a prompt or holds a secret."""
    is_a_name = len(case_id) <= _LONGEST_ID and case_id.isprintable() and " " not in case_id
    return case_id if is_a_name and ctx.settings.redact(case_id) == case_id else digest(case_id)
