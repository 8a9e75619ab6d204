"""Writes a populated store of the current schema to tests/data/stores/. Run it once for each new schema version:

cd tests && python -m support.make_store
"""

from __future__ import annotations

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from support.cases import ABOUT_MONEY, LINT, MONEY, NO_NPM, TYPO, learn, learn_typo, not_found
from support.driver import ROOT, Plugin, new_project

STORES = ROOT / "tests" / "data" / "stores"
RECORDED_PROJECT = "/home/dev/app"
_FILE_GUARD = {"guard_tool": "Edit", "guard_match": "path", "guard_pattern": "gen/**", "replacement": "make gen"}
_VIEWS = ("lessons", "history", "conflicts", "why 1", "why 2", "why 3", "why 6", "config", "why 14")


def populate(plugin: Plugin, project: Path) -> None:
    first, second = plugin.session(project), plugin.session(project)
    learn_typo(first)
    first.bash(*TYPO)
    first.bash(*not_found("pytest -q"))
    first.bash(".venv/bin/pytest -q", 0, "1 passed")
    second.bash(*not_found("pytest -x"))
    second.bash(".venv/bin/pytest -x", 0, "1 passed")
    second.bash("make check", 2, "1 failing")
    second.prompt("don't use npm here, use pnpm")
    lessons = [MONEY, NO_NPM, {**NO_NPM, "title": "Généré, 日本語", "rule": "Edit the schema", **_FILE_GUARD}]
    learn(plugin, project, lessons)
    learn(plugin, project, {**MONEY, "rule": "Store amounts as integer cents, or Decimal", "revises": 3})
    learn(plugin, project, [{**MONEY, "title": name, "rule": name, "scope": "global"} for name in ("Old", "Erased")])
    for words in ("forget 7", "forget 8 --purge", "feedback 6 --helped", "config mask_ips on"):
        plugin.json(*words.split(), cwd=project)
    plugin.json("import", ROOT / "tests" / "data" / "errlore-store", cwd=project)
    learn(plugin, project, LINT)
    second.before("git push")
    for chat in (first, second):
        chat.bash(*not_found("mongosh --quiet"))
    second.prompt(ABOUT_MONEY)
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        second.bash(*not_found("spooled --now"))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        plugin, project = Plugin(ROOT, home), new_project(home / "app")
        populate(plugin, project)
        with closing(sqlite3.connect(plugin.data_dir / "my-error.db")) as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            dump = "\n".join([*db.iterdump(), f"PRAGMA user_version = {version};\n"])
        target = STORES / f"schema-{version}"
        shutil.copytree(plugin.data_dir / "spool", target / "data" / "spool")  # fails if this version has its store
        shutil.copy(plugin.data_dir / "settings.json", target / "data")
        (target / "database.sql").write_text(dump, encoding="utf-8")
        expected = {words: plugin.json(*words.split(), cwd=project) for words in _VIEWS}
        expected["doctor"] = {"counters": plugin.json("doctor")["counters"]}
        expected["review"] = {"candidates": plugin.json("review", "--all", cwd=project)["candidates"]}
        (target / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
        for path in (path for path in target.rglob("*") if path.is_file()):
            path.write_bytes(path.read_bytes().replace(bytes(project), RECORDED_PROJECT.encode()))


if __name__ == "__main__":
    main()
