"""`trial`: running cases with and without a lesson, or the whole memory, and reporting the result."""

from __future__ import annotations

import argparse
import json
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from myerror.app import trials
from myerror.app.learning.teaching import teach
from myerror.app.opening import scratch_copy
from myerror.app.trials import CommandRunner, Fault, Runner, each_pair, right_here
from myerror.app.workplace import locate
from myerror.cli import reading, terminal
from myerror.cli.terminal import bad, bold, count_of, dim, doubtful, good, one_line, table
from myerror.cli.views import styled_state
from myerror.cli.workspace import Output, Workspace
from myerror.core.inputs import InputError, lesson_label
from myerror.core.lesson_request import request_from
from myerror.core.model import Lesson
from myerror.core.statistics import wilson_interval
from myerror.core.trials import (
    HOLD,
    IMPROVED,
    NOT_SHOWN,
    PROMOTE,
    QUARANTINE,
    REGRESSED,
    Case,
    Difference,
    Pair,
    PairCounts,
    cases_from,
    claim,
    count_pairs,
    differences,
    pair_record,
    pairs_from,
    sign_test,
)
from myerror.host import exported_lessons, project_copy
from myerror.host.claude_runner import ELSEWHERE, SHIPPED_CASES, ClaudeRunner
from myerror.store import lessons

_RESULTS = "results"

_MEANINGS = ("passes only without", "passes both ways", "passes only with", "fails both ways")
_DECISIONS = {
    PROMOTE: good("promote") + ": it is safe and useful.",
    QUARANTINE: bad("quarantine") + ": it breaks too many cases.",
    HOLD: doubtful("hold") + ": the pairs so far do not show that it is both safe and useful.",
}
_CLAIMS = {
    IMPROVED: good("The memory improved on none") + " in: {}.",
    REGRESSED: bad("Fewer cases were completed with the memory."),
    NOT_SHOWN: doubtful("No improvement was shown."),
}
_NO_MODEL_KNOWN = "ANTHROPIC_BASE_URL is set, so what answered is unknown: do not take this for a real model's result."


@dataclass
class _Progress:
    """What one `trial` command got done."""

    runner: str
    pairs: list[Pair] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    already_counted: int = 0
    not_run: int = 0
    interrupted: bool = False


def add_trial_arguments(parser: argparse.ArgumentParser) -> None:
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


def run_trial(args: argparse.Namespace, here: Workspace) -> Output:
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
        pairs = pairs_from(reading.records(args.results))
        new = trials.record(ctx, lesson.id, pairs, _RESULTS, here.now)
        progress = _Progress(_RESULTS, new, already_counted=len(pairs) - len(new))
    else:
        cases = cases_from(reading.records(args.cases))
        runner, sides = _runner(args, here, cases, [lesson]), trials.of_lesson(ctx, lesson)
        due = trials.not_yet_counted(ctx, lesson, cases)

        def store(pair: Pair) -> None:
            trials.record(ctx, lesson.id, [pair], runner.name, time.time())

        progress = _run_and_keep(args, here, runner, due, lambda _: sides, store)
        progress.already_counted = len(cases) - len(due)
    return _lesson_report(*trials.conclude(ctx, lesson.id, time.time()), progress)


def _try_memory(args: argparse.Namespace, here: Workspace) -> Output:
    if args.results is not None:
        return _memory_report(_Progress(_RESULTS, pairs_from(reading.records(args.results))), 0)
    cases = cases_from(reading.records(args.cases or SHIPPED_CASES))
    runner = _runner(args, here, cases, lessons.visible_in(here.ctx.db, here.project_id))
    memory = scratch_copy(here.ctx)
    with closing(memory.db):
        if not args.cases:  # The user's memory knows nothing of these workspaces, so the copy is taught them.
            teach(memory, [request_from(case.field("lesson")) for case in cases], here.project, here.now)
        told = trials.of_memory(memory, here.project, cases, here.now)
    if not any(told.values()):
        raise InputError("no lesson would be delivered for any of these cases; `my-error lessons` lists what there is")
    progress = _run_and_keep(args, here, runner, cases, lambda case: (told[case.id], ""), lambda _: None)
    return _memory_report(progress, sum(not told[pair.case_id] for pair in progress.pairs))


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


def _run_and_keep(
    args: argparse.Namespace,
    here: Workspace,
    runner: Runner,
    cases: list[Case],
    contexts: Callable[[Case], tuple[str, str]],
    store: Callable[[Pair], None],
) -> _Progress:
    def keep(pair: Pair) -> None:
        store(pair)
        _append(args.output, json.dumps(pair_record(pair)) + "\n")

    allowed = cases[: args.max_runs // 2] if args.max_runs else cases
    if args.claude and allowed:
        _confirm_spending(2 * len(allowed), agreed=args.yes)
    _append(args.output, "")  # a path that cannot be written is found before anything is spent
    progress = _run_cases(runner, allowed, contexts, keep, here.ctx.settings.redact)
    progress.not_run += len(cases) - len(allowed)
    return progress


def _append(path: str | None, text: str) -> None:
    try:
        if path:
            with open(path, "a", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _confirm_spending(runs: int, *, agreed: bool) -> None:
    warning = (
        f"This makes {count_of(runs, 'run')} of `claude -p`, which spend your quota. Claude may run any command in "
        "them, as you: a copy of the project is no sandbox."
    )
    if not (agreed or (sys.stdin and sys.stdin.isatty())):
        raise InputError(f"{warning} Add --yes to go ahead, and --max-runs N to make fewer.")
    terminal.show(warning, sys.stderr)
    if not (agreed or terminal.agrees("Go ahead?")):
        raise InputError("nothing was run")


def _run_cases(
    runner: Runner,
    cases: list[Case],
    contexts: Callable[[Case], tuple[str, str]],
    keep: Callable[[Pair], object],
    redact: Callable[[str], str],
) -> _Progress:
    progress = _Progress(runner.name)
    if cases:
        terminal.show(f"Running {count_of(len(cases), 'case')}, twice each. Ctrl-C keeps what is done.", sys.stderr)
    try:
        with _stopping_as_interrupt():
            for number, result in enumerate(each_pair(runner, cases, contexts), 1):
                if isinstance(result, Pair):
                    keep(result)
                    progress.pairs.append(result)
                    crash = one_line(redact(result.treated.crash), 300)
                    news = result.outcome.replace("_", " ") + (f" ({crash})" if crash else "")
                else:
                    news = one_line(redact(result.reason), 300)
                    progress.faults.append(Fault(redact(result.case_id), news))
                terminal.show(f"[{number}/{len(cases)}] {one_line(redact(result.case_id), 40)}: {news}", sys.stderr)
    except KeyboardInterrupt:
        progress.interrupted = True
    progress.not_run = len(cases) - len(progress.pairs) - len(progress.faults)
    return progress


@contextmanager
def _stopping_as_interrupt() -> Iterator[None]:
    """Treat `kill` and a closed terminal as Ctrl-C, because a run has its own process group and would go on."""
    wanted = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    unhandled = [number for number in wanted if signal.getsignal(number) == signal.SIG_DFL]  # not under nohup
    for number in unhandled:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)


def _lesson_report(lesson: Lesson, counts: PairCounts, progress: _Progress) -> Output:
    predecessor = lesson_label(lesson.predecessor_id) if lesson.predecessor_id else None
    needless = lesson.live and counts.nothing_lost_without_it
    offer = f"my-error {'rollback' if predecessor else 'retire'} {lesson.label}" if needless else None
    data = {
        "lesson": lesson.label,
        "against": predecessor,
        "decision": counts.decision,
        **counts._asdict(),
        "state": lesson.state,
        "chance_of_safety": counts.chance_of_safety,
        "chance_of_use": counts.chance_of_use,
        "offer": offer,
    }
    lines = [
        f"{bold(lesson.label)} {one_line(lesson.title)}",
        f"{count_of(sum(counts), 'pair')} against {predecessor or 'no lesson'}, {len(progress.pairs):,} of them new:",
        _counts_table(counts),
        f"Safe (breaks at most 5%): {counts.chance_of_safety:.3%} likely; promotion needs over 95%.",
        f"Useful (fixes over 10%): {counts.chance_of_use:.3%} likely; promotion needs over 50%.",
        f"Decision: {_DECISIONS[counts.decision]} {lesson.label} is {styled_state(lesson.state)}.",
    ]
    if not lesson.live:
        lines.append(f"It is not delivered; {bold(f'my-error why {lesson.label}')} gives the reason.")
    if offer:
        lines.append(f"Leaving it out lost nothing in these cases. If they are typical: {bold(offer)}")
    return _with_progress(data, lines, progress)


def _memory_report(progress: _Progress, told_nothing: int) -> Output:
    counts, found = count_pairs(pair.outcome for pair in progress.pairs), differences(progress.pairs)
    decision, total = claim(found), sum(counts)
    passed = {"with": counts.kept + counts.fixed, "without": counts.kept + counts.broke}
    intervals = {side: wilson_interval(count, total) for side, count in passed.items()}
    mcnemar = sign_test(counts.fixed, counts.broke)
    data = {
        "decision": decision,
        **counts._asdict(),
        "improvement": decision == IMPROVED,
        "completion": {side: {"passed": passed[side], "of": total, "wilson": intervals[side]} for side in passed},
        "mcnemar_p": mcnemar,
        "metrics": {each.metric: _difference_json(each) for each in found},
        "cases_without_lessons": told_nothing,
    }
    lines = [bold(f"The whole memory against none, {count_of(total, 'pair')}:"), _counts_table(counts)]
    for side, (low, high) in intervals.items():
        lines.append(
            f"Completed {side} it: {passed[side]:,} of {total:,} (95% Wilson interval {low:.0%} to {high:.0%})"
        )
    lines.append(f"Exact McNemar test: p = {mcnemar:.3g}")
    if len(found) > 1:
        lines.append(_metrics_table(found))
    lines.append(_claim_text(decision, found))
    if told_nothing:
        lines.append(f"No lesson was delivered for {count_of(told_nothing, 'case')}, so both runs were told nothing.")
    return _with_progress(data, lines, progress)


def _metrics_table(found: list[Difference]) -> str:
    header = ("mean", "with", "without", "better", "worse", f"p, corrected for {len(found)} metrics")
    rows = [
        (one.metric, f"{one.treated:,.2f}", f"{one.baseline:,.2f}", one.better, one.worse, f"{one.corrected_p:.3g}")
        for one in found
    ]
    return table(rows, header, "  ")


def _claim_text(decision: str, found: list[Difference]) -> str:
    gains = [each.metric for each in found if each.significant and each.better > each.worse]
    losses = [each.metric for each in found[1:] if each.significant and each.worse > each.better]
    return _CLAIMS[decision].format(", ".join(gains)) + (f" It did worse in: {', '.join(losses)}." if losses else "")


def _difference_json(difference: Difference) -> dict[str, object]:
    counts = {name: getattr(difference, name) for name in ("pairs", "better", "worse", "p", "corrected_p")}
    return {"with": difference.treated, "without": difference.baseline, **counts}


def _counts_table(counts: PairCounts) -> str:
    names = (name.replace("_", " ") for name in counts._fields)
    return table(zip(names, counts, map(dim, _MEANINGS)), indent="  ")


def _with_progress(data: dict[str, object], lines: list[str], progress: _Progress) -> Output:
    data = {
        **data,
        "runner": progress.runner,
        "new_pairs": len(progress.pairs),
        "already_counted": progress.already_counted,
        "not_run": progress.not_run,
        "faults": [{"case": fault.case_id, "reason": fault.reason} for fault in progress.faults],
        "interrupted": progress.interrupted,
    }
    left_out = (
        (progress.already_counted, "had been counted already; a new case needs a new id"),
        (len(progress.faults), "gave no result, and did not count"),
        (progress.not_run, "did not run"),
    )
    lines += [doubtful(f"{count_of(count, 'case')} {why}.") for count, why in left_out if count]
    if progress.runner == ELSEWHERE:
        lines.append(doubtful(_NO_MODEL_KNOWN))
    return Output(data, "\n".join(lines), 130 if progress.interrupted else 1 if progress.faults else 0)
