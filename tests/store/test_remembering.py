"""What a scan remembers gives the answers that the database would, whatever other processes do meanwhile."""

import random
from contextlib import closing

import pytest

from myerror.core.keys import MACHINE
from myerror.core.model import Call
from myerror.store import db as database
from myerror.store import lessons, marks
from myerror.store.remembering import RememberingRoutine
from support.cases import TYPO, Transcript, learn_typo, not_found
from support.driver import bash_call


@pytest.fixture
def db(plugin, chat):
    learn_typo(chat)
    with closing(database.connect(str(plugin.data_dir / database.FILE_NAME))) as connection:
        yield connection


def resume(remembering):
    remembering.begin()
    remembering.catch_up()


def test_it_follows_each_change_to_a_guard_that_another_process_makes(plugin, project, db):
    remembering, (lesson,) = RememberingRoutine(db), lessons.everything(db)
    for change, count in (("retire", 0), ("restore", 1), ("forget", 0)):
        plugin.json(change, lesson.label, cwd=project)
        resume(remembering)
        assert len(remembering.guarding(lesson.project_id, ["git", "npm"])) == count
        assert len(remembering.automatic_guards(None)) == count
        assert remembering.guarding(lesson.project_id + 1, ["git"]) == []


def test_it_sees_what_hooks_and_a_purge_stored_between_two_of_its_transactions(plugin, project, db):
    chat, failed, guarded = plugin.session(project), bash_call("nosuch go"), bash_call(TYPO[0])
    remembering = RememberingRoutine(db)
    remembering.expect([failed["tool_use_id"]])

    def answers():
        resume(remembering)
        return [
            remembering.has_call(failed["tool_use_id"], 0),
            remembering.may_await_a_fix(chat.id),
            remembering.may_have_fired(guarded["tool_use_id"]),
            remembering.has_erased_after(0),
        ]

    assert answers() == [False, False, False, False]
    chat.after(failed, *not_found("nosuch go")[1:])
    chat.send("PreToolUse", **guarded)
    assert answers() == [True, True, True, False]
    plugin.json("forget", "ERR-0001", "--purge", cwd=project)
    assert answers()[3]


def test_a_call_counts_once_within_a_transaction_and_after_it(db):
    remembering = RememberingRoutine(db)
    for is_new in (True, False):
        remembering.expect(["a"])
        resume(remembering)
        assert [remembering.add_call("a", 1, 5.0, "", "Bash") for _ in range(2)] == [is_new, False]
        remembering.end()
    assert marks.has_call(db, "a", 5.0)


def test_clues_that_are_held_back_give_the_same_times_as_stored_ones(db):
    rng, remembering, plain = random.Random(5), RememberingRoutine(db), marks.Routine(db)
    for _ in range(600):
        names, where = rng.sample("abcdefgh", 3), rng.choice(["", ".", "web", MACHINE])
        project_id, at, asked = rng.choice((1, 2)), float(rng.randrange(10_000)), rng.choice("abcdefgh")
        remembering.add_clues(project_id, [(tuple(f"held {name}" for name in names), where)], at)
        plain.add_clues(project_id, [(tuple(f"stored {name}" for name in names), where)], at)
        if rng.random() < 0.1:
            assert remembering.clue_times(1, [f"held {asked}"]) == plain.clue_times(1, [f"stored {asked}"])
    remembering.flush()
    for name in "abcdefgh":
        assert plain.clue_times(2, [f"held {name}"]) == plain.clue_times(2, [f"stored {name}"]) != []


@pytest.mark.parametrize("others", [0, 60])
def test_a_guard_is_found_by_its_word_however_that_is_quoted(plugin, project, tmp_path, others):
    past = Transcript(tmp_path / "past.jsonl", project, 1000)
    for word in ["sttaus", *(f"{first}{second}oo" for first in "bcdfghjk" for second in "lmnprstv")][: others + 1]:
        past.bash(f"git {word}", 1, f"git: '{word}' is not a git command. See 'git --help'.")
    plugin.json("scan", past.path)
    with closing(database.connect(str(plugin.data_dir / database.FILE_NAME))) as db:
        remembering, facts = RememberingRoutine(db), lessons.facts(db, None)
        assert len(facts) == others + 1
        for command, found in (("git sttaus", 1), ("cd a && git st'tau'\\s -s", 1), ("git status", 0)):
            guarded = remembering.guarding(facts[0].project_id, ["git"], Call(command))
            assert [each.guard_trigger for each in guarded] == ["git sttaus"] * found
