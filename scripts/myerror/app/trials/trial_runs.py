"""Running each case both ways, through whatever goes wrong."""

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
from myerror.core.errors import InputError
from myerror.core.event import CONTROLLED_TEST
from myerror.core.trials.cases import Case
from myerror.core.trials.pairs import Pair, Run
from myerror.core.trials.results import run_from

_MOST_FAULTS_IN_A_ROW = 3
_SHELL_SYNTAX = frozenset("\"'\\$`~=*?[(){;&|<>")
# These would point a run at the caller's session or repository.
_NOT_INHERITED = re.compile(
    r"CLAUDECODE|CLAUDE_CODE_SESSION_ID|CLAUDE_PROJECT_DIR|GH_REPO|GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|PREFIX"
    r"|(INDEX|GRAFT|SHALLOW)_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|QUARANTINE_PATH"
    r"|CONFIG(_PARAMETERS|_COUNT|_KEY_\d+|_VALUE_\d+)?)"
)


class NotTriedError(ChildError):
    """The run never got to its task, as without a login or quota, so no lesson can be the cause."""


class Place(NamedTuple):
    """Where a run takes place."""

    env: dict[str, str]
    cwd: str | None


class Runner(Protocol):
    name: str  # recorded with each pair

    def run(self, case: Case, context: str) -> Run:
        """Raises ChildError or OSError if there is no verdict."""


@dataclass(frozen=True)
class Fault:
    """A case that has no pair. It says nothing about the lesson, and a later trial runs it again."""

    case_id: str
    reason: str


def each_pair(runner: Runner, cases: list[Case], contexts: Callable[[Case], tuple[str, str]]) -> Iterator[Pair | Fault]:
    """The order alternates, so that a warm cache or a tiring quota favours neither side."""
    faults_in_a_row = 0
    for number, case in enumerate(cases):
        sides = list(zip(("with", "without"), contexts(case)))
        result = _both_ways(runner, case, sides[::-1] if number % 2 else sides)
        yield result
        faults_in_a_row = faults_in_a_row + 1 if isinstance(result, Fault) else 0
        if faults_in_a_row == _MOST_FAULTS_IN_A_ROW:
            return


def _both_ways(runner: Runner, case: Case, sides: list[tuple[str, str]]) -> Pair | Fault:
    """A run that crashes or hangs only with the lesson has failed. One that does so without it shows nothing."""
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
    """Claude's own memory is off, because it may hold the lesson, or carry it from one run to the next."""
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
    """A runner may log around its result, or spread it over several lines."""
    lines = f"\n{output.strip()}"
    start = lines.rfind("\n{")
    try:
        if start < 0:
            return json.loads(lines.lower()) if lines.strip().lower() in ("true", "false") else {}
        return json.JSONDecoder(strict=False).raw_decode(lines, start + 1)[0]
    except (ValueError, RecursionError):
        raise InputError("its last line that begins with { is not JSON") from None
