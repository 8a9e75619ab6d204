"""What counts for and against a lesson, and what follows."""

import pytest

from support.cases import MONEY, NO_NPM, TYPO, learn_typo, not_found, sql
from support.scripted_host import bash


@pytest.fixture
def told(user):
    """A session that was briefed on an automatic lesson: `pytest` is `.venv/bin/pytest` here."""
    first = user.new_session()
    first.bash(*not_found("pytest -q"))
    first.bash(".venv/bin/pytest -q", 0, "3 passed")
    user.new_session().bash(*not_found("pytest -x"))
    chat = user.new_session()
    assert "ERR-0001" in chat.start().context
    return chat


def tally(user):
    card = user("why", "1")
    return card["helped"], card["harmed"], card["confidence"]


def test_in_the_real_client_a_delivered_fix_that_is_used_shows_as_helped(host, user):
    host.run(user.project, "go", [bash("git sttaus"), bash("git status")])
    host.run(user.project, "go", [bash("git sttaus")])
    assert tally(user) == (0, 0, 0.75)
    third = host.run(user.project, "go", [bash("git status"), bash("git status --short"), bash("false")])
    assert third.model_saw("ERR-0001") and tally(user) == (1, 0, 0.85)
    assert "helped 1, harmed 0" in user.reads("why", "1")


def test_only_attributable_outcomes_count_and_each_once(user, told):
    told.bash(".venv/bin/pytest -q", 1, "FAILED tests/test_a.py::test_a - assert 1 == 2")
    told.bash(*not_found("cargo build"))
    told.bash(*not_found("pytest -q"))
    user.new_session().bash(".venv/bin/pytest -q", 0, "3 passed")
    assert tally(user) == (0, 0, 0.75)
    told.bash(".venv/bin/pytest -q", 0, "3 passed")
    told.bash(".venv/bin/pytest -x", 0, "3 passed")
    assert "Nothing changed" in user.in_claude(told.id).reads("feedback", "1", "--helped")
    assert tally(user) == (1, 0, 0.85)


def test_hooks_alone_quarantine_a_fix_that_stopped_working(user, told):
    for _ in range(4):
        chat = user.new_session()
        assert "ERR-0001" in chat.start().context
        chat.bash(".venv/bin/pytest -q", 127, "/bin/bash: line 1: .venv/bin/pytest: No such file or directory")
    assert user.states() == ["quarantined"] and user.new_session().start().context == ""


def test_the_card_shows_the_whole_story(user, told):
    told.bash(*not_found("pytest -q"))
    user("feedback", "1", "--harmed", "--note", "API_TOKEN=hunter2hunter2 leaked")
    sql(user.plugin, "INSERT INTO evidence (lesson_id, kind, ref, note) VALUES (1, 'trial_kept', 'a', '')")
    card, text = user("why", "err-1"), user.reads("why", "1")
    assert (card["wrong"], card["fix"], card["deliveries"]) == ("pytest -q", ".venv/bin/pytest -q", 2)
    assert (card["repeats"], card["repeats_after_delivery"], card["firings"]["confirmed"]) == (2, 1, 2)
    assert card["trials"] == {"broke": 0, "kept": 1, "fixed": 0, "still_failing": 0}
    assert all(part in text for part in ("command not found", "confirmed 2", "kept 1", "leaked"))
    assert "hunter2" not in text


def test_the_fourth_harm_quarantines_and_a_restored_lesson_starts_afresh(user):
    user.teaches()
    for _ in range(2):
        states = [user("feedback", "1", "--harmed")["state"] for _ in range(4)]
        assert states[2] in ("active", "trial") and states[3] == "quarantined" and user.recalled() == []
        restored = user("restore", "1")
        assert (restored["state"], restored["confidence"]) == ("trial", 0.9)
    assert user("why", "1")["harmed"] == 8


@pytest.mark.parametrize("stop", [("feedback", "1", "--wrong"), ("retire", "1"), ("forget", "1")])
def test_a_stopped_lesson_is_silent_and_its_guard_wakes_when_it_is_restored(user, stop):
    user.teaches(guard_tool="Edit", guard_match="path", guard_pattern="gen/*")
    user("mode", "--set", "ENFORCE")
    user(*stop)
    assert "Nothing changed" in user.reads(*stop)
    chat = user.new_session()
    assert chat.start().context == "" and chat.edit("gen/a.py", "a", "b")[0].denial is None and user.recalled() == []
    sql(user.plugin, "UPDATE lessons SET guard_expires_at = 1")
    user("restore", "1")
    assert "ERR-0001" in chat.edit("gen/a.py", "a", "b")[0].denial


def test_a_wrong_automatic_lesson_is_not_learned_again_until_it_is_restored(user):
    learn_typo(user.new_session())
    user("feedback", "1", "--wrong")
    learn_typo(user.new_session())
    assert user.states() == ["retired"]
    user("restore", "1")
    assert "ERR-0001" in user.new_session().bash(*TYPO)[1].context and user.states() == ["active"]


@pytest.mark.parametrize(
    "way",
    [
        lambda user: user("restore", "1", "--active"),
        lambda user: user("feedback", "1", "--helped"),
        lambda user: user.teaches(NO_NPM, guard_class="execution_error"),
        lambda user: user.new_session().bash(*not_found("npm install")),
    ],
    ids=["vouched for", "it helped", "taught again", "the mistake came back"],
)
def test_a_restored_lesson_can_be_delivered_again(user, way):
    user.teaches(NO_NPM, guard_class="execution_error")
    user("retire", "1")
    assert "--active" in user.reads("restore", "1") and user.new_session().start().context == ""
    way(user)
    assert user.states() == ["active"] and "ERR-0001" in user.new_session().start().context


def test_a_repair_does_not_forget_a_restored_lesson_again(user):
    user.teaches()
    user("forget", "1")
    (user.plugin.data_dir / "backups" / "forgotten").write_text("1")  # as when the backup after `forget` fails
    user("restore", "1", "--active")
    (user.plugin.data_dir / "my-error.db").write_bytes(b"junk" * 999)
    assert user.states() == ["active"]


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (("feedback", "1"), "--helped"),
        (("feedback", "1", "--helped", "--wrong"), "not allowed"),
        (("feedback", "9", "--wrong"), "no lesson ERR-0009"),
        (("restore", "1"), "needs no restoring"),
        (("rollback", "1"), "revises no lesson"),
        (("resolve", "1", "--observation", "x"), "no conflict"),
        (("why", "x"), "not a lesson id"),
        (("history", "9"), "no lesson"),
        (("forget", "9", "--purge"), "no lesson"),
        (("lessons", "--at", "03/04/2026"), "ambiguous"),
    ],
)
def test_bad_input(user, args, complaint):
    user.teaches(MONEY)
    assert complaint in user.is_refused(*args)


@pytest.mark.parametrize("is_revision", [False, True])
def test_hooks_never_demote_a_lesson_that_the_user_recorded(user, is_revision):
    user.teaches(NO_NPM)
    if is_revision:
        user.teaches(NO_NPM, revises=1, rule="Only ever use pnpm")
    number, states = str(1 + is_revision), user.states()
    for _ in range(4):
        chat = user.new_session()
        assert "pnpm" in chat.start().context
        chat.bash(*not_found("pnpm install"))
    card = user("why", number)
    assert (card["harmed"], card["confidence"], user.states()) == (4, 0.9, states)
    judged = user.in_claude(chat.id)("feedback", number, "--harmed")
    assert (judged["confidence"], user.states()) == (0.8, states)
