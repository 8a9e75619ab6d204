"""Scripts, front ends, VS Code and older clients: who sees a notice, and what is off."""

import pytest

from myerror.host.session_kind import what_is_off
from myerror.store import notes, settings_file
from support.cases import learn, rule
from support.driver import Plugin, new_project

SCAN = "/my-error:scan"
SCRIPT = {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}
FRONT_END = {"CLAUDE_CODE_ENTRYPOINT": "sdk-ts", "CLAUDE_CODE_SESSION_ATTENDED": "0"}
VS_CODE = {"CLAUDE_CODE_ENTRYPOINT": "claude-vscode"}


def session_in(env, plugin, project):
    return Plugin(plugin.root, plugin.home, env).session(project)


@pytest.mark.parametrize("env", [SCRIPT, FRONT_END])
def test_a_notice_waits_for_a_person_and_is_then_told_once_in_any_project(plugin, project, env):
    unseen = session_in(env, plugin, project)
    notes.leave_notice(str(plugin.data_dir), "The store was restored.")
    assert unseen.start().message == unseen.prompt("go").message == ""
    shown = plugin.session(new_project(plugin.home / "other")).start().message
    assert SCAN in shown and "The store was restored." in shown
    assert plugin.session(project).start().message == ""


def test_in_vs_code_it_comes_with_the_first_prompt(plugin, project):
    editor = session_in(VS_CODE, plugin, project)
    assert editor.start().message == ""
    assert editor.prompt("go").message.count(SCAN) == 1
    assert editor.prompt("go on").message == plugin.session(project).start().message == ""


def test_prompts_stop_looking_for_notices_only_once_no_project_holds_any(plugin, project):
    editors = [session_in(VS_CODE, plugin, each) for each in (project, new_project(plugin.home / "other"))]
    for editor in editors:
        editor.start()
    for editor in editors:
        assert notes.holds_notices(str(plugin.data_dir))
        editor.prompt("go")
        editor.prompt("go on")
    assert not notes.holds_notices(str(plugin.data_dir))


def test_an_older_script_that_claude_runs_in_an_editor_keeps_its_result(plugin, project):
    learn(plugin, project, rule({"stop": True}))
    for env, is_told in (({**VS_CODE, "CLAUDE_CODE_EXECPATH": "/bin/claude"}, False), (VS_CODE, True)):
        chat = session_in(env, plugin, project)
        chat.write("a.py", "x")
        assert bool(chat.stop().context) == is_told


@pytest.mark.parametrize(
    ("env", "said"),
    [
        ({"AI_AGENT": "claude-code_2-1-163_agent", "CLAUDE_CODE_ENTRYPOINT": "cli"}, ""),
        ({"AI_AGENT": "claude-code_2-1-162_agent"}, "Update it to 2.1.163"),
        (SCRIPT, "would replace a script's result"),
        (FRONT_END, "wait for a second prompt"),
        (VS_CODE, "with the first prompt"),
        ({"CODEX_THREAD_ID": "t"}, "Codex cannot ask"),
        ({"COPILOT_AGENT_SESSION_ID": "s"}, "Copilot CLI's sessions"),
    ],
)
def test_what_is_off_is_named_with_its_reason(plugin, monkeypatch, env, said):
    for name in ("AI_AGENT", "CODEX_THREAD_ID", "COPILOT_AGENT_SESSION_ID"):
        monkeypatch.delenv(name, raising=False)
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    lines = what_is_off(settings_file.read(str(plugin.data_dir)))
    assert said in " ".join(lines) if said else lines == []


def test_doctor_names_the_oldest_client_and_what_is_off(plugin):
    said = Plugin(plugin.root, plugin.home, SCRIPT).cli("doctor").stdout
    assert "Claude Code 2.1.163" in said and "This session is unattended" in said
