"""Rules in the real client, from a fresh install in the default mode. Only the model is scripted."""

import json

import pytest

from support.cases import LINT, counters, learn, rule
from support.repositories import git
from support.scripted_host import bash, call

TOOLS = ["Bash", "Read", "Write", "Edit", "Agent"]


@pytest.fixture
def rules(plugin, project, home):
    git(home, "init", "-q", "--bare", "remote")
    git(project, "commit", "-q", "--allow-empty", "-m", "start")
    git(project, "remote", "add", "origin", home / "remote")
    (project / "lint").write_text("echo clean\n")
    made = {"deny": "touch denied", "ask": "touch asked", "remind": "touch reminded"}
    others = [rule({"command": command}, action, rule=f"The {action} rule") for action, command in made.items()]
    learn(plugin, project, [{**LINT, "unless": {"ran": "sh lint"}}, *others])


@pytest.mark.parametrize("where", ["main", "subagent", "compacted"])
def test_each_action(host, plugin, project, rules, where):
    push, options = bash("git push origin HEAD"), {}
    script = [
        push,
        bash("sh lint"),
        push,
        *(bash(f"touch {name}") for name in ("denied", "denied", "asked", "reminded")),
    ]
    if where == "subagent":
        options["subagents"] = {"SUBTASK": script}
        script = [
            call("Agent", description="Go", prompt="SUBTASK", subagent_type="general-purpose", run_in_background=False)
        ]
    elif where == "compacted":
        options["args"] = ["--resume", host.run(project, "go", [bash("touch reminded; rm reminded")]).session_id]
        assert "compact_boundary" in host.run(project, "/compact", **options).stdout
    run = host.run(project, "go", script, allowed_tools=TOOLS, **options)
    results = [each for each in run.tool_results if each.tool == "Bash"][-7:]
    assert [each.is_error for each in results] == [True, False, False, True, True, True, False]
    assert LINT["rule"] in results[0].text and "new branch" in results[2].text and "The deny rule" in results[4].text
    assert run.model_saw("Rule ERR-0004: The remind rule")
    assert [(project / name).exists() for name in ("denied", "asked", "reminded")] == [False, False, True]
    shown = [event.get("content", "") for event in run.events if event.get("subtype") == "informational"]
    assert json.dumps(shown).count("my-error paused `git push`") == 1
    assert counters(plugin)["rules_heeded"] == 1


def test_parallel_edits_are_all_paused_and_a_read_brings_the_rule(host, plugin, project):
    learn(plugin, project, rule({"edit": "*.sql"}))
    (project / "old.sql").write_text("a")
    writes = [call("Write", file_path=str(project / "a.sql"), content=text) for text in "ab"]
    run = host.run(project, "go", [call("Read", file_path=str(project / "old.sql")), writes, writes[0]])
    assert [each.is_error for each in run.tool_results] == [False, True, True, False]
    assert "if you go on to edit this file" in json.dumps(run.requests[1])


@pytest.mark.parametrize(("setting", "is_given"), [("attended", False), ("always", True)])
def test_a_rule_at_the_end_of_a_turn(host, plugin, project, setting, is_given):
    learn(plugin, project, rule({"stop": True}, unless={"ran": "make test"}))
    plugin.json("config", "stop_review", setting)
    run = host.run(project, "go", [call("Write", file_path=str(project / "a.py"), content="a"), "finished"])
    assert run.model_saw("before you finish") == is_given and len(run.requests) == 2 + is_given
