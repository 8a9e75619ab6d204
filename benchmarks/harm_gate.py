"""Whether the harm gate spares a harmless lesson, and how soon it stops a harmful one. A seeded simulation.

    python benchmarks/harm_gate.py [--runs N]

Each use is a session that is briefed on an automatic lesson and then runs its fix, through the hooks' own pipeline.
One use in five fails for a reason that has nothing to do with the lesson. The last column puts the same draws through
the same gate, but blames the lesson for every failure. Exits 1 if a harmless lesson is lost.
"""

from __future__ import annotations

import argparse
import random
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))

from myerror.app.context import Context
from myerror.app.events import pipeline
from myerror.core.event import AFTER_CALL, SESSION_START, Event
from myerror.core.model import ERROR, OK, Call
from myerror.core.settings import Settings
from myerror.core.statistics import too_harmful
from myerror.core.times import MINUTE
from myerror.store import db as database
from myerror.store import lessons, schema

USES = 100
UNRELATED_RATE = 0.2
HARM_RATES = (0.0, 0.02, 0.05, 0.1, 0.15, 0.25, 0.5, 1.0)

Result = tuple[str, int, str]  # command, exit status, output
FIX = ".venv/bin/pytest -q"
MISTAKE = ("pytest -q", 127, "/bin/bash: line 1: pytest: command not found")
WORKS = (FIX, 0, "12 passed in 0.31s")
HARMS = (FIX, 127, "/bin/bash: line 1: .venv/bin/pytest: No such file or directory")
UNRELATED = (
    (FIX, 1, "FAILED tests/test_cart.py::test_total - assert 3 == 4\n1 failed, 11 passed in 0.35s"),
    (FIX, 2, "E   ModuleNotFoundError: No module named 'stripe'\n1 error in 0.12s"),
    (f"ruff check . && {FIX}", 127, "/bin/bash: line 1: ruff: command not found"),
    (f"{FIX} tests/test_gone.py", 4, "ERROR: file or directory not found: tests/test_gone.py"),
    ("git push", 128, "fatal: unable to access 'https://example.com/app.git/': Could not resolve host: example.com"),
)


class Simulation:
    def __init__(self, ctx: Context) -> None:
        self._ctx, self._now = ctx, 1.8e9

    def session(self, *results: Result) -> list[int]:
        """Returns the lessons in its briefing."""
        name = f"session-{self._now}"
        briefed = self._send(SESSION_START, name, Call(""))
        for command, status, output in results:
            ending = ERROR if status else OK
            call = Call(command, ending, output, status, id=f"call-{self._now}", cwd="/app", root="/app")
            self._send(AFTER_CALL, name, call)
        return briefed

    def _send(self, kind: str, session: str, call: Call) -> list[int]:
        self._now += MINUTE
        with database.writing(self._ctx.db):
            event = Event(kind, self._now, "/app", session, turn=call.id, call=call)
            return pipeline.handle(self._ctx, event).delivered


def draw(rng: random.Random, harm_rate: float) -> Result:
    if rng.random() < harm_rate:
        return HARMS
    return rng.choice(UNRELATED) if rng.random() < UNRELATED_RATE else WORKS


def stopped_at(uses: list[Result], directory: str) -> int | None:
    """The use after which the lesson was out of service."""
    with closing(database.connect(":memory:")) as db:
        schema.migrate(db)
        simulation = Simulation(Context(directory, db, Settings(), can_reply=True))
        simulation.session(MISTAKE, WORKS)
        simulation.session(MISTAKE)
        for number, use in enumerate(uses, 1):
            if simulation.session(use) != [1]:
                raise RuntimeError("the lesson was not delivered, so nothing would be measured")
            if not lessons.everything(db)[0].live:
                return number
    return None


def stopped_when_blamed_for_all(uses: list[Result]) -> bool:
    failures = 0
    for number, use in enumerate(uses, 1):
        failures += use != WORKS
        if too_harmful(failures, number - failures):
            return True
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100, help="simulated lessons for each rate of harm")
    runs, rng, harmless_lost = parser.parse_args().runs, random.Random(0), 0
    print(f"{runs} lessons a row, {USES} uses each, {UNRELATED_RATE:.0%} unrelated failures")
    print("true harm  stopped  median use  blaming every failure")
    with tempfile.TemporaryDirectory() as directory:
        for rate in HARM_RATES:
            lives = [[draw(rng, rate) for _ in range(USES)] for _ in range(runs)]
            stops = [stop for uses in lives if (stop := stopped_at(uses, directory))]
            median = f"{statistics.median(stops):g}" if stops else "-"
            blamed = sum(map(stopped_when_blamed_for_all, lives))
            print(f"{rate:9.0%}  {len(stops) / runs:7.0%}  {median:>10}  {blamed / runs:21.0%}", flush=True)
            harmless_lost += 0 if rate else len(stops)
    return int(harmless_lost > 0)


if __name__ == "__main__":
    sys.exit(main())
