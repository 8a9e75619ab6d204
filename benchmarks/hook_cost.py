"""CPU time of each hook, started as the client starts it, over `python -I -S -c pass`.

    python benchmarks/hook_cost.py [--lessons N ...] [--rounds N] [--no-peer]

Every store and errlore's hooks are measured in the same rounds. Cases are shuffled in each round, and a figure is the
median of the per-round ratios. Exits 1 if a figure is over its limit.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from errlore_peer import ERRLORE, errlore_cases
from support.driver import ROOT, Json, Plugin, Reply, bash_call, new_project, tool_call
from support.watchers import Watchers

Cases = dict[str, Callable[[], object]]

QUIET, QUIET_LIMIT = "after a success", 4.0
ANSWERED_BY_SH = ("before a call", "before an edit", "end of a turn's calls")
LIMITS = {QUIET: QUIET_LIMIT, "status line": 2.5, **dict.fromkeys(ANSWERED_BY_SH, 0.7)}
OTHER_LIMIT, GROWTH_LIMIT, LIMITS_APPLY_AT = 5.0, 1.15, 10_000
RULES: list[Json] = [
    {"when": {"command": "git push"}, "unless": {"ran": "make lint"}},
    {"when": {"edit": "*.ts", "text": r"\bas\s+any\b"}},
    {"when": {"stop": True}, "unless": {"ran": "make test"}},
]
COMMAND = "cd web && npm run build -- --mode production 2>&1 | tail -20"
WARM_UP_ROUNDS = 2


def made_up_lessons(count: int) -> list[Json]:
    """Words follow a Zipf curve, as real ones do, and every tenth lesson has a guard."""
    rng = random.Random(0)
    words = ["".join(rng.choices("abcdefghilmnoprstu", k=7)) for _ in range(4000)]
    drawn = rng.choices(words, [1 / (rank + 10) for rank in range(len(words))], k=24 * count)
    lessons = []
    for number in range(count):
        text = drawn[24 * number : 24 * number + 24]
        lesson = {"title": " ".join(text[:5]), "cause": " ".join(text[5:14]), "rule": " ".join(text[14:])}
        if number % 10 == 0:
            lesson |= {"guard_tool": "Bash", "guard_match": "command", "guard_pattern": f"tool{number} deploy"}
        lessons.append({**lesson, "verified": "the check passed afterwards"})
    return lessons


def our_cases(home: Path, lessons: list[Json]) -> Cases:
    plugin, project, rng = Plugin(ROOT, home), new_project(home / "app"), random.Random(1)
    for start in range(0, len(lessons), 10_000):
        plugin.json("learn", "--stdin", cwd=project, stdin=json.dumps(lessons[start : start + 10_000]))
    rules = [{"rule": f"Keep rule {number}", "quote": "do so", **each} for number, each in enumerate(RULES)]
    plugin.json("learn", "--stdin", cwd=project, stdin=json.dumps(rules))
    chat, watchers = plugin.session(project), Watchers(plugin)
    chat.start()
    while list(plugin.data_dir.glob("*.started")):  # A large store's first backup is taken in the background.
        time.sleep(0.2)
    edit = tool_call("Edit", file_path=str(project / "a.py"), old_string="a", new_string="b")
    long_prompt = " ".join(lesson["rule"] for lesson in rng.choices(lessons, k=300))
    missing = "cat: notes.md: No such file or directory"
    # Failures get a project of their own: one that awaits its fix changes what the other hooks have to do.
    failing = new_project(home / "failing")

    # A new fact makes the launcher start Python until the batch ends, so those get a store of their own.
    learner = Plugin(ROOT, Path(shutil.copytree(home, home.with_name(f"{home.name}-learner"))))

    def new_fact() -> Reply:
        program = f"tool{rng.getrandbits(40):x}"
        return learner.session(failing).after(bash_call(f"{program} go"), 127, f"bash: {program}: command not found")

    def recall() -> Reply:
        return plugin.session(project).prompt("please " + rng.choice(lessons)["rule"])

    new_fact()
    if not learner.json("facts", "--all", cwd=failing):
        raise RuntimeError("a missing program made no fact, so its timing would mean nothing")
    if not recall().context or "✅" not in watchers.bar(chat.id, chat.transcript, project).stdout:
        raise RuntimeError("the plugin recalls nothing or is unhealthy, so its timings would mean nothing")
    return {
        "before a call": lambda: chat.before(COMMAND),
        "after a success": lambda: chat.after(bash_call(COMMAND), 0, "built dist/app.js in 412 ms\n" * 20),
        "guard fires": lambda: plugin.session(project).before("tool0 deploy --now"),
        "rule pauses": lambda: plugin.session(project).before("git push"),
        "regular expression": lambda: plugin.session(project).edit("a.ts", "a", "a as any"),
        "after a failure": lambda: plugin.session(failing).after(bash_call(f"cat notes{rng.random()}.md"), 1, missing),
        "a failure's new fact": new_fact,
        "prompt": recall,
        "3,000-word prompt": lambda: plugin.session(project).prompt(long_prompt),
        "session start": lambda: plugin.session(project).start(),
        "subagent start": lambda: chat.subagent().start(),
        "stop": chat.stop,
        "before an edit": lambda: chat.send("PreToolUse", **edit),
        "after an edit": lambda: chat.send("PostToolUse", **edit, tool_response={}),
        "end of a turn's calls": lambda: chat.send("PostToolBatch", tool_calls=[{**edit, "tool_response": "ok"}]),
        "status line": lambda: watchers.bar(chat.id, chat.transcript, project),
        "watchdog": lambda: watchers.watchdog(chat.id, chat.transcript, project),
    }


def cpu_seconds(action: Callable[[], object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    action()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(columns: dict[str, Cases], rounds: int) -> dict[tuple[str, str], float]:
    bare = [os.path.realpath(sys.executable), "-I", "-S", "-c", "pass"]
    keys, rng = [(column, case) for column, cases in columns.items() for case in cases], random.Random(2)
    ratios: dict[tuple[str, str], list[float]] = {key: [] for key in keys}
    for _ in range(WARM_UP_ROUNDS + rounds):
        floors, costs = [], {}
        for column, case in rng.sample(keys, len(keys)):
            floors.append(cpu_seconds(lambda: subprocess.run(bare, check=True, env={"LANG": "C.UTF-8"})))
            costs[column, case] = cpu_seconds(columns[column][case])
        for key, cost in costs.items():
            ratios[key].append(cost / statistics.median(floors))
    return {key: statistics.median(each[WARM_UP_ROUNDS:]) for key, each in ratios.items()}


def over_limits(figures: dict[tuple[str, str], float]) -> list[str]:
    base, misses = f"{LIMITS_APPLY_AT:,}", []
    for (column, case), ratio in figures.items():
        if column == base and ratio > LIMITS.get(case, OTHER_LIMIT):
            misses.append(f"{case}: {ratio:.2f}x is over {LIMITS.get(case, OTHER_LIMIT)}x")
        growth = ratio / figures.get((base, case), ratio)
        if column != ERRLORE and case == QUIET and growth > GROWTH_LIMIT:
            misses.append(f"{case}: {growth - 1:.0%} dearer with {column} lessons")
        # In the largest stores these start Python too, and may then cost what a quiet success may.
        if case in ANSWERED_BY_SH and ratio > QUIET_LIMIT * GROWTH_LIMIT:
            misses.append(f"{case}: {ratio:.2f}x with {column} lessons is over {QUIET_LIMIT * GROWTH_LIMIT:.1f}x")
    return misses


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lessons", type=int, nargs="+", default=[50, LIMITS_APPLY_AT, 100_000])
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument("--no-peer", action="store_true", help="leave out errlore, which is installed from PyPI")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        columns = {f"{n:,}": our_cases(Path(folder, str(n)).resolve(), made_up_lessons(n)) for n in args.lessons}
        if not args.no_peer:
            columns[ERRLORE] = errlore_cases(Path(folder, "peer"), made_up_lessons(LIMITS_APPLY_AT), COMMAND)
        figures = measure(columns, args.rounds)
    print(f"Python {sys.version.split()[0]}, {args.rounds} rounds; errlore holds {LIMITS_APPLY_AT:,} lessons")
    print(f"{'lessons':22}" + "".join(f"{column:>16}" for column in columns))
    for case in next(iter(columns.values())):
        cells = (f"{figures[column, case]:.2f}x" if (column, case) in figures else "-" for column in columns)
        print(f"{case:22}" + "".join(f"{cell:>16}" for cell in cells))
    misses = over_limits(figures)
    print(*misses or ["All within their limits."], sep="\n")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
