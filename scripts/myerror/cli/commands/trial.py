from __future__ import annotations

import argparse
import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from myerror.app import trials
from myerror.app.learning.teaching import teach
from myerror.app.opening import scratch_copy
from myerror.app.trials import CommandRunner, Runner, right_here
from myerror.app.workplace import locate
from myerror.cli import json_lines, terminal
from myerror.cli.trial_progress import Sitting, confirm_spending, run_cases
from myerror.cli.views import trial_view
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError
from myerror.core.lesson_request import request_from
from myerror.core.model import Lesson
from myerror.core.trials import Case, Pair, cases_from, pair_record, pairs_from
from myerror.host import exported_lessons, project_copy
from myerror.host.claude_runner import SHIPPED_CASES, ClaudeRunner
from myerror.store import lessons

_RESULTS = "results"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("id", metavar="ID", nargs="?", help="the lesson; a revision is tried against its predecessor")
    add("--all", action="store_true", help="compare the whole memory with none, and store nothing")
    add("--cases", metavar="FILE", help="one JSON object a line (default for --all --claude: the shipped set)")
    add("--runner", metavar="CMD", help="a command that reads a case and its context, and prints verified_success")
    add("--claude", action="store_true", help="run each case's prompt with `claude -p`, and judge it by its check")
    add("--results", metavar="FILE", help="record pairs that were run elsewhere")
    add("--yes", action="store_true", help="do not ask before --claude spends your quota")
    add("--max-runs", metavar="N", type=int, help="make at most this many runs; a case takes two")
    add("--timeout", metavar="SECONDS", type=float, default=600, help="end a run after this long (default: 600)")
    add("--output", metavar="FILE", help="append each finished pair to this file, which --results can read")


def run(args: argparse.Namespace, here: Workspace) -> Output:
    _check(args)
    return _try_memory(args, here) if args.all else _try_lesson(args, here)


def _check(args: argparse.Namespace) -> None:
    if (args.id is not None) == args.all:
        raise InputError("name one lesson, or give --all for the whole memory")
    if (args.runner is not None) + args.claude + (args.results is not None) != 1:
        raise InputError("give one of --runner CMD, --claude and --results FILE")
    if args.results is not None and (args.cases or args.output or args.max_runs is not None):
        raise InputError("--results runs nothing, so it takes no --cases, --max-runs or --output")
    if args.results is None and not args.cases and not (args.all and args.claude):
        raise InputError("give --cases FILE, with one JSON object a line")
    if args.max_runs is not None and args.max_runs < 2:
        raise InputError("--max-runs must be at least 2: a case runs with the lesson, and without")
    if not args.timeout > 0:
        raise InputError("--timeout must be a number of seconds above 0")


def _try_lesson(args: argparse.Namespace, here: Workspace) -> Output:
    ctx = here.ctx
    lesson = trials.lesson_to_try(ctx, args.id)
    if args.results is not None:
        pairs = pairs_from(json_lines.records(args.results))
        new = trials.record(ctx, lesson.id, pairs, _RESULTS, here.now)
        sitting = Sitting(_RESULTS, new, already_counted=len(pairs) - len(new))
    else:
        cases = cases_from(json_lines.records(args.cases))
        runner, sides = _runner(args, here, cases, [lesson]), trials.of_lesson(ctx, lesson)
        due = trials.not_yet_counted(ctx, lesson, cases)

        def store(pair: Pair) -> None:
            trials.record(ctx, lesson.id, [pair], runner.name, time.time())

        sitting = _sit(args, here, runner, due, lambda _: sides, store)
        sitting.already_counted = len(cases) - len(due)
    return trial_view.lesson_report(*trials.conclude(ctx, lesson.id, time.time()), sitting)


def _try_memory(args: argparse.Namespace, here: Workspace) -> Output:
    if args.results is not None:
        return trial_view.memory_report(Sitting(_RESULTS, pairs_from(json_lines.records(args.results))), 0)
    cases = cases_from(json_lines.records(args.cases or SHIPPED_CASES))
    runner = _runner(args, here, cases, lessons.visible_in(here.ctx.db, here.project_id))
    memory = scratch_copy(here.ctx)
    with closing(memory.db):
        if not args.cases:  # The user's memory knows nothing of these workspaces, so the copy is taught them.
            teach(memory, [request_from(case.field("lesson")) for case in cases], here.project, here.now)
        told = trials.of_memory(memory, here.project, cases, here.now)
    if not any(told.values()):
        raise InputError("no lesson would be delivered for any of these cases; `my-error lessons` lists what there is")
    sitting = _sit(args, here, runner, cases, lambda case: (told[case.id], ""), lambda _: None)
    return trial_view.memory_report(sitting, sum(not told[pair.case_id] for pair in sitting.pairs))


def _runner(args: argparse.Namespace, here: Workspace, cases: list[Case], tried: list[Lesson]) -> Runner:
    top = locate(here.cwd)[1]
    if args.claude:
        return ClaudeRunner(top if args.cases else None, cases, args.timeout)
    files = () if project_copy.holds_home(top) else exported_lessons.project_files(top)
    inside = exported_lessons.holder(files, tried)
    if outside := exported_lessons.holder(exported_lessons.files_around(Path(top)), tried):
        terminal.show(f"{outside} holds what is being tried. Your runner must keep its agent from it.", sys.stderr)
    if not inside:
        return CommandRunner(args.runner, args.timeout, right_here)
    terminal.show(f"{inside} holds what is being tried, so each run gets a copy of the project without it.", sys.stderr)
    is_elsewhere = os.path.isfile(args.runner) and not Path(args.runner).resolve().is_relative_to(top)
    command = os.path.abspath(args.runner) if is_elsewhere else args.runner
    return CommandRunner(command, args.timeout, lambda: project_copy.temporary(top, {}, here.cwd))


def _sit(
    args: argparse.Namespace,
    here: Workspace,
    runner: Runner,
    cases: list[Case],
    contexts: Callable[[Case], tuple[str, str]],
    store: Callable[[Pair], None],
) -> Sitting:
    def keep(pair: Pair) -> None:
        store(pair)
        _append(args.output, json.dumps(pair_record(pair)) + "\n")

    allowed = cases[: args.max_runs // 2] if args.max_runs else cases
    if args.claude and allowed:
        confirm_spending(2 * len(allowed), agreed=args.yes)
    _append(args.output, "")  # a path that cannot be written is found before anything is spent
    sitting = run_cases(runner, allowed, contexts, keep, here.ctx.settings.redact)
    sitting.not_run += len(cases) - len(allowed)
    return sitting


def _append(path: str | None, text: str) -> None:
    try:
        if path:
            with open(path, "a", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
