"""After `forget --purge`, a planted marker is in no byte of the data directory."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from support.cases import MONEY, NO_NPM, TYPO, Transcript, counters, learn, learn_typo, not_found, sql
from support.driver import bash_call

PLAIN = "quokkaz"  # an ordinary word, which only its ties to the lesson can find
NAME = "Zq7marker91"


def holding(user, marker):
    paths = [path for path in user.plugin.data_dir.rglob("*") if path.is_file()]
    return [path.name for path in paths if marker.lower().encode() in path.read_bytes().lower()]


def purge(user, marker, number="1"):
    assert holding(user, marker)
    result = user("forget", number, "--purge")
    assert holding(user, marker) == []
    return result


def marked(marker):
    texts = {name: f"{text} {marker}" for name, text in MONEY.items()}
    return {**texts, "tags": marker, "subject": marker, "guard_pattern": f"make {marker}", "replacement": marker}


def test_a_reviewed_lesson_with_its_notes_and_every_copy(user):
    user.teaches(marked(PLAIN))
    other = user.teaches(NO_NPM)
    user.new_session().start()
    user("feedback", "1", "--harmed", "--note", f"it broke {PLAIN}")
    sql(user.plugin, "INSERT INTO evidence (lesson_id, kind, ref, note) VALUES (1, 'trial_kept', ?, ?)", PLAIN, PLAIN)
    for name in ("backups/schema-1.db", "backups/latest.db.0a.tmp", "my-error.db.corrupt-1", "my-error.db.0b.tmp"):
        for suffix in ("", "-journal"):
            shutil.copy(user.plugin.data_dir / "my-error.db", user.plugin.data_dir / f"{name}{suffix}")
    purge(user, PLAIN)

    [kept] = user("lessons", "--at", "today")
    assert user("lessons") == [kept] and kept.items() <= other.items()
    assert sql(user.plugin, "SELECT DISTINCT lesson_id FROM word_postings") == [(2,)]
    assert [step["action"] for step in user("history", "1")] == ["learned", "harmed", "purged"]
    assert user("why", "1")["harmed"] == 1 and "(purged)" in user.reads("why", "1")
    assert "was purged" in user.is_refused("restore", "1")
    assert user.teaches()["id"] == "ERR-0003"
    (user.plugin.data_dir / "my-error.db").write_bytes(b"junk" * 999)
    assert len(user("lessons")) == 2


def test_an_automatic_lesson_leaves_the_verdict_and_the_counters_alone(user):
    learn_typo(user.new_session())
    chat = user.new_session()
    chat.bash(*not_found(f"{PLAIN}x build"))
    chat.bash(f"{PLAIN} build", 0, "built")
    for job in ("build", "test", "lint"):
        user.new_session().bash(*not_found(f"{PLAIN}x {job}"))
    user.new_session().bash(*TYPO)
    sql(user.plugin, "UPDATE experiments SET started_at = started_at - 31 * 86400")
    sql(user.plugin, "UPDATE firings SET at = at - 2 * 86400, settled_at = settled_at - 2 * 86400")
    before = user("doctor")
    assert before["experiment"]["one_token"]["verdict"] == "PROMOTE"
    purge(user, PLAIN, "2")
    assert user("doctor")["experiment"] == before["experiment"]
    assert counters(user.plugin) == {**before["counters"], "lessons_active": 1}
    assert [pattern["count"] for pattern in user("patterns")] == [2]


def test_the_correction_and_the_failure_that_it_came_from(user):
    chat = user.new_session()
    chat.bash(f"make {PLAIN}", 2, f"assertion failed in {PLAIN}")
    chat.bash(f"make {PLAIN}", 0, "ok")
    chat.prompt(f"no, don't use {PLAIN} here, use pnpm")
    chat.bash("make other", 2, "assertion failed")
    user.teaches(candidate_id=1)
    user.teaches(NO_NPM, candidate_id=2)
    user("forget", "1", "--purge")
    purge(user, PLAIN, "2")
    assert [each["command"] for each in user("review", "--all")["candidates"]] == ["make other"]


def test_the_spool_loses_the_text_and_no_other_event(user):
    user.teaches(marked(NAME))
    chat = user.new_session()
    with closing(sqlite3.connect(user.plugin.data_dir / "my-error.db")) as db:
        db.execute("BEGIN EXCLUSIVE")
        for command, *result in (not_found(f"deploy {NAME}"), TYPO):
            chat.after(bash_call(command), *result)
    spool = user.plugin.data_dir / "spool"
    assert len(list(spool.iterdir())) == 2
    (spool / "left-by-a-kill.json.0a.tmp").write_text(f'{{"command": "deploy {NAME}')
    purge(user, NAME)
    assert {each["command"] for each in user("review", "--all")["candidates"]} == {"deploy [purged]", "git sttaus"}


def test_revisions_give_up_what_they_copied_and_go_on_working(user):
    user.teaches(marked(PLAIN), rule=MONEY["rule"])
    user.teaches(revises=1)
    user.revises(2)
    assert purge(user, PLAIN)["also_in"] == ["ERR-0002"]  # its author typed the same rule
    assert user.recalled() == [3]
    user("rollback", "3")
    assert user.recalled() == [2] and "was purged" in user.is_refused("rollback", "2")
    assert user("feedback", "2", "--wrong")["state"] == "retired"


def test_purging_a_revision_spares_what_it_had_copied(user):
    user.teaches(subject="money", tags="invoice")
    user.revises(1, f"Use {PLAIN}")
    user.revises(2)
    purge(user, PLAIN, "2")
    assert [(each["subject"], each["tags"]) for each in user("lessons")] == [("money", "invoice")] * 2


def test_other_lessons_are_never_edited_but_are_named(user):
    user.teaches(marked(NAME))
    other = user.teaches(NO_NPM, cause=f"{NAME} has a pnpm lockfile")
    assert "ERR-0002" in user.reads("forget", "1", "--purge") and user("lessons")[0]["cause"] == other["cause"]
    purge(user, NAME, "2")


def test_text_that_moved_between_pages(user):
    crowd = [{**MONEY, "title": f"Lesson {n}", "cause": "long " * (n * 7 % 200 + 1)} for n in range(300)]
    learn(user.plugin, user.project, [*crowd[:150], marked(PLAIN), *crowd[150:]])
    sql(user.plugin, "UPDATE lessons SET cause = cause || cause")  # by a connection without secure_delete
    purge(user, PLAIN, "151")


@pytest.mark.parametrize("live", [True, False])
def test_a_later_scan_does_not_bring_it_back(user, home, live):
    chat = user.new_session()
    transcript = Transcript(home / "past" / "one.jsonl", user.project, time.time() - 100, chat.id)
    for command, *result in (not_found(f"{PLAIN}x build"), (f"{PLAIN} build", 0, "built")):
        call = bash_call(command)
        transcript.bash(command, *result, call_id=call["tool_use_id"])
        if live:
            chat.after(call, *result)
    if not live:
        user("scan", home / "past")
    purge(user, PLAIN)
    shutil.copytree(home / "past", home / "copy")
    user("scan", home / "past", home / "copy")
    assert (user("lessons"), holding(user, PLAIN)) == ([], [])


def test_a_second_purge_finishes_an_interrupted_one(user):
    user.teaches(marked(PLAIN))
    backup = user.plugin.data_dir / "backups" / "latest.db"
    stale = backup.read_bytes()
    user("forget", "1", "--purge")
    backup.write_bytes(stale)
    purge(user, PLAIN)
    assert PLAIN not in json.dumps(user("history"))


@pytest.mark.parametrize("secret", [PLAIN, NAME, "hunt3r", "p@ss!w"])
def test_a_correction_and_its_words_elsewhere(user, secret):
    user.teaches()
    chat = user.new_session()
    chat.bash("ls")
    chat.prompt(f"no, don't use the old one, use {secret} instead")
    chat.bash(f"make deploy WHO={secret}", 2, "assertion failed")
    user("report")
    assert user("forget", "CAND-1")["state"] == "dismissed"
    purge(user, secret, "CAND-1")
    assert [each["command"] for each in user("review", "--all")["candidates"]] == ["make deploy WHO=[purged]"]
    assert len(user("lessons")) == 1
    assert user("forget", "cand-1", "--purge")["purged"]
    assert "no candidate" in user.is_refused("forget", "CAND-9", "--purge")


def test_a_lesson_outlives_the_failure_that_it_was_learned_from(user):
    chat = user.new_session()
    chat.bash(*not_found(f"python job.py {NAME}"))
    chat.bash(f"python3 job.py {NAME}", 0, "done")
    chat.stop()
    assert purge(user, NAME, "CAND-1")["also_in"] == []
    user("mode", "--set", "ENFORCE")
    assert "python3 other.py" in user.new_session().before("python other.py").denial


@pytest.mark.parametrize("secret", [PLAIN, "hunt3r"])
def test_a_lessons_password_goes_from_unrelated_candidates(user, secret):
    user.teaches(rule=f"The staging login uses {secret}")
    user.new_session().bash(f"make deploy WHO={secret}", 2, "assertion failed")
    assert user("review", "--all")["candidates"]
    purge(user, secret)
