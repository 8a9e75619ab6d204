"""A database that is lost, damaged, out of date, or not ours."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from myerror import Memory
from myerror.app.upkeep import repair
from myerror.store import backups, ledger, lessons, schema
from support.cases import ABOUT_MONEY, MONEY, NO_NPM, TYPO, learn, learn_typo, sql
from support.make_store import STORES

LOSSES = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "cut to its header": lambda path: path.write_bytes(path.read_bytes()[:100]),
    "cut in half": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
}


def titles(plugin, project):
    return sorted(lesson["title"] for lesson in plugin.json("lessons", cwd=project))


def spoil(plugin, table, name="my-error.db"):
    ((page,),) = sql(plugin, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    with (plugin.data_dir / name).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 200)


@pytest.mark.parametrize("loss", LOSSES)
def test_a_hook_restores_a_lost_database_and_says_so_once(plugin, project, chat, loss):
    learn(plugin, project, MONEY)
    LOSSES[loss](plugin.data_dir / "my-error.db")
    first, second = chat.prompt(ABOUT_MONEY), chat.stop()
    assert "integer cents" in first.context and "restored" in first.message and not second.message


def test_commands_and_the_api_restore_a_deleted_database(plugin, project):
    learn(plugin, project, MONEY)
    (plugin.data_dir / "my-error.db").unlink()
    assert any("missing" in problem["message"] for problem in plugin.json("doctor")["problems"])
    reply = plugin.cli("lessons", cwd=project)
    assert "ERR-0001" in reply.stdout and "restored" in reply.stderr
    (plugin.data_dir / "my-error.db").unlink()
    with pytest.warns(RuntimeWarning, match="missing"):
        assert [lesson.title for lesson in Memory(project=project).lessons()] == [MONEY["title"]]


def test_an_earlier_backup_stands_in_for_a_damaged_one(plugin, project, chat):
    learn(plugin, project, MONEY)
    shutil.copy(plugin.data_dir / "backups/latest.db", plugin.data_dir / "backups/schema-1.db")
    (plugin.data_dir / "backups/latest.db").write_bytes(b"junk" * 999)
    (plugin.data_dir / "my-error.db").unlink()
    assert "integer cents" in chat.prompt(ABOUT_MONEY).context


def test_an_older_database_copied_over_loses_no_lesson_and_revives_none(plugin, project, chat, tmp_path):
    learn(plugin, project, MONEY)
    shutil.copy(plugin.data_dir / "my-error.db", tmp_path / "older.db")
    learn(plugin, project, NO_NPM)
    plugin.json("forget", "1")
    shutil.copy(tmp_path / "older.db", plugin.data_dir / "my-error.db")
    told = plugin.cli("learn", "--stdin", cwd=project, stdin=json.dumps({**MONEY, "title": "New", "rule": "New"}))
    states = {lesson["title"]: lesson["state"] for lesson in plugin.json("lessons", cwd=project)}
    assert states == {MONEY["title"]: "superseded", NO_NPM["title"]: "active", "New": "active"}
    assert "had lost 2 lesson" in told.stderr + chat.start().message
    plugin.json("retire", "2")
    assert len(titles(plugin, project)) == 3 and len(list(plugin.data_dir.glob("backups/kept-*.db"))) == 1


def test_a_lesson_that_a_hook_takes_back_is_not_restored(plugin, project, chat):
    learn_typo(chat)
    learn(plugin, project, MONEY)
    with closing(schema.open_in(str(plugin.data_dir))) as db:
        ledger.discard(db, 1)
    learn(plugin, project, NO_NPM)
    assert titles(plugin, project) == sorted([MONEY["title"], NO_NPM["title"]])


@pytest.mark.parametrize("table", ["worked", "calls", "firings", "ledger", "lessons", "word_postings", "projects"])
def test_learning_on_a_damaged_database_keeps_both_lessons(plugin, project, chat, table):
    learn(plugin, project, NO_NPM)
    spoil(plugin, table)
    assert plugin.cli("learn", "--stdin", cwd=project, stdin=json.dumps(MONEY)).returncode == 0
    assert sql(plugin, "PRAGMA integrity_check") == [("ok",)]
    assert titles(plugin, project) == sorted([MONEY["title"], NO_NPM["title"]])
    assert "integer cents" in chat.prompt(ABOUT_MONEY).context


def test_other_changes_to_a_damaged_database_are_kept(plugin, project, chat):
    chat.start()
    chat.bash(*TYPO)
    spoil(plugin, "word_counts")
    assert plugin.json("ignore", "1", cwd=project)["state"] == sql(plugin, "SELECT state FROM candidates")[0][0]
    assert sql(plugin, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("table", ["worked", "lessons", "ledger", "word_postings"])
def test_a_repair_keeps_what_is_newer_than_the_backup(plugin, project, chat, table):
    learn(plugin, project, MONEY)
    learn_typo(chat)
    spoil(plugin, table)
    assert plugin.json("doctor", "--repair")["counters"]["failures_captured"] == 1
    assert plugin.json("why", "2", cwd=project)["fix"] == "git status"


def test_any_damaged_pages_leave_a_sound_store_with_every_backed_up_lesson(plugin, project, tmp_path):
    learn(plugin, project, [{**MONEY, "title": f"Lesson {n}", "rule": f"Rule {n}"} for n in range(40)])
    original, rng = (plugin.data_dir / "my-error.db").read_bytes(), random.Random(1)
    for _ in range(60):
        content = bytearray(original)
        for page in rng.sample(range(len(content) // 4096), rng.randint(1, 4)):
            content[page * 4096 : (page + 1) * 4096] = rng.choice([bytes(4096), rng.randbytes(4096)])
        (plugin.data_dir / "my-error.db").write_bytes(content[: rng.choice([None, None, rng.randrange(len(content))])])
        repair(str(plugin.data_dir), time.time())
        with closing(schema.open_in(str(plugin.data_dir))) as db:
            backups.check(db, thorough=True)
            found = lessons.everything(db)
            assert [lesson.rule for lesson in found] == [f"Rule {n}" for n in range(40)]
            assert all(ledger.of_lesson(db, lesson.id) for lesson in found)


OTHER_PROGRAM = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript(f'''PRAGMA journal_mode = {sys.argv[2]}; PRAGMA user_version = {sys.argv[3]};
    CREATE TABLE projects (id TEXT, root TEXT); CREATE TABLE lessons (id, project_id, title, homework);
    INSERT INTO lessons VALUES (1, 'a', 'Theirs', 'Theirs')''')
db.close() if sys.argv[4] == "closed" else os._exit(0)
"""


@pytest.mark.parametrize(
    ("journal", "version", "ending"),
    [("DELETE", 0, "closed"), ("DELETE", 1, "closed"), ("WAL", 2, "closed"), ("WAL", 6, "killed"), ("WAL", 1, "cut")],
)
def test_another_programs_database_is_left_alone(plugin, project, chat, journal, version, ending):
    plugin.data_dir.mkdir(parents=True)
    path = plugin.data_dir / "my-error.db"
    closing_word = "killed" if ending == "killed" else "closed"
    subprocess.run([sys.executable, "-c", OTHER_PROGRAM, path, journal, str(version), closing_word], check=True)
    if ending == "cut":
        path.write_bytes(path.read_bytes()[:-4096])

    def contents():
        return {each.name: each.read_bytes() for each in plugin.data_dir.glob("my-error.db*") if "shm" not in each.name}

    before = contents()
    chat.start()
    chat.bash(*TYPO)
    refusal = plugin.cli("learn", "--stdin", cwd=project, stdin=json.dumps(MONEY))
    assert refusal.returncode == 1 and "another program's" in refusal.stderr and refusal.stderr.count("\n") == 1
    assert any("another program's" in each["message"] for each in plugin.json("doctor", "--repair")["problems"])
    assert contents() == before and not (plugin.data_dir / "backups").exists()


def test_a_log_that_another_program_left_behind_is_not_applied_to_our_database(plugin, project):
    plugin.data_dir.mkdir(parents=True)
    path = plugin.data_dir / "my-error.db"
    subprocess.run([sys.executable, "-c", OTHER_PROGRAM, path, "WAL", "6", "killed"], check=True)
    path.unlink()
    learn(plugin, project, MONEY)
    assert titles(plugin, project) == [MONEY["title"]] and list(plugin.data_dir.glob("*.corrupt-*-wal"))


ON_A_SMALL_DISK = """
import json, subprocess, sys
from pathlib import Path
from support.cases import ABOUT_MONEY
from support.driver import ROOT, Plugin
home, project, spoil = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
plugin = Plugin(ROOT, home, {"MY_ERROR_MODE": "ENFORCE"})
mount = 'mount -t tmpfs -o size=1m none "$0" && cp -R "$1"/. "$0" && cd "$0" && ' + spoil
subprocess.run(["sh", "-c", mount, plugin.data_dir, home / "copy"], check=True)
chat = plugin.session(project)
print(json.dumps([chat.before("npm install").denial, chat.prompt(ABOUT_MONEY).context, plugin.json("doctor")]))
"""


@pytest.mark.parametrize("spoiler", ['mount -o remount,ro "$0"', "{ cat /dev/zero > ballast || true; }"])
def test_a_store_that_cannot_be_upgraded_still_guards_and_recalls(plugin, project, home, spoiler):
    plugin.data_dir.mkdir(parents=True)
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db")) as db:
        db.executescript((STORES / "schema-1" / "database.sql").read_text(encoding="utf-8"))
    sql(plugin, "UPDATE projects SET path = ? WHERE id = 1", str(project))
    sql(plugin, "UPDATE lessons SET guard_expires_at = NULL")
    shutil.copytree(plugin.data_dir, home / "copy")
    argv = ["unshare", "-rm", sys.executable, "-c", ON_A_SMALL_DISK, home, project, spoiler]
    done = subprocess.run(argv, cwd=STORES.parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    denial, context, report = json.loads(done.stdout)
    assert "pnpm" in denial and "integer cents" in context and report["counters"]["failures_captured"]


def test_a_guard_learned_since_the_backup_outlives_the_database(plugin, project, chat):
    learn(plugin, project, MONEY)
    learn_typo(chat)
    before = titles(plugin, project)
    (plugin.data_dir / "my-error.db").unlink()
    assert titles(plugin, project) == before and len(before) == 2


@pytest.mark.parametrize("database_too", [False, True])
def test_a_damaged_backup_is_read_as_far_as_it_goes_and_kept(plugin, project, database_too):
    learn(plugin, project, MONEY)
    spoil(plugin, "word_postings", "backups/latest.db")
    if database_too:
        (plugin.data_dir / "my-error.db").unlink()
        assert "backup was damaged" in plugin.cli("lessons", cwd=project).stderr
    else:
        spoil(plugin, "lessons", "backups/latest.db")
    damaged = (plugin.data_dir / "backups/latest.db").read_bytes()
    learn(plugin, project, NO_NPM)
    assert titles(plugin, project) == sorted([MONEY["title"], NO_NPM["title"]])
    assert [path.read_bytes() for path in plugin.data_dir.glob("backups/*.damaged-*")] == [damaged]
