"""The plugin, installed in the real Claude Code client. Only the model is scripted."""

import json
import os
import subprocess

import pytest

from support.cases import ABOUT_MONEY, MONEY, NO_NPM, TYPO, counters, learn
from support.driver import ROOT
from support.scripted_host import PLUGIN_ID, bash, call
from support.server import PREFIX

LEARN = f"{PREFIX}learn"


def test_the_manifests_are_valid(client, marketplace):
    for target in (marketplace, marketplace / ".claude-plugin" / "plugin.json"):
        run = client.validate(target, "--strict")
        assert run.returncode == 0, run.stdout


def test_a_typo_is_learned_predicted_and_then_denied(host, plugin, project):
    first = host.run(project, "go", [bash("git sttaus"), bash("git status"), bash("git sttaus")])
    assert [result.is_error for result in first.tool_results] == [True, False, True]
    assert "is not a git command" in first.tool_results[2].text and not first.model_saw("ERR-0001")
    assert "/my-error:scan to find" not in first.stdout

    doctor = host.run(project, "/my-error:doctor", allowed_tools=())
    for line in ("failures captured", "verified corrections", "would-block (SHADOW)", "predictions confirmed"):
        assert doctor.model_saw(f"{line}: 1")
    assert doctor.model_saw("· healthy ·")

    plugin.json("mode", "--set", "ENFORCE")
    [denied] = host.run(project, "go", [bash("git sttaus")]).tool_results
    assert denied.is_error and "Run this instead: git status" in denied.text


def test_calls_made_together_are_no_correction(host, plugin, project):
    host.run(project, "go", [[bash("git sttaus"), bash("git status")]])
    assert (counters(plugin)["failures_captured"], plugin.json("lessons", cwd=project)) == (1, [])


def test_a_convention_is_taught_enforced_and_retired(host, plugin, project, home):
    host.extra_env["PATH"] = str(tools := home / "tools")
    tools.mkdir()
    for folder in os.defpath.split(os.pathsep)[::-1]:
        for program in os.scandir(folder):
            if not program.name.startswith("py") and not os.path.lexists(tools / program.name):
                (tools / program.name).symlink_to(program.path)
    (tools / "python3").symlink_to(os.path.realpath(plugin.env["PATH"].split(os.pathsep)[0] + "/python3"))
    (project / ".venv" / "bin").mkdir(parents=True)
    (runner := project / ".venv" / "bin" / "pytest").write_text("#!/bin/sh\necho 1 passed\n")
    runner.chmod(0o755)

    host.run(project, "go", [bash("pytest -q"), bash(".venv/bin/pytest -q")])
    second = host.run(project, "go", [bash("pytest -x tests | tail")])
    assert "ERR-0001" not in json.dumps(second.requests[0])
    assert ".venv/bin/pytest" in json.dumps(host.run(project, "go").requests[0])

    plugin.json("mode", "--set", "ENFORCE")
    install = bash(f"cp .venv/bin/pytest {tools}/")
    script = [
        bash("pytest -x tests | tail"),
        bash("pytest -q # my-error:allow"),
        install,
        bash("pytest -q # my-error:allow"),
    ]
    denied, let_through, _, worked = host.run(project, "go", script).tool_results
    assert "Run this instead: .venv/bin/pytest -x tests | tail" in denied.text
    assert "command not found" in let_through.text and "1 passed" in worked.text
    assert plugin.json("lessons", cwd=project)[0]["state"] == "retired"


def test_a_lesson_from_the_skill_is_verbatim_and_recalled_when_related(host, plugin, project):
    rule = """Use "integer cents", it's exact; never $(touch pwned) or `touch pwned`"""
    lesson = {**MONEY, "rule": rule, "confidence": "medium"}
    run = host.run(project, f"/my-error:learn {rule}", [call(LEARN, **lesson)], allowed_tools=[LEARN])
    assert "Recorded ERR-0001" in run.tool_results[0].text
    assert plugin.json("lessons", cwd=project)[0]["rule"] == rule and not (project / "pwned").exists()
    assert host.run(project, ABOUT_MONEY).model_saw(rule)
    assert not host.run(project, "rename the Widget class").model_saw("ERR-0001")


def test_a_correction_is_reviewed_learned_and_enforced(host, plugin, project):
    plugin.json("config", "stop_review", "always")
    session = host.run(project, "add a package", ["I ran npm install."]).session_id
    generated = {
        **MONEY,
        "guard_tool": "Edit",
        "guard_match": "path",
        "guard_pattern": "gen/**",
        "replacement": "make gen",
    }
    lessons = [{**NO_NPM, "candidate_id": "CAND-0001"}, generated]
    script = ["Understood.", *(call(LEARN, **each) for each in lessons)]
    run = host.run(
        project,
        "don't use npm here, use pnpm",
        script,
        allowed_tools=[LEARN],
        args=["--resume", session],
    )
    assert run.model_saw("CAND-0001: the user corrected you") and "Recorded ERR-0002" in run.tool_results[-1].text

    plugin.json("mode", "--set", "ENFORCE", "--only", "reviewed")
    (project / "gen").mkdir()
    (client_file := project / "gen" / "api.ts").write_text("old")
    commit = 'git -c user.name=t -c user.email=t@example.org commit --allow-empty -m "drop npm"'
    edit = call("Edit", file_path=str(client_file), old_string="old", new_string="new")
    npm, git, edited = host.run(project, "go", [bash("cd web && npm install x"), bash(commit), edit]).tool_results
    assert npm.is_error and "pnpm install x" in npm.text and not git.is_error
    assert "make gen" in edited.text and client_file.read_text() == "old"

    host.run(project, "I already told you to use pnpm, not npm", args=["--continue"])
    assert [(each["count"], each["severity"]) for each in plugin.json("patterns", cwd=project)] == [(2, "warning")]
    assert len(plugin.json("lessons", cwd=project)) == 2


def test_a_subagent_is_briefed_and_a_rejected_edit_is_captured(host, plugin, project):
    learn(plugin, project, MONEY)
    (project / "a.txt").write_text("alpha")
    edit = call("Edit", file_path=str(project / "a.txt"), old_string="missing", new_string="x")
    agent = call(
        "Agent", description="Check", prompt="SUBTASK", subagent_type="general-purpose", run_in_background=False
    )
    run = host.run(project, "go", [edit, agent], subagents={"SUBTASK": ["checked"]}, allowed_tools=["Edit", "Agent"])
    inner = [request for request in run.requests if "SUBTASK" in json.dumps(request["messages"][0])]
    assert "ERR-0001" in json.dumps(inner)
    assert [each["tool"] for each in plugin.json("review", "--all", cwd=project)["candidates"]] == ["Edit"]


SKILLS = {
    "doctor": "predictions pending: 0",
    "status": "1 failure captured",
    "review": "CAND-0001",
    "scan": "Nothing recurs",
    "learn": "before knowing the cause",
    "forget": "an id alone means",
    "mode": "Their rules act in either mode",
    "run": "command: it's $(x)",
    "workflow": "Find the cause",
}


def test_every_skill_runs_without_other_permissions(host, project):
    assert set(SKILLS) == {path.name for path in (ROOT / "skills").iterdir()}
    host.run(project, "go", [bash(TYPO[0])])
    for name, expected in SKILLS.items():
        assert host.run(project, f"/my-error:{name} it's $(x)", allowed_tools=()).model_saw(expected), name


def test_lessons_survive_an_update_and_an_uninstall(host, plugin, project, marketplace):
    learn(plugin, project, MONEY)
    host.run(project, "go")
    for path in (*(marketplace / ".claude-plugin").glob("*.json"), marketplace / "scripts" / "myerror" / "__init__.py"):
        path.write_text(path.read_text().replace(f'"{plugin.json("doctor")["version"]}"', '"99.0.0"'))
    for step in (("marketplace", "update", "my-error-local"), ("update", PLUGIN_ID)):
        assert host.plugin(*step).returncode == 0
    assert host.run(project, "go").model_saw("integer cents")
    launcher = [plugin.data_dir / "bin" / "my-error", "--version"]
    assert subprocess.run(launcher, env=host.environment(), capture_output=True).stdout == b"my-error 99.0.0\n"

    assert host.plugin("uninstall", PLUGIN_ID).returncode == 0
    assert not host.run(project, "go").model_saw("integer cents")
    assert host.install(PLUGIN_ID).returncode == 0
    assert host.run(project, "go").model_saw("integer cents")


@pytest.mark.parametrize("broken", ["script", "database"])
def test_a_broken_plugin_blocks_nothing(host, plugin, project, marketplace, broken):
    if broken == "script":
        (marketplace / "scripts" / "my_error.py").unlink()
    else:
        (plugin.data_dir / "my-error.db").mkdir(parents=True)
    run = host.run(project, "a prompt that must arrive", [bash("echo it ran")])
    assert run.model_saw("a prompt that must arrive") and run.tool_results[0].text == "it ran"
