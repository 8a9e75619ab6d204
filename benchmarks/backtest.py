"""How many of the mistakes in a folder of transcripts the guards would have seen coming.

    python benchmarks/backtest.py FOLDER [--each] [--without TEXT]

It runs `scan --dry-run` with an empty store, so each guard knows only what came before it and nothing is kept.
A firing is scored by what its call then did: a hit failed for the predicted cause, a false alarm succeeded.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(CHECKOUT / "tests"))

from support.driver import Plugin  # noqa: E402

OUTCOMES = {"confirmed": "hits", "refuted": "false alarms"}
COLUMNS = ("calls", "failures", "lessons", "hits", "false alarms", "unsettled")
BEST_GUARDS = 10


def scan(folder: Path) -> Any:
    with tempfile.TemporaryDirectory() as home:
        return Plugin(CHECKOUT, Path(home)).json("scan", "--dry-run", folder.resolve())


def tally(report: Any, without: list[str]) -> tuple[Counter[str], Counter[str]]:
    """(the columns, hits by the lesson's title)."""
    titles = {
        lesson["id"]: lesson["title"]
        for lesson in report["lessons"]
        if not any(text in lesson["title"] for text in without)
    }
    firings = [firing for firing in report["firings"] if firing["lesson"] in titles]
    counts = Counter(OUTCOMES.get(firing["outcome"], "unsettled") for firing in firings)
    counts.update(calls=report["calls"], failures=report["failures"], lessons=len(titles))
    return counts, Counter(titles[firing["lesson"]] for firing in firings if firing["outcome"] == "confirmed")


def print_row(name: str, cells: list[object]) -> None:
    print(f"{name[:24]:24}" + "".join(f"{cell!s:>{len(column) + 3}}" for cell, column in zip(cells, COLUMNS)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", action="store_true", help="treat each subfolder as another machine's history")
    parser.add_argument("--without", action="append", default=[], metavar="TEXT", help="leave out lessons so titled")
    args = parser.parse_args()
    if not args.folder.is_dir():
        parser.error(f"{args.folder} is not a folder")
    folders = sorted(path for path in args.folder.iterdir() if path.is_dir()) if args.each else [args.folder]
    total: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    print_row("", list(COLUMNS))
    for folder in folders:
        counts, by_lesson = tally(scan(folder), args.without)
        print_row(folder.resolve().name, [counts[column] for column in COLUMNS])
        total += counts
        hits += by_lesson
    if len(folders) > 1:
        print_row("total", [total[column] for column in COLUMNS])
    print("\nHits by lesson:" if hits else "\nNo guard scored a hit.")
    for title, count in hits.most_common(BEST_GUARDS):
        print(f"{count:6}  {title}")


if __name__ == "__main__":
    main()
