"""Codex CLI, Copilot CLI and programs that we do not know, through hooks.json with their recorded events."""

import json
import sqlite3
from contextlib import closing

import pytest

from myerror import __version__
from support.cases import learn, learn_typo, rule, sql
from support.driver import DATA, ROOT, run, tool_call

PATCH = "*** Begin Patch\n*** Add File: a.py\n+x\n*** Update File: b.py\n@@\n print(1)\n-old\n+new\n*** End Patch\n"


class Recorded:
    """Sends a host's recorded events, with some of their fields replaced."""

    def __init__(self, host, plugin, project):
        text = (DATA / "other_hosts" / f"{host}.jsonl").read_text().replace("/home/dev", str(plugin.home))
        self.events = [json.loads(line) for line in text.splitlines()]
        self.host, self.plugin, self.project = host, plugin, project

    def send(self, name, **fields):
        return self.replay({**next(each for each in self.events if each["hook_event_name"] == name), **fields})

    def replay(self, event):
        argv = self.plugin.hook_argv(
            event["hook_event_name"], event.get("tool_name", "").replace("apply_patch", "Edit")
        )
        reply = run(
            argv, json.dumps(event).encode(), self.project, {**self.plugin.env, "CLAUDE_PLUGIN_ROOT": str(ROOT)}
        )
        return {key: value for line in reply.stdout.splitlines() for key, value in json.loads(line).items()}

    def ran(self, command, output):
        """Reports a command whose status the host does not give."""
        result = {"tool_response": output, "tool_use_id": command + output}
        if self.host == "copilot":
            result = {"tool_result": {"result_type": "success", "text_result_for_llm": output}}
        return self.send("PostToolUse", tool_input={"command": command}, **result)

    def patch(self, name, text):
        if self.host == "copilot":
            return self.send(name, tool_name="Edit", tool_input=text)
        return self.send(name, **tool_call("apply_patch", command=text), tool_response="Exit code: 0\n")

    def denial(self, command):
        return reason(self.send("PreToolUse", tool_input={"command": command}))


def reason(reply):
    return reply.get("hookSpecificOutput", {}).get("permissionDecisionReason", "")


@pytest.fixture(params=["codex", "copilot"])
def other(request, plugin, project):
    return Recorded(request.param, plugin, project)


def test_a_recorded_failure_confirms_a_lesson_and_does_not_retire_it(other, plugin, chat):
    learn_typo(chat)
    for event in other.events:
        other.replay(event)
    assert sql(plugin, "SELECT state FROM lessons WHERE source != 'fact'") == [("active",)]
    assert sql(plugin, "SELECT outcome FROM firings") == [("confirmed",), ("confirmed",)]
    assert plugin.json("doctor")["faults"] == {}


def test_without_a_status_nothing_is_a_success_and_only_its_own_error_is_a_failure(other, plugin, chat):
    learn_typo(chat)
    other.ran("git sttaus", "")
    other.ran("cat build.log", "bash: line 1: make: command not found\n")
    other.ran("git brnach", "git: 'brnach' is not a git command. See 'git --help'.\n")
    other.ran("git branch", "* main\n")
    assert sql(plugin, "SELECT state FROM lessons WHERE source != 'fact'") == [("trial",)]
    assert sql(plugin, "SELECT command, fix FROM candidates WHERE id > 1") == [("git brnach", None)]


def test_without_a_status_a_check_has_run_unless_its_output_says_that_it_failed(other, plugin, project):
    learn(plugin, project, rule({"command": "git push"}, "deny", unless={"ran": "pytest"}))
    other.patch("PostToolUse", PATCH)
    other.ran("pytest", "1 failed, 2 passed")
    assert other.denial("git push")
    other.ran("pytest", "3 passed")
    assert not other.denial("git push")


def test_each_file_of_a_patch_meets_the_rules_and_one_repeat_passes_every_pause(other, plugin, project):
    learn(plugin, project, [rule({"edit": "*.py"}), {**rule({"text": "print"}, "deny"), "rule": "No prints"}])
    other.send("SessionStart")
    paused = reason(other.patch("PreToolUse", PATCH))
    assert "`a.py`" in paused and "`b.py`" in paused and "No prints" not in paused
    assert not reason(other.patch("PreToolUse", PATCH))
    assert "No prints" in reason(other.patch("PreToolUse", PATCH.replace("+new", "+print(2)")))


def test_a_turn_is_handed_back_only_after_a_second_prompt_in_one_run(other, plugin, project):
    def turn():
        other.send("UserPromptSubmit")
        other.patch("PostToolUse", PATCH)
        return other.send("Stop")

    learn(plugin, project, rule({"stop": True}))
    for source in ("startup", "resume"):
        other.send("SessionStart", source=source)
        assert turn() == {}
    reply = turn()
    assert reply["decision"] == "block" and "Mind the marmalade" in reply["reason"]


def test_codex_shows_a_person_notices_that_name_the_launcher(plugin, project):
    codex = Recorded("codex", plugin, project)
    log = plugin.home / "rollout-1.jsonl"
    for originator in ("codex_exec", "codex-tui"):
        log.write_text(json.dumps({"type": "session_meta", "payload": {"originator": originator}}))
        shown = codex.send("SessionStart", transcript_path=str(log)).get("systemMessage", "")
        assert (f"{plugin.data_dir}/bin/my-error scan" in shown) == (originator == "codex-tui")


def test_what_copilot_or_an_agent_wrote_is_not_the_users_word(plugin, project):
    copilot = Recorded("copilot", plugin, project)
    learn(plugin, project, {"rule": "Write British English", "quote": "British, please"})
    said = "No, never use npm here. Remember that."
    for opening in ("Stop hook feedback:\n", "<system_notification>\n", "You have not yet marked the task as complete"):
        assert copilot.send("UserPromptSubmit", prompt=opening + said) == {}
    briefing = copilot.send("UserPromptSubmit", prompt=said, agent_id="a", parent_agent_id="s")
    assert "Write British English" in briefing["additionalContext"]
    assert sql(plugin, "SELECT * FROM candidates") == []


def test_no_rule_stops_our_tools_and_none_is_approved(other, plugin, project):
    learn(plugin, project, rule({"tool": "*learn"}, "deny"))
    for _ in range(2):
        other.send("UserPromptSubmit", prompt="stop creating tags")
    name = "my-error-learn" if other.host == "copilot" else "mcp__my_error__learn"
    given = {"rule": "Never create tags", "quote": "stop creating tags"}
    assert other.send("PreToolUse", tool_name=name, tool_input=given) == {}


@pytest.mark.parametrize(
    "fields",
    [
        {"tool_response": "text"},
        {"tool_response": {"output": "", "exit_code": 1}},
        {"tool_output": ""},
        {"tool_response": {"stdout": ""}, "timestamp": "2026-01-01T00:00:00Z"},
        {"tool_response": {"stdout": ""}, "conversation_id": "c"},
        {"hook_event_name": None, "sessionId": "s"},
    ],
)
def test_an_unknown_host_changes_nothing(plugin, chat, fields):
    def stored():
        with closing(sqlite3.connect(plugin.data_dir / "my-error.db")) as db:
            return list(db.iterdump()), sorted(plugin.data_dir.rglob("*"))

    learn_typo(chat)
    before = stored()
    reply = chat.send("PostToolUse", tool_name="Bash", tool_input={"command": "git sttaus"}, **fields)
    assert (reply.stdout, stored()) == ("", before)


def test_claude_code_is_known_by_its_session_whatever_keys_it_gains(plugin, project, chat):
    learn(plugin, project, rule({"command": "git tag"}))
    plugin.extra_env["CLAUDE_CODE_SESSION_ID"] = chat.id
    assert chat.send("PreToolUse", tool_name="Bash", tool_input={"command": "git tag"}, timestamp="now").denial


def test_without_its_hooks_the_server_stores_no_rule_in_the_plugins_folder(plugin):
    manifest = json.loads((ROOT / ".codex-plugin" / "plugin.json").read_text())["mcpServers"]["my-error"]
    request = {"id": 1, "method": "tools/call", "params": {"name": "learn", "arguments": rule({"command": "git tag"})}}
    argv, env = [manifest["command"], *manifest["args"]], {**plugin.env, **manifest["env"]}
    assert "the project is not known" in run(argv, json.dumps(request).encode() + b"\n", ROOT, env).stdout
    assert not (plugin.data_dir / "my-error.db").exists()


def test_codex_caches_the_plugin_under_our_version():
    assert json.loads((ROOT / ".codex-plugin" / "plugin.json").read_text())["version"] == __version__
