import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from myerror.health import beacon
from myerror.store import db as database
from myerror.store import schema
from support.cases import ABOUT_MONEY, MONEY, learn, sql
from support.make_store import RECORDED_PROJECT, STORES
from support.repositories import repository

VERSIONS = range(1, database.SCHEMA_VERSION + 1)


def test_all_parts_agree_on_the_schema_version():
    assert len(schema.MIGRATIONS) == database.SCHEMA_VERSION == beacon.SCHEMA_VERSION


def contains(found, expected):
    """Later releases may add keys. A reviewed guard has lost the lifetime that schema 1 gave it unasked."""
    if isinstance(expected, dict):
        if expected.get("source") == "reviewed" and expected.get("guard"):
            expected["guard"]["expires_at"] = None
        return all(contains(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(contains, found, expected))
    return found == expected


@pytest.mark.parametrize("version", VERSIONS)
def test_a_store_of_every_released_schema_opens_whole(plugin, project, version):
    fixture = STORES / f"schema-{version}"
    shutil.copytree(fixture / "data", plugin.data_dir)
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db")) as db:
        db.executescript((fixture / "database.sql").read_text(encoding="utf-8"))
    plugin.json("status")  # upgrades it, and stores the event that was waiting
    sql(plugin, "DELETE FROM checkouts")  # They describe the disk on which the store was made.
    sql(plugin, "UPDATE projects SET path = ? WHERE path = ?", str(project), RECORDED_PROJECT)
    for words, expected in json.loads((fixture / "expected.json").read_text(encoding="utf-8")).items():
        whole = ["--all"] if words == "review" else []  # Without it, ordinary failures are left out.
        assert contains(plugin.json(*words.split(), *whole, cwd=project), expected), words

    sql(plugin, "UPDATE lessons SET guard_expires_at = NULL")
    chat = replace(plugin, extra_env={"MY_ERROR_MODE": "ENFORCE"}).session(project)
    assert "integer cents" in chat.prompt(ABOUT_MONEY).context
    assert "pnpm install" in chat.before("npm install").denial
    assert "git status" in chat.before("git sttaus").denial
    assert ".venv/bin/pytest -k x" in chat.before("pytest -k x").denial
    assert "make gen" in chat.edit("gen/api.ts", "a", "b")[0].denial
    assert bool(chat.before("git push").denial) == (version > 1)
    assert not list((plugin.data_dir / "spool").iterdir())


def test_the_paths_of_schema_1_become_repositories(plugin, home):
    """Each lesson gets a path of its own: two clones, a removed worktree, a stranger, and a folder that is gone."""
    origin = "git@example.com:acme/shop.git"
    shop, clone, blog = repository(home / "shop", origin), repository(home / "clone", origin), repository(home / "blog")
    places = [shop, clone, shop / ".claude/worktrees/fix", blog, home / "gone"]
    plugin.data_dir.mkdir(parents=True)
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db")) as db, db:
        db.executescript((STORES / "schema-1/database.sql").read_text(encoding="utf-8"))
        db.executemany("INSERT OR REPLACE INTO projects VALUES (?, ?)", enumerate(map(str, places), 1))
        db.execute("UPDATE lessons SET project_id = id WHERE id <= 5")
        db.execute("UPDATE lessons SET audience = id WHERE id <= 5 AND audience = 1")
        before = db.execute("SELECT id, rule, state FROM lessons").fetchall()
    assert sorted(each["path"] for each in plugin.json("projects")) == [str(blog), str(home / "gone"), str(shop)]
    assert sql(plugin, "SELECT project_id FROM lessons WHERE id <= 5") == [(1,), (1,), (1,), (4,), (5,)]
    assert sql(plugin, "SELECT id, rule, state FROM lessons") == before


@pytest.fixture
def next_release(plugin, project, monkeypatch):
    """Opens a populated store as a release with one more migration would."""
    learn(plugin, project, MONEY)

    def open_with(*statements):
        monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, statements])
        monkeypatch.setattr(database, "SCHEMA_VERSION", database.SCHEMA_VERSION + 1)
        schema.open_in(str(plugin.data_dir)).close()

    return open_with


def test_a_migration_runs_after_a_backup(plugin, next_release):
    next_release("ALTER TABLE lessons ADD COLUMN extra DEFAULT 7")
    assert sql(plugin, "SELECT title, extra FROM lessons") == [(MONEY["title"], 7)]
    with closing(sqlite3.connect(plugin.data_dir / "backups" / f"schema-{VERSIONS[-1]}.db")) as backup:
        assert database.schema_version(backup) == VERSIONS[-1]
        assert backup.execute("SELECT title FROM lessons").fetchall() == [(MONEY["title"],)]


def test_a_failed_migration_changes_nothing(plugin, next_release):
    with pytest.raises(sqlite3.Error):
        next_release("DELETE FROM lessons", "NOT SQL")
    assert (sql(plugin, "PRAGMA user_version"), sql(plugin, "SELECT count(*) FROM lessons")) == (
        [(VERSIONS[-1],)],
        [(1,)],
    )


def test_a_lifetime_that_the_user_gave_a_guard_survives_the_migration(plugin):
    plugin.data_dir.mkdir(parents=True)
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db")) as db:
        db.executescript((STORES / "schema-1/database.sql").read_text(encoding="utf-8"))
    sql(plugin, "UPDATE lessons SET guard_expires_at = created_at + 7 * 86400 WHERE id = 4")
    assert [plugin.json("why", number)["guard"]["expires_at"] is None for number in "145"] == [False, False, True]
