"""What upkeep adds to a SessionStart hook: on a 500 MB store, and on the largest that a hook sees to itself.

    python benchmarks/upkeep.py [--megabytes N]

Each figure is the hook's time, from hooks.json to its exit and closed pipes, less that of the same hook with no upkeep
due. Where the work goes on in the background, a writer measures how long it is kept waiting. Exits 1 if upkeep adds
over 0.2 s to a hook.
"""

from __future__ import annotations

import argparse
import os
import resource
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from myerror.core.times import DAY
from myerror.store import backups, marks, schema
from myerror.store import db as database
from support import heavy_use
from support.cases import sql
from support.driver import ROOT, Plugin, new_project

LIMIT = 0.2
LATER_COLUMNS = ("quote", "written_in")  # Today's code writes them, and schema 1 lacks them.


def fill(plugin: Plugin, project: Path, size: float) -> None:
    """A schema-1 store of about `size` bytes, with its backup, in which nothing was ever pruned and all is old."""
    plugin.data_dir.mkdir(parents=True)
    path = plugin.data_dir / database.FILE_NAME
    with closing(database.connect(str(path))) as db:
        db.execute("PRAGMA cache_size = -600000")
        with database.writing(db):
            for statement in (*schema.VERSION_1, "PRAGMA user_version = 1"):
                db.execute(statement)
            for column in LATER_COLUMNS:
                db.execute(f"ALTER TABLE lessons ADD COLUMN {column}")
            number = 0
            while db.execute("PRAGMA page_count").fetchone()[0] * 4096 < size:
                heavy_use.Day(db, number, time.time() - (4000 - number) * DAY, str(project)).add()
                number += 1
            for column in LATER_COLUMNS:
                db.execute(f"ALTER TABLE lessons DROP COLUMN {column}")
    (plugin.data_dir / "backups").mkdir()
    shutil.copy(path, backups.latest(str(plugin.data_dir)))
    for file in plugin.data_dir.rglob("*.db"):
        with file.open("r+b") as written:
            os.fsync(written.fileno())


def start(plugin: Plugin, project: Path) -> tuple[float, float]:
    """Wall and CPU seconds."""
    began, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    plugin.session(project).start()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.monotonic() - began, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def background(plugin: Plugin, *, writing: bool) -> str:
    began, waits = time.monotonic(), [0.0]
    if not list(plugin.data_dir.glob("*.started")):
        return "done in the hook"
    while list(plugin.data_dir.glob("*.started")):
        if time.monotonic() - began > 900:
            raise SystemExit("the background process did not finish")
        time.sleep(0.5)
        if writing:
            with closing(schema.open_in(str(plugin.data_dir), 60)) as db:
                asked = time.monotonic()
                with database.writing(db):
                    db.execute("INSERT OR IGNORE INTO seen VALUES (?)", (len(waits),))
                waits.append(time.monotonic() - asked)
    waited = (
        f"; {len(waits) - 1} writes took {statistics.median(waits):.3f} s at the median, {max(waits):.2f} s at most"
    )
    return f"{time.monotonic() - began:.0f} s in the background{waited if writing else ''}"


def measure(plugin: Plugin, project: Path) -> float:
    """Prints a line for each kind of upkeep, and returns the dearest."""
    path, found = plugin.data_dir / database.FILE_NAME, []
    print(f"{path.stat().st_size / 1e6:.1f} MB")

    def run(name: str, *, writing: bool = False) -> None:
        found.append((name, start(plugin, project), background(plugin, writing=writing)))

    run("migration and backup", writing=True)
    run("first backup")  # A large store's waits for its migration.
    quiet = min(start(plugin, project) for _ in range(3))
    path.unlink()
    run("restoring a deleted database")
    page = sql(plugin, "SELECT rootpage FROM sqlite_master WHERE name = 'sessions'")[0][0]
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 200)
    run("repair with salvage")
    with closing(schema.open_in(str(plugin.data_dir))) as db:
        marks.add_day(db, time.time() - 2 * DAY)
    run("pruning and backup", writing=True)
    print(f"  no upkeep due: {quiet[0]:.3f} s wall, {quiet[1]:.3f} s CPU")
    for name, (wall, cpu), rest in found:
        print(f"  {name}: {wall - quiet[0]:+.3f} s wall, {cpu - quiet[1]:+.3f} s CPU (hook {wall:.3f} s); {rest}")
    print(f"  afterwards {path.stat().st_size / 1e6:.1f} MB", flush=True)
    return max(wall - quiet[0] for _, (wall, _), _ in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=500)
    dearest = 0.0
    inline = (backups.MOST_BYTES_TO_REPAIR - 200_000, backups.MOST_BYTES_TO_TIDY - 200_000)  # A day adds under 0.2 MB.
    for size in (*inline, parser.parse_args().megabytes * 1e6):
        with tempfile.TemporaryDirectory() as folder:
            top = Path(folder).resolve()
            plugin, project = Plugin(ROOT, top), new_project(top / "app")
            Plugin(ROOT, top, {"MY_ERROR_DATA_DIR": str(top / "warm")}).session(project).start()
            fill(plugin, project, size)
            shutil.copy(top / "warm" / "python", plugin.data_dir)  # Finding Python is no part of upkeep.
            dearest = max(dearest, measure(plugin, project))
    sys.exit(dearest > LIMIT)


if __name__ == "__main__":
    main()
