"""The keys by which stored rows are found again. Users' stores hold them, so no release may change one.

They are read from a database that the real commands filled, so the test does not depend on which code makes them.
To freeze the keys of new episodes, run `PYTHONPATH=tests:scripts python tests/test_stored_keys.py`.
Then check that its diff only adds lines.
"""

import hashlib
import json
import tempfile
from pathlib import Path

from myerror.app import repository_marks
from myerror.app.placing import purge_trace
from support.cases import MONEY, Transcript, learn, sql
from support.driver import DATA, ROOT, Plugin, new_project
from support.repositories import repository

GOLDEN = DATA / "stored_keys.jsonl"
LONG_AGO = 1_750_000_000
REVIEWED_GUARDS = [
    {},
    {"guard_pattern": "npm install", "replacement": "pnpm add"},
    {"guard_pattern": "git push --force*", "guard_unless": "--dry-run", "guard_class": "destructive"},
    {"guard_pattern": "* --no-verify"},
    {"guard_match": "exact", "guard_pattern": "make  clean && make"},
    {"guard_match": "path", "guard_pattern": "src/generated/**"},
    {"guard_match": "contains", "guard_pattern": "console.log("},
    {"guard_tool": "Write", "guard_match": "exact", "guard_pattern": "dist/app.js"},
]


def write_episodes(folder):
    lines = [line for file in sorted(DATA.glob("*episodes.jsonl")) for line in file.read_text("utf-8").split("\n")]
    for number, episode in enumerate(map(json.loads, filter(None, lines))):
        name = episode["id"]
        transcript = Transcript(folder / name / f"{name}.jsonl", f"/home/dev/{name}", LONG_AGO + 100 * number)
        for step in episode["steps"]:
            transcript.bash(step["command"], step["exit"], step["output"])


def digest(rows):
    return hashlib.sha256(json.dumps(sorted(rows)).encode()).hexdigest()[:12]


def digest_without_wording(guard_json):
    spec = json.loads(guard_json)
    spec.pop("armed", None)
    spec["repair"].pop("advice")
    return digest(json.loads(json.dumps(spec, sort_keys=True)).items())


def keys_of_episode(plugin, project_id, path):
    def rows(query):
        return [list(row) for row in sql(plugin, f"{query} WHERE project_id = ?", project_id)]

    lessons = rows("SELECT source, signature, repair, identity, guard_key, guard_trigger, guard_json FROM lessons")
    lessons = [row for row in lessons if row[0] != "fact"]
    return {
        "of": path.rpartition("/")[2],
        "candidates": rows("SELECT cause, signature, identity FROM candidates"),
        "lessons": [[*keys, digest_without_wording(guard_json)] for *keys, guard_json in lessons],
        "worked": digest(rows("SELECT mark FROM worked")),
        "clues": digest(rows("SELECT mark, place FROM clues")),
    }


def keys_of_reviewed_lessons(plugin, project):
    for number, guard in enumerate(REVIEWED_GUARDS):
        title = f"{MONEY['title']} {number}"
        learn(plugin, project, {**MONEY, "title": title, "rule": f"{MONEY['rule']} {number}", **guard})
        query = """SELECT signature, repair, identity, guard_trigger, words
            FROM lessons JOIN indexed_lessons ON lesson_id = id WHERE title = ?"""
        [row] = sql(plugin, query, title)
        yield {"of": title, "keys": list(row)}


def stored_keys(plugin, folder):
    write_episodes(folder / "history")
    plugin.json("scan", folder / "history")
    found = [keys_of_episode(plugin, *row) for row in sql(plugin, "SELECT id, path FROM projects ORDER BY path")]
    return [*found, *keys_of_reviewed_lessons(plugin, new_project(folder / "reviewed"))]


def test_no_stored_key_changes(plugin, tmp_path):
    found = {each["of"]: each for each in stored_keys(plugin, tmp_path)}
    golden = [json.loads(line) for line in GOLDEN.read_text().splitlines()]
    assert len(golden) > 300
    for frozen in golden:
        assert found[frozen["of"]] == frozen


def test_the_keys_of_an_origin_and_of_a_purge_do_not_change(tmp_path):
    shop = repository(tmp_path / "shop", "git@github.com:acme/shop.git")
    assert repository_marks.read(str(shop))["origin"] == "fbbbf5277d331e0e"
    assert purge_trace("/home/dev/shop") == "project -3bec2e6adac26ff7"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        keys = stored_keys(Plugin(ROOT, Path(scratch)), Path(scratch))
    GOLDEN.write_text("".join(json.dumps(each, sort_keys=True) + "\n" for each in keys))
