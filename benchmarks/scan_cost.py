"""What `scan` costs: time over a bare `json.loads` of the same files, growth, memory, and a second run.
And what a `backtest` of twelve rules costs beside it.

    python benchmarks/scan_cost.py FOLDER [--rounds N] [--gigabytes G]

FOLDER holds transcripts. Copies with new ids make the larger histories, in a temporary directory.
"""

from __future__ import annotations

import argparse
import json
import os
import re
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
    args = parser.parse_args()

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
