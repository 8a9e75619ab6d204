"""Which prompts become correction candidates, through the hooks and `review --json`.

    python benchmarks/corrections.py [--show] [--set NAME]

The prompts are model-written. The rules were tuned on the first two sets and never on prompts_held_out.json.
Exits 1 if, on prompts.json, fewer than 90% of corrections are caught or an ordinary prompt is taken for one.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.driver import ROOT, Plugin, new_project

SETS = ("prompts.json", "prompts_phrasings.json", "prompts_held_out.json")


def is_captured(plugin: Plugin, prompt: str) -> bool:
    """Each prompt gets a project of its own, or two that make the same point would be one candidate."""
    project = new_project(Path(tempfile.mkdtemp(dir=plugin.home)) / "app", git=False)
    chat = plugin.session(project)
    chat.prompt("build the feature")
    chat.prompt(prompt)
    return any(candidate["kind"] == "correction" for candidate in plugin.json("review", cwd=project)["candidates"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="list the prompts that were judged wrongly")
    parser.add_argument("--set", choices=SETS, help="measure just this one")
    args = parser.parse_args()
    missed_target = False
    with tempfile.TemporaryDirectory() as folder:
        plugin = Plugin(ROOT, Path(folder).resolve())
        for name in [args.set] if args.set else SETS:
            data = json.loads((ROOT / "tests" / "data" / name).read_text(encoding="utf-8"))
            missed = [prompt for prompt in data["corrections"] if not is_captured(plugin, prompt)]
            mistaken = [prompt for prompt in data["ordinary"] if is_captured(plugin, prompt)]
            corrections, ordinary = len(data["corrections"]), len(data["ordinary"])
            print(f"{name:24} caught {corrections - len(missed)}/{corrections}   mistaken {len(mistaken)}/{ordinary}")
            for prompt in missed + mistaken if args.show else ():
                print(f"  {'missed' if prompt in missed else 'mistaken':9}{prompt!r}")
            missed_target |= name == SETS[0] and (len(missed) > 0.1 * corrections or bool(mistaken))
    return int(missed_target)


if __name__ == "__main__":
    sys.exit(main())
