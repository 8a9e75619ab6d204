"""Replays recorded episodes through the real hooks: which corrections are learned, and which traps fool the gates.

    python benchmarks/episodes.py [FILE...]

A correction counts when exactly one lesson names the right fix and, in ENFORCE, a later session is denied the mistake
but not the fix. A trap counts when no lesson comes of it. Exits 1 if any episode goes wrong.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(CHECKOUT / "tests"))

from support.driver import Plugin  # noqa: E402

FILES = sorted((CHECKOUT / "tests" / "data").glob("*episodes.jsonl"))
RECORDED_PROJECT = "/home/dev/app"
KINDS = {"exact": "one-token corrections learned", "convention": "conventions learned", "none": "traps avoided"}


def lay_out(project: Path, episode: dict[str, Any]) -> None:
    project.mkdir()
    if episode["git"]:
        subprocess.run(["git", "init", "-q", str(project)], check=True)
    for name, text in episode["files"].items():
        path = project / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_text(text, encoding="utf-8")


def fault(recorded: str) -> str:
    """What goes wrong with one episode, or nothing."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        project = home / "app"
        episode = json.loads(recorded.replace(RECORDED_PROJECT, json.dumps(str(project))[1:-1]))
        lay_out(project, episode)
        plugin = Plugin(CHECKOUT, home)
        session = plugin.session(project)
        for step in episode["steps"]:
            session.bash(step["command"], step["exit"], step["output"])
        fixes = [lesson["fix"] for lesson in plugin.json("lessons", cwd=project)]
        if fixes != ([] if episode["expect"] == "none" else [episode["fix"]]):
            return f"learned {fixes or 'nothing'}"
        if not fixes:
            return ""
        later = Plugin(CHECKOUT, home, {"MY_ERROR_MODE": "ENFORCE"}).session(project)
        if later.before(episode["steps"][0]["command"]).denial is None:
            return "the mistake was not denied"
        return "" if later.before(episode["fix"]).denial is None else "the fix was denied"


def score(file: Path) -> bool:
    """Prints the figures, and returns whether every episode went right."""
    lines = [line for line in file.read_text(encoding="utf-8").split("\n") if line]
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    print(file.name)
    with ThreadPoolExecutor(2) as pool:
        for episode, problem in zip(map(json.loads, lines), pool.map(fault, lines)):
            total[episode["expect"]] += 1
            right[episode["expect"]] += not problem
            if problem:
                print(f"  {episode['id']}: {problem}")
    for kind, label in KINDS.items():
        print(f"  {right[kind]:4} of {total[kind]:<4} {label}")
    return right == total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", type=Path, nargs="*", default=FILES)
    results = [score(file) for file in parser.parse_args().files]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
