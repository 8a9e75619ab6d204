import json
import random
from dataclasses import replace

import pytest

from myerror.app.events.live import LiveStore
from myerror.host import payload as hook_reader
from support.cases import MONEY, TYPO, counters, files_holding, learn, learn_typo, not_found
from support.driver import ROOT, bash_call, new_project

EVENTS = (
    "SessionStart",
    "SubagentStart",
    "UserPromptSubmit",
    "PreToolUse",
    "PostToolUse",
    "PostToolUseFailure",
    "Stop",
)


@pytest.mark.parametrize("raw", [b"", b"{", b"[]", b"null", b"\xff\xfe\x00", b'{"hook_event_name": 7}'])
def test_broken_input_blocks_nothing_and_is_counted(plugin, project, raw):
    for event in EVENTS:
        reply = plugin.hook(event, raw, project, "Bash" if "Tool" in event else "")
        assert (reply.returncode, reply.stdout, reply.stderr) == (0, "", "")
    assert plugin.json("doctor")["faults"] == {"bad_input": len(EVENTS)}


@pytest.mark.parametrize(
    "extra",
    [
        lambda: '"error": "' + "x" * 33 * 2**20 + '"',
        lambda: '"more": ' + "[" * 200_000 + "]" * 200_000,
        lambda: '"tool_input": {"command": "gti ' + "x" * 110_000 + '"}',
    ],
    ids=["33 MB", "200,000 levels", "110 KB command"],
)
def test_oversized_input_is_skipped_and_counted(plugin, project, extra):
    event = {"hook_event_name": "PostToolUseFailure", **bash_call("gti log"), "error": "Exit code 1"}
    reply = plugin.hook("PostToolUseFailure", f"{json.dumps(event)[:-1]}, {extra()}}}".encode(), project, "Bash")
    report = plugin.json("doctor")
    assert (reply.returncode, reply.stdout, report["faults"]) == (0, "", {"too_large": 1})
    assert [report["counters"][name] for name in ("failures_captured", "dropped_events")] == [0, 1]


def test_only_the_ends_of_a_huge_output_are_read(plugin, project, chat):
    noise = "compiling, TOKEN=hunter2x\n" * 100_000
    chat.bash("make; gti log", 127, f"{noise}bash: mkae: command not found\n{noise}bash: gti: command not found")
    assert plugin.json("review", "--all", cwd=project)["candidates"][0]["pattern"] == "command not found: gti"
    assert files_holding(plugin, "hunter2x") == []


@pytest.mark.parametrize("env", [{"PYTHONIOENCODING": "cp932"}, {"LANG": "C", "LC_ALL": "C"}])
def test_any_text_is_stored_in_any_locale(plugin, home, env):
    plugin = replace(plugin, extra_env=env)
    project = new_project(home / """Jane O'Neil's "café" $HOME""")
    chat = plugin.session(project)
    chat.bash(*not_found('ecoh "日本語" \ud83d \0'))
    raw = json.dumps({"hook_event_name": "PostToolUseFailure", **bash_call("gti BYTE"), "error": "Exit code 1"})
    plugin.hook("PostToolUseFailure", raw.encode().replace(b"BYTE", b"\xff"), project, "Bash")
    commands = {each["command"] for each in plugin.json("review", "--all", cwd=project)["candidates"]}
    assert commands == {'ecoh "日本語" \ufffd \ufffd', "gti \ufffd"}
    assert plugin.cli("review", cwd=project).stderr == ""


def test_a_projects_own_modules_do_not_reach_the_hooks(plugin, project):
    for name in ("json", "os", "_sqlite3", "myerror", "sitecustomize"):
        (project / f"{name}.py").write_text("raise SystemExit(2)")
    learn_typo(replace(plugin, extra_env={"PYTHONPATH": str(project)}).session(project))
    assert counters(plugin)["verified_corrections"] == 1


def test_hooks_and_commands_share_one_database(plugin, project, home):
    replace(plugin, extra_env={"CLAUDE_PLUGIN_DATA": str(home / "ours")}).session(project).bash(*TYPO)
    assert counters(replace(plugin, extra_env={"CLAUDE_PLUGIN_DATA": str(home / "another")}))["failures_captured"] == 1


def test_a_deleted_working_directory(plugin, project, chat):
    learn(plugin, project, MONEY)
    assert "ERR-0001" in chat.send("SessionStart", source="startup", cwd=str(project / "gone" / "deep")).context


def test_fuzzed_payloads_are_handled_or_refused(plugin, project):
    rng = random.Random(4)
    samples = [json.loads(path.read_text()) for path in sorted((ROOT / "tests" / "data" / "payloads").iterdir())]
    junk = [None, 7, True, "", "\0", "\ud83d", [], {}, [[]], {"command": 3}, "a" * 5000, "'$(", "Exit code ²", "\n"]
    store = LiveStore(str(plugin.data_dir))
    handled = 0
    for number in range(1200):
        sample = json.loads(json.dumps(rng.choice(samples)))
        sample |= {"hook_event_name": rng.choice([*EVENTS, "PostToolBatch"]), "tool_use_id": str(number)}
        for _ in range(rng.randrange(4)):
            target = rng.choice([sample, *(value for value in sample.values() if isinstance(value, dict) and value)])
            target[rng.choice(sorted(target))] = json.loads(json.dumps(rng.choice(junk)))
        raw = bytearray(json.dumps(sample).encode())
        if rng.random() < 0.2:
            raw[rng.randrange(len(raw))] = rng.randrange(256)
        try:
            event = hook_reader.to_event(hook_reader.decode(bytes(raw)), store.directory, 1e9 + number)
        except hook_reader.UnusableInputError:
            continue
        if event:
            store.handle(event)
            handled += 1
    store.close()
    assert store.faults == [] and handled > 800
