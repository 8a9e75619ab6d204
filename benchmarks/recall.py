"""Which prompts deliver which lessons, through `learn --stdin` and the UserPromptSubmit hook.

    python benchmarks/recall.py [--crowd N]

recall.json has no tags, so its paraphrase figure is what recall does without them. Exits 1 if, on recall.json, fewer
than 95% of natural prompts deliver their lesson or more than 10% of unrelated prompts deliver anything.
"""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from hook_cost import made_up_lessons
from support.driver import ROOT, Json, Plugin, new_project
from support.made_up import english_lessons

SETS = ("recall.json", "recall_more.json", "recall_held_out.json")
EVIDENCE = {"cause": "It was not checked before the change was made", "verified": "the check passed afterwards"}


def deliveries(lessons: list[Json], crowd: list[Json], unrelated: list[str]) -> Counter[str]:
    """In a new store: how many natural prompts and paraphrases deliver their lesson, and unrelated ones anything."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        plugin, project = Plugin(ROOT, home), new_project(home / "app")
        fields = ("title", "cause", "rule", "tags")
        taught = [EVIDENCE | {key: one[key] for key in fields if one.get(key)} for one in lessons + crowd]
        stored = plugin.json("learn", "--stdin", cwd=project, stdin=json.dumps(taught))
        counts: Counter[str] = Counter()
        for lesson, entry in zip(lessons, stored):
            for kind in lesson.keys() & {"natural", "paraphrase"}:
                counts[kind] += f"[{entry['id']}]" in plugin.session(project).prompt(lesson[kind]).context
        counts["unrelated"] = sum(bool(plugin.session(project).prompt(prompt).context) for prompt in unrelated)
        return counts


def measure(data: Json, crowd: int) -> dict[str, Counter[str]]:
    lessons, unrelated = data["lessons"], data["unrelated"]
    alone = [deliveries([lesson], [], unrelated) for lesson in lessons]
    one_at_a_time = sum(alone, Counter[str]())
    one_at_a_time["unrelated"] = max(counts["unrelated"] for counts in alone)
    return {
        "one lesson (worst store)": one_at_a_time,
        "the whole set": deliveries(lessons, [], unrelated),
        f"+{crowd:,} nonsense": deliveries(lessons, made_up_lessons(crowd), unrelated),
        f"+{crowd:,} English": deliveries(lessons, list(english_lessons(crowd)), unrelated),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crowd", type=int, default=10_000)
    crowd = parser.parse_args().crowd
    missed_target = False
    for name in SETS:
        data = json.loads((ROOT / "tests" / "data" / name).read_text(encoding="utf-8"))
        asked = {kind: sum(kind in lesson for lesson in data["lessons"]) for kind in ("natural", "paraphrase")}
        asked["unrelated"] = len(data["unrelated"])
        print(name)
        for store, counts in measure(data, crowd).items():
            print(f"  {store:26}", "   ".join(f"{kind} {counts[kind]:2}/{of}" for kind, of in asked.items() if of))
            if name == SETS[0]:
                missed_target |= counts["natural"] < 0.95 * asked["natural"]
                missed_target |= counts["unrelated"] > 0.1 * asked["unrelated"]
    return int(missed_target)


if __name__ == "__main__":
    sys.exit(main())
