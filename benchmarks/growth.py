"""Whether each command's CPU time and memory grow no faster than the history and the store that it is given.

    python benchmarks/growth.py [--corrections N] [--keep FOLDER]

It makes up a history with N distinct corrections, and one with ten times as many, and runs the commands on each.
Exits 1 if ten times the input takes more than 12 times the time or the memory.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.cases import Transcript, not_found
from support.driver import ROOT, Plugin, new_project
from support.made_up import english_lessons

GROWTH, LIMIT = 10, 12
_CORRECTIONS_A_SESSION = 5
COMMANDS = (
    "scan",
    "learn --stdin",
    "digest",
    "backtest",
    "status",
    "lessons",
    "review",
    "doctor",
    "history",
    "patterns",
    "models",
    "report",
    "conflicts",
    "experiment",
    "projects",
    "export --team",
    "import .claude/my-error.json",
    "forget ERR-2 --purge",
)


def write_history(home: Path, project: Path, corrections: int) -> None:
    """Half of the corrections are of one program, so that its guards pile up under one key."""
    rng, start = random.Random(0), time.time() - 20 * 86400
    for number in range(corrections):
        if number % _CORRECTIONS_A_SESSION == 0:
            path = home / ".claude" / "projects" / "-app" / f"session{number}.jsonl"
            session = Transcript(path, project, start + number * 600)
        name = "".join(rng.choices("abcdefghilmnoprstu", k=9))
        session.prompt(f"No, don't edit {name} by hand, use its generator instead")
        if number % 2:
            session.bash(*not_found(f"{name} -q"))
            session.bash(f".venv/bin/{name} -q", 0, "1 passed")
        else:
            session.bash(f"npm run {name[:-1]}", 1, f'npm error Missing script: "{name[:-1]}"')
            session.bash(f"npm run {name}", 0, "done")
        session.bash(f"touch src/{name}.py && npm run build && git status", 0, "clean")


def cost(plugin: Plugin, project: Path, command: str, given: Path) -> tuple[float, float]:
    """CPU seconds, and the peak of memory in the system's own unit."""
    argv = [sys.executable, str(ROOT / "scripts" / "my_error.py"), *command.split()]
    with given.open() as stdin:
        process = subprocess.Popen(argv, cwd=project, env=plugin.env, stdin=stdin, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise RuntimeError(f"{command} failed, so its cost would mean nothing")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def costs(home: Path, corrections: int) -> list[tuple[float, float]]:
    plugin, project, given = Plugin(ROOT, home), new_project(home / "app"), home / "lessons.json"
    write_history(home, project, corrections)
    lessons = [{**each, "verified": "the test passed"} for each in english_lessons(corrections)]
    rule = {"rule": "Build before you look", "quote": "build first", "when": {"command": "git status"}}
    given.write_text(json.dumps([*lessons, rule]))
    return [cost(plugin, project, command, given) for command in COMMANDS]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--corrections", type=int, default=90)
    parser.add_argument("--keep", type=Path, help="leave the histories and stores in this new folder")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        top = Path(args.keep or folder).resolve()
        small, large = (costs(top / str(count), count) for count in (args.corrections, args.corrections * GROWTH))
    worst = 0.0
    for command, (seconds, memory), (more_seconds, more_memory) in zip(COMMANDS, small, large):
        slower, larger = more_seconds / seconds, more_memory / memory
        print(f"{command:30} {more_seconds:6.2f} s, {slower:4.1f}x the time, {larger:4.1f}x the memory")
        worst = max(worst, slower, larger)
    return 1 if worst > LIMIT else 0


if __name__ == "__main__":
    sys.exit(main())
