"""Whether a guard goes on denying while scans, purges and backups hold the database.

    python benchmarks/guard_under_load.py [--calls N] [--megabytes M]

Filler rows make the store large, so that a purge's rewrite and a backup's copy hold their locks for long.
"""

from __future__ import annotations

import argparse
import json
import sqlite3
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

import sample_history
from support.cases import MONEY, NO_NPM, learn
from support.driver import ROOT, Plugin, new_project


def pad(plugin: Plugin, megabytes: int) -> None:
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db")) as db, db:
        db.execute("CREATE TABLE filler (bytes BLOB)")
        db.executemany("INSERT INTO filler VALUES (randomblob(1 << 20))", [()] * megabytes)


def is_locked(plugin: Plugin) -> bool:
    """Whether the database cannot be read right now."""
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db", timeout=0)) as db:
        try:
            db.execute("SELECT count(*) FROM projects").fetchone()
        except sqlite3.OperationalError:
            return True
    return False


def chores(plugin: Plugin, project: Path) -> dict[str, Callable[[int], bool]]:
    """Each runs one round, and says whether its command succeeded."""

    def scan(number: int) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            sample_history.write(Path(folder), date.today(), weeks=2, seed=number)
            return plugin.cli("scan", folder).returncode == 0

    def teach(number: int) -> str:
        lesson = json.dumps({**MONEY, "rule": f"Mind rule number {number}"})
        reply = plugin.cli("learn", "--stdin", "--json", cwd=project, stdin=lesson)
        return str(json.loads(reply.stdout)["id"]) if reply.returncode == 0 else ""

    return {
        "scans": scan,
        "purges": lambda number: plugin.cli("forget", teach(-number), "--purge").returncode == 0,
        "backups": lambda number: bool(teach(number)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1000)
    parser.add_argument("--megabytes", type=int, default=50)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        plugin, project = Plugin(ROOT, Path(home).resolve()), new_project(Path(home).resolve() / "app")
        learn(plugin, project, NO_NPM)
        plugin.json("mode", "--set", "ENFORCE")
        pad(plugin, args.megabytes)
        finished, counts = threading.Event(), Counter[str]()

        def repeat(name: str, chore: Callable[[int], bool]) -> None:
            while not finished.is_set():
                succeeded = chore(1 + counts[name] + counts[f"{name} refused"])
                counts[name if succeeded else f"{name} refused"] += 1

        workers = [threading.Thread(target=repeat, args=each) for each in chores(plugin, project).items()]
        for worker in workers:
            worker.start()
        chat = plugin.session(project)
        try:
            for _ in range(args.calls):
                counts["calls begun while nothing could read the database"] += is_locked(plugin)
                counts["denied"] += chat.before("npm install").denial is not None
        finally:
            finished.set()
            for worker in workers:
                worker.join()
    print(f"Denied {counts.pop('denied'):,} of {args.calls:,}, beside:")
    for name, count in sorted(counts.items()):
        print(f"  {count:,} {name}")


if __name__ == "__main__":
    main()
