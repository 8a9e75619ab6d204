from dataclasses import replace

import pytest

from support.cases import NO_NPM, TYPO, counters, files_holding, learn, learn_typo, not_found, sql
from support.driver import new_project


def predictions(plugin):
    found = counters(plugin)
    return tuple(found[f"predictions_{outcome}"] for outcome in ("confirmed", "refuted", "unverified", "pending"))


def test_shadow_predicts_in_silence(plugin, chat):
    learn_typo(chat)
    assert [reply.stdout for reply in chat.bash(*TYPO)] == ["", ""]
    found = counters(plugin)
    assert [found[name] for name in ("failures_captured", "verified_corrections", "would_block_shadow")] == [1, 1, 1]
    assert predictions(plugin) == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("step", "expected", "state"),
    [
        (("git sttaus 2>&1 | tail", 0, TYPO[2]), (1, 0, 0, 0), "trial"),
        (("git sttaus", 0, "On branch main"), (0, 1, 0, 0), "retired"),
        (("git sttaus", 128, "fatal: detected dubious ownership in repository"), (0, 0, 1, 0), "trial"),
    ],
)
def test_a_firing_is_scored_by_cause(plugin, project, chat, step, expected, state):
    learn_typo(chat)
    chat.bash(*step)
    assert (predictions(plugin), plugin.json("lessons", cwd=project)[0]["state"]) == (expected, state)


def test_a_firing_without_an_outcome_stays_pending(plugin, chat):
    learn_typo(chat)
    chat.before("git sttaus")
    chat.stop()
    assert predictions(plugin) == (0, 0, 0, 1)


def test_enforce_gives_the_command_that_works(plugin, project, chat):
    learn_typo(chat)
    plugin.json("mode", "--set", "enforce")
    later = plugin.session(project)
    denial = later.before("cd . && git sttaus --short").denial
    assert "ERR-0001" in denial and "cd . && git status --short" in denial
    assert later.before("git status").stdout == ""
    assert (counters(plugin)["blocked_enforce"], predictions(plugin)) == (1, (0, 0, 0, 0))


def test_the_way_out_runs_is_scored_and_stays_out_of_the_verdict(plugin, project, chat):
    learn_typo(chat)
    plugin.json("mode", "--set", "ENFORCE")
    assert chat.before("git sttaus '# my-error:allow'").denial
    assert chat.bash("git sttaus # my-error:allow", 0, "On branch main")[0].stdout == ""
    assert plugin.json("lessons", cwd=project)[0]["state"] == "retired"
    assert (predictions(plugin), plugin.json("experiment")["one_token"]["refuted"]) == ((0, 1, 0, 0), 0)


def test_only_reviewed_guards_deny_and_they_have_no_way_out(plugin, project, chat):
    learn_typo(chat)
    learn(plugin, project, NO_NPM)
    plugin.json("mode", "--set", "ENFORCE", "--only", "reviewed")
    assert chat.before("git sttaus").stdout == ""
    denial = chat.before("npm install x # my-error:allow").denial
    assert "pnpm" in denial and "with the comment" not in denial


def test_a_side_effect_guard_is_never_refuted(plugin, project, chat):
    learn(plugin, project, NO_NPM)
    chat.bash("npm install x", 0, "added 1 package")
    assert (predictions(plugin), counters(plugin)["missed_relevant_recall"]) == ((0, 0, 1, 0), 1)


def test_the_environment_overrides_the_mode(plugin, project, chat):
    learn_typo(chat)
    plugin.json("mode", "--set", "ENFORCE")
    shadowed = replace(plugin, extra_env={"MY_ERROR_MODE": "SHADOW"})
    assert shadowed.session(project).before("git sttaus").stdout == ""
    assert shadowed.json("mode") == {"mode": "SHADOW", "only": "all", "stored_mode": "ENFORCE"}


def test_a_guard_sees_only_commands_that_run_here(plugin, chat):
    chat.bash(*not_found("python job.py"))
    chat.bash("python3 job.py", 0, "ok")
    for command in ('git commit -m "drop python 2"', "uv run python", "docker exec c python", "python -V 2>/dev/null"):
        chat.before(command)
    assert counters(plugin)["would_block_shadow"] == 0
    chat.before("cd api && python other.py | tail")
    assert counters(plugin)["would_block_shadow"] == 1


def test_file_guards_wake_the_hooks_that_were_idle(plugin, project, chat):
    chat.start()
    assert (plugin.data_dir / "idle" / "calls").exists()
    guard = {"guard_tool": "Edit", "guard_match": "path", "guard_pattern": "gen/**", "replacement": "edit the schema"}
    learn(plugin, project, {**NO_NPM, **guard})
    plugin.json("mode", "--set", "ENFORCE")
    chat.stop()
    assert "edit the schema" in chat.edit("gen/api/client.ts", "a", "b")[0].denial
    assert chat.edit("src/client.ts", "a", "b")[0].stdout == ""


def test_a_guard_is_not_built_on_a_secret(plugin, project, chat):
    lesson = learn(plugin, project, {**NO_NPM, "guard_match": "exact", "guard_pattern": "deploy --token hunter2x"})
    plugin.json("mode", "--set", "ENFORCE")
    assert lesson["guard"] is None and "secret" in lesson["warning"]
    assert chat.before("deploy --token another1").stdout == ""
    assert files_holding(plugin, "hunter2x") == []


class TestExperiment:
    @pytest.fixture(autouse=True)
    def three_confirmed(self, chat):
        learn_typo(chat)
        for _ in range(3):
            chat.bash(*TYPO)

    def go_back(self, plugin, days):
        sql(plugin, "UPDATE experiments SET started_at = started_at - ?", days * 86400)
        sql(plugin, "UPDATE firings SET at = at - ?1, settled_at = settled_at - ?1", days * 86400)

    def test_it_runs_for_thirty_days_and_then_stands(self, plugin, project, chat, home):
        self.go_back(plugin, 29)
        assert plugin.json("experiment")["one_token"]["verdict"] == "RUNNING"
        self.go_back(plugin, 2)
        chat.bash("git sttaus", 0, "On branch main")
        plugin.json("forget", "1")
        for directory in (project, new_project(home / "other")):
            result = plugin.json("doctor", cwd=directory)["experiment"]
            assert (result["day"], result["one_token"]["verdict"], result["convention"]["verdict"]) == (
                31,
                "PROMOTE",
                "EXTEND",
            )
        advice = plugin.cli("experiment").stdout
        assert "mode --set ENFORCE" in advice and "config convention_gate off" in advice

    def test_controlled_tests_are_left_out(self, plugin, project):
        replace(plugin, extra_env={"MY_ERROR_EVENT_ORIGIN": "controlled_test"}).session(project).bash(*TYPO)
        assert (predictions(plugin)[0], plugin.json("experiment")["one_token"]["confirmed"]) == (4, 3)

    def test_firings_after_a_delivery_count_and_are_shown_apart(self, plugin, project):
        plugin.session(project).bash(*TYPO)
        third = plugin.session(project)
        assert "ERR-0001" in third.start().context
        third.bash(*TYPO)
        result = plugin.json("experiment")["one_token"]
        assert (result["confirmed"], result["after_delivery"]["confirmed"]) == (5, 1)

    def test_a_restart_keeps_the_old_one(self, plugin):
        self.go_back(plugin, 40)
        result = plugin.json("experiment", "--restart")
        assert (result["day"], result["one_token"]["confirmed"], result["one_token"]["verdict"]) == (0, 0, "RUNNING")
        assert result["earlier"][0]["one_token"]["verdict"] == "PROMOTE"
