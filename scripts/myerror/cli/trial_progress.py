"""A trial as it runs: asking first, a line for each pair, and keeping what is finished."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from myerror.app.trials import Fault, Runner, each_pair
from myerror.cli import terminal
from myerror.cli.style import count_of, one_line
from myerror.core.inputs import InputError
from myerror.core.trials import Case, Pair


@dataclass
class Sitting:
    """What one `trial` command got done."""

    runner: str
    pairs: list[Pair] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    already_counted: int = 0
    not_run: int = 0
    interrupted: bool = False


def confirm_spending(runs: int, *, agreed: bool) -> None:
    warning = (
        f"This makes {count_of(runs, 'run')} of `claude -p`, which spend your quota. Claude may run any command in "
        "them, as you: a copy of the project is no sandbox."
    )
    if not (agreed or (sys.stdin and sys.stdin.isatty())):
        raise InputError(f"{warning} Add --yes to go ahead, and --max-runs N to make fewer.")
    terminal.show(warning, sys.stderr)
    if not agreed:
        terminal.show("Go ahead? [y/N] ", sys.stderr, end="")
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise InputError("nothing was run")


def run_cases(
    runner: Runner,
    cases: list[Case],
    contexts: Callable[[Case], tuple[str, str]],
    keep: Callable[[Pair], object],
    redact: Callable[[str], str],
) -> Sitting:
    sitting = Sitting(runner.name)
    if cases:
        terminal.show(f"Running {count_of(len(cases), 'case')}, twice each. Ctrl-C keeps what is done.", sys.stderr)
    try:
        with _stopping_as_interrupt():
            for number, result in enumerate(each_pair(runner, cases, contexts), 1):
                if isinstance(result, Pair):
                    keep(result)
                    sitting.pairs.append(result)
                    crash = one_line(redact(result.treated.crash), 300)
                    news = result.outcome.replace("_", " ") + (f" ({crash})" if crash else "")
                else:
                    news = one_line(redact(result.reason), 300)
                    sitting.faults.append(Fault(redact(result.case_id), news))
                terminal.show(f"[{number}/{len(cases)}] {one_line(redact(result.case_id), 40)}: {news}", sys.stderr)
    except KeyboardInterrupt:
        sitting.interrupted = True
    sitting.not_run = len(cases) - len(sitting.pairs) - len(sitting.faults)
    return sitting


@contextmanager
def _stopping_as_interrupt() -> Iterator[None]:
    """A run is in a process group of its own, and would go on spending after a `kill` or a closed terminal."""
    wanted = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    unhandled = [number for number in wanted if signal.getsignal(number) == signal.SIG_DFL]  # not under nohup
    for number in unhandled:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
