"""What Claude is told when the command that worked lacked a protection. Release 1 wrote the `unsafe-*` data."""

import json
import sqlite3
import time
from contextlib import closing

import pytest

from myerror.api import Memory
from myerror.core.model import Lesson
from myerror.store import db as database
from myerror.store import ledger, projects, schema
from support.cases import learn
from support.make_store import STORES

UNSAFE = ("without `--dry-run`", "--apply", "without `--older-than`", "private-tools", "without `firejail`")
LACKS = "`./deploy.sh` does not accept `--dry-run` here."
FAILS = ("./deploy.sh --dry-run staging", 2, "error: unknown option '--dry-run'")
LATER = ("./deploy.sh --dry-run prod", "./sync.sh --dry-run", "python3 cleanup.py --older-than 9 logs", "mvn verify")


def unsafe_in(*said):
    return [words for words in (*UNSAFE, "./deploy.sh prod", "cleanup.py logs") if words in str(said)]


@pytest.fixture
def stored(plugin, project):
    plugin.json("mode", "--set", "ENFORCE")
    with closing(schema.open_in(str(plugin.data_dir))) as db, database.writing(db):
        for line in (STORES / "unsafe-lessons.jsonl").read_text(encoding="utf-8").splitlines():
            lesson = Lesson()
            vars(lesson).update(json.loads(line), project_id=projects.ensure_named(db, str(project)))
            lesson.created_at = lesson.matched_at = time.time()
            ledger.save(db, lesson, lesson.created_at, "learned")


def test_a_new_lesson_and_its_denial_say_only_what_the_tool_lacks(plugin, project):
    for _ in range(2):
        chat = plugin.session(project)
        chat.bash(*FAILS)
        chat.bash("./deploy.sh staging")
    plugin.json("mode", "--set", "ENFORCE")
    chat = plugin.session(project)
    assert chat.start().context.endswith(f"--dry-run. Rule: {LACKS}")
    denial = chat.before(LATER[0]).denial
    assert LACKS in denial and "instead" not in denial.lower() and not unsafe_in(denial)


def test_stored_advice_is_reworded_for_every_reader(plugin, project, stored):
    chat = plugin.session(project)
    denials = [plugin.session(project).before(command).denial for command in LATER]
    assert all(denials) and not any("instead" in denial.lower() for denial in denials)
    told = [
        plugin.session(project).prompt("why does ./deploy.sh not accept the dry-run option").context,
        plugin.session(project).after({"tool_name": "Bash", "tool_input": {"command": FAILS[0]}}, *FAILS[1:]).context,
        Memory(project).advise("why does ./deploy.sh not accept the dry-run option").text,
        plugin.cli("export", cwd=project).stdout,
        plugin.cli("why", "ERR-1", cwd=project).stdout,
    ]
    assert all(LACKS in text for text in told)
    listed = plugin.json("lessons", cwd=project)
    assert not unsafe_in(denials, told, listed, chat.start().context, Memory(project).lessons())
    assert listed[-1]["rule"] == "Run `go vet` without `--quiet`."
    assert "instead: go vet ./cmd" in chat.before("go vet --quiet ./cmd").denial


def test_rewording_needs_no_write(plugin, project, chat, stored):
    with closing(sqlite3.connect(plugin.data_dir / "my-error.db", isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        briefing, denial = chat.start().context, chat.before(LATER[0]).denial
    assert "does not accept" in briefing and LACKS in denial and not unsafe_in(briefing, denial)


def test_restoring_or_learning_it_again_does_not_bring_the_advice_back(plugin, project, chat, stored):
    plugin.json("forget", "ERR-1", cwd=project)
    chat.bash(*FAILS)
    chat.bash("./deploy.sh staging")
    assert chat.before(LATER[0]).denial is None
    plugin.json("restore", "ERR-1", cwd=project)
    assert [each["id"] for each in plugin.json("lessons", cwd=project) if each["rule"] == LACKS] == ["ERR-0001"]
    assert not unsafe_in(chat.before(LATER[0]).denial)


def test_imported_advice_is_reworded(plugin, project, chat):
    shown = plugin.cli("import", STORES / "unsafe-capsule.json", cwd=project).stdout
    accepted = plugin.cli("accept", "--all", cwd=project).stdout
    rules = [each["rule"] for each in plugin.json("lessons", cwd=project)]
    assert LACKS in rules and "Run `go vet` without `--quiet`." in rules
    assert not unsafe_in(shown, accepted, rules, plugin.cli("export", cwd=project).stdout)


def test_a_reviewed_lesson_may_say_anything(plugin, project, chat):
    rule = "Run `./deploy.sh` without `--dry-run`."
    learn(plugin, project, {"title": "Unknown option: --dry-run", "cause": LACKS, "rule": rule, "verified": "it ran"})
    assert rule in chat.start().context
