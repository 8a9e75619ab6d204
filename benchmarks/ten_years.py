"""The size of the data directory after years of heavy use, and whether pruning changed any counter.

    python benchmarks/ten_years.py [--years N]

Two stores get the same made-up days (tests/support/heavy_use.py). One is tidied, by the product's own upkeep, once
in 30 days; the other never. Exits 1 if the first ever passes 200 MB, or if their counters differ.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from myerror.app import upkeep
from myerror.core.times import DAY
from myerror.store import marks, pruning, schema
from support import heavy_use
from support.driver import ROOT, Plugin, new_project

LIMIT_MB = 200


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def live(plugin: Plugin, project: Path, starts: list[float], *, tidied: bool) -> float:
    """Returns the largest size that was seen after a day's upkeep."""
    peak = 0.0
    with closing(schema.open_in(str(plugin.data_dir))) as db:
        for pragma in ("synchronous = OFF", "journal_mode = MEMORY", "cache_size = -600000"):
            db.execute(f"PRAGMA {pragma}")
        for number, at in enumerate(starts):
            if number % 30 == 0:
                db.execute("BEGIN")
            heavy_use.Day(db, number, at, str(project)).add()
            marks.add_day(db, at)
            if number % 30 == 29 or at == starts[-1]:
                db.execute("COMMIT")
                if tidied:
                    upkeep.tidy(db, str(plugin.data_dir), at, unhurried=False)
                peak = max(peak, megabytes(plugin.data_dir))
    return peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=float, default=10)
    count, now = int(parser.parse_args().years * 365), time.time()
    starts = [now - (count - number) * DAY for number in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder).resolve()
        project, tidied, whole = new_project(top / "app"), Plugin(ROOT, top / "tidied"), Plugin(ROOT, top / "whole")
        peak = live(tidied, project, starts, tidied=True)
        print(
            f"tidied: at most {peak:.0f} MB, {megabytes(tidied.data_dir):.0f} MB at the end, with its backup",
            flush=True,
        )
        print(f"never tidied: {live(whole, project, starts, tidied=False):.0f} MB, without one")
        kept, true = (heavy_use.figures(plugin, str(project)) for plugin in (tidied, whole))
        differing = [name for name in true if kept[name] != true[name]]
        print(f"counters that differ: {differing or 'none'}; doctor: {kept['doctor']}")
        with closing(schema.open_in(str(tidied.data_dir))) as db:
            old = list(enumerate(starts[:-70]))
            forgotten = sum(not pruning.was_counted(db, heavy_use.call_id(day, 0), at) for day, at in old)
        print(f"pruned calls that a scan would count again: {forgotten} of {len(old)} tried")
    sys.exit(peak > LIMIT_MB or bool(differing) or forgotten > 0)


if __name__ == "__main__":
    main()
