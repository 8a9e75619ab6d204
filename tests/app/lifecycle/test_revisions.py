"""Revisions, rollback, and the record of both."""

from datetime import datetime, timedelta, timezone

import pytest

from support.cases import ABOUT_MONEY, MONEY, NO_NPM, learn_typo, sql
from support.driver import new_project


def test_a_revision_is_served_and_one_word_rolls_it_back(user):
    user.teaches()
    chat = user.new_session()
    assert "integer cents" in chat.prompt(ABOUT_MONEY).context
    user.revises(1)
    assert "Decimal" in chat.prompt(ABOUT_MONEY).context and user.recalled() == [2]
    user("feedback", "2", "--wrong")
    assert "integer cents" in chat.prompt(ABOUT_MONEY).context and user.recalled() == [1]

    steps = user("history")
    assert [(step["id"][-1], step["action"]) for step in steps] == [
        ("1", "learned"),
        ("2", "learned"),
        ("1", "superseded"),
        ("2", "rolled_back"),
        ("1", "reinstated"),
    ]
    believed = [user.states("--at", steps[number]["at"]) for number in (0, 2, 4)]
    assert believed == [["active"], ["superseded", "trial"], ["active", "retired"]]
    assert user.states("--at", "yesterday") == [] and "rolled back" in user.reads("history", "2")
    assert (user("why", "2")["predecessor"], user("why", "1")["revised_by"]) == ("ERR-0001", ["ERR-0002"])


def test_a_bare_day_ends_at_local_midnight(user):
    user.plugin.extra_env["TZ"] = "EAST-10"
    user.teaches()
    user("forget", "1")
    midnight = datetime(2026, 3, 15, tzinfo=timezone(timedelta(hours=10))).timestamp()
    sql(user.plugin, "UPDATE ledger SET at = ? - (action = 'learned')", midnight)
    assert [user.states("--at", f"2026-03-{day}") for day in (13, 14, 15)] == [[], ["active"], ["superseded"]]


def test_the_past_of_another_project_stays_there(user, home):
    user.teaches()
    user.teaches(NO_NPM, scope="global")
    other = new_project(home / "other")
    for command in (("history",), ("lessons", "--at", "today")):
        assert [each["id"] for each in user.plugin.json(*command, cwd=other)] == ["ERR-0002"]
        assert len(user.plugin.json(*command, "--all", cwd=other)) == 2


def test_two_helps_in_different_sessions_activate_it(user):
    user.teaches()
    user.revises(1)
    states = [user.in_claude(session)("feedback", "2", "--helped")["state"] for session in "aab"]
    assert states == ["trial", "trial", "active"]


def test_two_harms_roll_it_back_to_the_state_that_the_predecessor_had(user):
    learn_typo(user.new_session())
    user.revises(1)
    user("feedback", "2", "--harmed")
    assert user.states() == ["superseded", "trial"]
    user("feedback", "2", "--harmed")
    assert user.states() == ["trial", "retired"]


def test_a_chain_of_revisions_unwinds_one_at_a_time(user):
    user.teaches()
    user.revises(1)
    user.revises(2, "Store amounts as strings")
    assert "ERR-0003 is served" in user.is_refused("learn", "--stdin", stdin={**MONEY, "revises": 1})
    assert "ERR-0003 is served" in user.is_refused("rollback", "2")
    assert "rollback ERR-0003" in user.is_refused("restore", "1")
    user("rollback", "3")
    assert (user.states(), user.recalled()) == (["superseded", "trial", "retired"], [2])
    user("rollback", "2")
    assert (user.states(), user.recalled()) == (["active", "retired", "retired"], [1])
    assert "already" in user.is_refused("rollback", "2")


@pytest.mark.parametrize(("stop", "state"), [("retire", "retired"), ("forget", "superseded")])
@pytest.mark.parametrize("stopped_first", [True, False])
def test_a_rollback_does_not_revive_what_a_person_stopped(user, stop, state, stopped_first):
    user.teaches()
    for step in [lambda: user.revises(1), lambda: user(stop, "1")][:: -1 if stopped_first else 1]:
        step()
    assert user.recalled() == [2]
    user("rollback", "2")
    assert (user.states(), user.recalled()) == ([state, "retired"], [])


def test_forgetting_a_revision_leaves_the_choice_about_its_predecessor(user):
    user.teaches()
    user.revises(1)
    assert "my-error rollback ERR-0002" in user.reads("forget", "2") and user.recalled() == []
    user("rollback", "2")
    assert (user.states(), user.recalled()) == (["active", "superseded"], [1])


def test_a_restored_revision_takes_its_place_again_with_a_clean_record(user):
    user.teaches()
    user.revises(1)
    for _ in range(2):
        user("feedback", "2", "--harmed")
    user("restore", "2")
    user("feedback", "2", "--harmed")
    assert (user.states(), user.recalled()) == (["superseded", "trial"], [2])
    user("rollback", "2")
    assert user.recalled() == [1]


def revise(user, number, **changes):
    return user.teaches({"verified": "the user said so", "revises": number}, **changes)


def test_a_revision_inherits_all_that_it_does_not_change(user):
    first = user.teaches(
        NO_NPM, tags="lockfile drift", subject="packages", scope="global", confidence="medium", guard_ttl_days=0
    )
    user("mode", "--set", "ENFORCE")
    second = revise(user, 1, rule="Always use pnpm.")
    kept = ("title", "cause", "tags", "subject", "scope", "confidence", "guard")
    assert {name: second[name] for name in kept} == {name: first[name] for name in kept}
    assert "--guard-tool none" in second["warning"]
    assert "Instead: pnpm install" in user.new_session().before("npm install").denial


def test_a_revision_changes_one_part_of_a_guard_or_drops_it(user):
    user.teaches(NO_NPM, guard_class="destructive", guard_unless="--version")
    user("mode", "--set", "ENFORCE")
    revise(user, 1, guard_pattern="yarn")
    assert user("export")["lessons"][0]["guard"]["class"] == "destructive"
    chat = user.new_session()
    assert [bool(chat.before(each).denial) for each in ("yarn add x", "yarn --version", "npm i")] == [
        True,
        False,
        False,
    ]
    assert revise(user, 2, rule="yarn is fine now", guard_tool="none")["guard"] is None
    assert chat.before("yarn add x").denial is None
    user("rollback", "3")
    assert "ERR-0002" in chat.before("yarn add x").denial


def test_an_inherited_guard_does_not_prescribe_what_the_new_rule_gave_up(user):
    user.teaches(NO_NPM)
    user("mode", "--set", "ENFORCE")
    revise(user, 1, title="npm here", cause="The lockfile is bun's", rule="Use bun, not npm")
    denial = user.new_session().before("npm install").denial
    assert "Use bun" in denial and "pnpm" not in denial


def test_a_revision_of_an_automatic_lesson_keeps_its_guard_and_the_way_past_it(user):
    learn_typo(user.new_session())
    user("mode", "--set", "ENFORCE")
    assert revise(user, 1, rule="Spell it status")["confidence"] == 0.9
    assert "Spell it status" in user.new_session().before("git sttaus").denial
    assert user.new_session().before("git sttaus # my-error:allow").denial is None


def test_every_revised_rule_is_in_the_briefing(user):
    user.teaches()
    user.teaches(NO_NPM)
    revise(user, 1, rule="Store amounts as Decimal")
    revise(user, 2, rule="Use pnpm always")
    told = user.new_session().start().context
    assert "Decimal" in told and "pnpm always" in told


def test_teaching_again_does_not_weaken_a_guard(user):
    first = user.teaches(NO_NPM, guard_class="destructive", guard_ttl_days=0)
    again = user.teaches(NO_NPM, guard_class=None)
    assert (again["new"], again["guard"]) == (False, first["guard"])


def test_another_rule_is_always_stored(user):
    chat = user.new_session()
    chat.prompt("go")
    chat.prompt("No, don't use npm here, use pnpm. And stop committing to main.")
    rules = ["Use pnpm, not npm", "Never commit to main", "Keep the pnpm lockfile"]
    user.teaches(NO_NPM, candidate_id="CAND-1")
    user.teaches(title="main", rule=rules[1], candidate_id="CAND-1")
    user.teaches(NO_NPM, rule=rules[2])
    assert not user.teaches(NO_NPM, rule="use pnpm, not npm.", candidate_id="CAND-1")["new"]
    assert [each["rule"] for each in user("lessons")] == rules


def test_a_rollback_wakes_the_guard_on_files(user):
    user.teaches(guard_tool="Edit", guard_match="path", guard_pattern="gen/*")
    user("mode", "--set", "ENFORCE")
    user.revises(1)
    chat = user.new_session()
    chat.start()
    user("rollback", "2")
    assert "ERR-0001" in chat.edit("gen/a.py", "a", "b")[0].denial
