"""What `scan` costs: time over a bare `json.loads` of the same files, growth, memory, and a second run.
And what a `backtest` of twelve rules costs beside it.

    python benchmarks/scan_cost.py FOLDER [--rounds N] [--gigabytes G] [--against CHECKOUT]

FOLDER holds transcripts. Copies with new ids make the larger histories, in a temporary directory.
With --against, it only compares the CPU time of `scan` with that of another version.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ENTRY_POINT = Path(__file__).resolve().parents[1] / "scripts" / "my_error.py"
RULE_CASES = ENTRY_POINT.parents[1] / "tests" / "data" / "rule_cases.jsonl"
_TURN = 0.25  # Seconds. A shorter turn would cut short more of a scan's transactions.
_IDS = re.compile(rb'("(?:id|tool_use_id|sessionId|uuid|cwd)": ?"/?)')


@dataclass(frozen=True)
class Scan:
    wall: float
    cpu: float
    megabytes: float
    report: Any


def scan(folder: Path, home: Path) -> Scan:
    return run_command(home, "scan", str(folder))


def backtest(folder: Path) -> Scan:
    cases = [json.loads(line) for line in RULE_CASES.read_text().splitlines()][::2]
    rules = [{"rule": each["id"], "quote": "a", "when": each["when"], "unless": each.get("unless")} for each in cases]
    with tempfile.TemporaryDirectory() as home:
        Path(home, "rules.json").write_text(json.dumps(rules[:12]))
        with Path(home, "rules.json").open() as given:
            return run_command(Path(home), "backtest", "--stdin", "--history", str(folder), stdin=given.fileno())


def run_command(home: Path, *words: str, stdin: int = subprocess.DEVNULL) -> Scan:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        argv = [sys.executable, str(ENTRY_POINT), *words, "--json"]
        process = subprocess.Popen(argv, env={"HOME": str(home)}, stdin=stdin, stdout=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        if process.returncode:
            raise RuntimeError(f"{words[0]} failed")
        output.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Scan(wall, usage.ru_utime + usage.ru_stime, megabytes, json.load(output))


def first_scan(folder: Path) -> Scan:
    with tempfile.TemporaryDirectory() as home:
        return scan(folder, Path(home))


def ratio_to(checkout: Path, folder: Path, expected: float) -> float:
    """The two scans take turns, because a shared machine's speed changes from one second to the next.

    Ours gets turns that are `expected` times as long, so that both end together.
    """
    entry_points = {ENTRY_POINT: _TURN * expected, checkout / "scripts" / ENTRY_POINT.name: _TURN}
    with tempfile.TemporaryDirectory() as homes:
        turns = {}
        cpu: dict[subprocess.Popen[bytes], float] = {}
        for number, (entry_point, turn) in enumerate(entry_points.items()):
            argv, env = [sys.executable, str(entry_point), "scan", str(folder), "--json"], {"HOME": f"{homes}/{number}"}
            process = subprocess.Popen(argv, env=env, stdout=subprocess.DEVNULL)
            os.kill(process.pid, signal.SIGSTOP)
            turns[process] = turn
        while len(cpu) < len(turns):
            for process in [each for each in turns if each not in cpu]:
                os.kill(process.pid, signal.SIGCONT)
                time.sleep(turns[process])
                os.kill(process.pid, signal.SIGSTOP)
                has_ended, status, usage = os.wait4(process.pid, os.WNOHANG)
                if has_ended:
                    process.returncode, cpu[process] = status, usage.ru_utime + usage.ru_stime
    ours, theirs = turns
    if ours.returncode or theirs.returncode:
        raise RuntimeError("a scan failed")
    return cpu[ours] / cpu[theirs]


def loads_seconds(folder: Path) -> float:
    start = time.perf_counter()
    for path in folder.rglob("*.jsonl"):
        with path.open(encoding="utf-8") as lines:
            for line in lines:
                json.loads(line)
    return time.perf_counter() - start


def multiply(folder: Path, target: Path, copies: int) -> None:
    """The copies overlap in time, which is the worst case for the merge."""
    for path in folder.rglob("*.jsonl"):
        content = path.read_bytes()
        for number in range(copies):
            copy = target / str(number) / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(_IDS.sub(rb"\g<1>c%d-" % number, content))


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*.jsonl"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--gigabytes", type=float, default=1.0, help="the size for the memory figure; 0 skips it")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    args = parser.parse_args()
    if args.against:
        ratios = [ratio_to(args.against, args.folder, 1.0)]  # This round also compiles both.
        for _ in range(args.rounds):
            ratios.append(ratio_to(args.against, args.folder, ratios[-1]))
        each = ", ".join(f"{ratio:.2f}" for ratio in ratios[1:])
        print(f"{statistics.median(ratios[1:]):.2f}x the CPU time of {args.against} ({each})")
        return

    rounds = [(loads_seconds(args.folder), first_scan(args.folder)) for _ in range(args.rounds)]
    calls = rounds[0][1].report["calls"]
    wall = statistics.median(run.wall / floor for floor, run in rounds)
    cpu = statistics.median(run.cpu / floor for floor, run in rounds)
    print(f"{calls:,} calls: {wall:.1f}x json.loads by the clock, {cpu:.1f}x by CPU time")
    replay = statistics.median(backtest(args.folder).cpu / run.cpu for _, run in rounds)
    print(f"backtest: {replay:.2f}x the CPU time of scan")
    with tempfile.TemporaryDirectory() as home:
        scan(args.folder, Path(home))
        again = scan(args.folder, Path(home)).report
        print(f"second scan: {again['bytes_read']} bytes read, {again['calls']} calls")
    with tempfile.TemporaryDirectory() as larger:
        multiply(args.folder, Path(larger), 10)
        run = first_scan(Path(larger))
        growth = run.wall / statistics.median(run.wall for _, run in rounds)
        print(f"{run.report['calls']:,} calls: {growth:.1f}x the time")
    if args.gigabytes:
        with tempfile.TemporaryDirectory() as huge:
            multiply(args.folder, Path(huge), 1 + int(args.gigabytes * 2**30 / size_of(args.folder)))
            run = first_scan(Path(huge))
            print(
                f"{size_of(Path(huge)) / 2**30:.2f} GB, {run.report['calls']:,} calls: {run.megabytes:.0f} MB at most"
            )
            print(f"backtest: {backtest(Path(huge)).megabytes:.0f} MB at most")


if __name__ == "__main__":
    main()
