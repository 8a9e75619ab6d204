"""The server, as a process that plugin.json starts."""

import asyncio
import json
import os
import signal
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from support.cases import LINT, MONEY, learn, locked, sql
from support.driver import Plugin
from support.server import HELLO, PREFIX, exchange, request, server_argv, started, use


def called(plugin, project, tool, arguments):
    result = exchange(plugin, project, request(1, "tools/call", name=tool, arguments=arguments))[0]["result"]
    return result["isError"], result["content"][0]["text"]


def test_all_that_is_listed_is_short_and_learn_is_listed_first(plugin, project):
    discovery, listing = exchange(plugin, project, request("a", "server/discover"), request(2, "tools/list"))
    assert (discovery["id"], discovery["error"]["code"]) == ("a", -32601)
    tools = listing["result"]["tools"]
    assert len(json.dumps([{**tool, "name": PREFIX + tool["name"]} for tool in tools])) <= 3000
    assert [tool["name"] for tool in tools if tool.get("_meta", {}).get("anthropic/alwaysLoad")] == ["learn"]
    assert not (plugin.data_dir / "my-error.db").exists()


@pytest.mark.parametrize("state", ["corrupt", "newer", "locked", "bad settings", "a file"])
def test_the_handshake_needs_no_store(plugin, project, home, state):
    learn(plugin, project, MONEY)
    if state == "corrupt":
        (plugin.data_dir / "my-error.db").write_bytes(b"junk" * 2000)
    elif state == "newer":
        sql(plugin, "PRAGMA user_version = 99")
    elif state == "bad settings":
        (plugin.data_dir / "settings.json").write_text('{"redact_patterns": ["("]}')
    elif state == "a file":
        (home / "file").touch()
        plugin.extra_env["MY_ERROR_DATA_DIR"] = str(home / "file")
    with locked(plugin) if state == "locked" else nullcontext():
        assert len(exchange(plugin, project, request(1, "tools/list"))[0]["result"]["tools"]) == 3
    failed, text = called(plugin, project, "learn", LINT)
    assert failed == (state not in ("corrupt", "locked")) and "Traceback" not in text


def test_bad_lines_are_answered_and_cost_nothing(plugin, project):
    lines = [b"{oops\n", b"\xff\xfe\xfd\n", b"[1]\n", b"\n", b"x" * 5_000_000 + b"\n", b"[" * 100_000 + b"\n"]
    lines += [b'{"method": "notifications/initialized"}\n', b'{"id": 7, "method": ["a"], "params": 3}\n']
    replies = exchange(plugin, project, *lines, request(8, "tools/call", name="nope"), request(9, "ping"))
    assert [each["error"]["code"] for each in replies[:-1]] == [-32700, -32700, -32600, -32600, -32700, -32601, -32602]
    assert replies[-1] == {"jsonrpc": "2.0", "id": 9, "result": {}}


@pytest.mark.parametrize(
    ("tool", "arguments", "form"),
    [
        ("learn", None, '{"rule": "Never'),
        ("learn", {"rule": "Be kind"}, "needs only rule and quote"),
        ("learn", {**LINT, "rule": 7}, "rule must be text"),
        ("learn", {**LINT, "trigger": "x"}, "the keys are"),
        ("learn", {**LINT, "when": {"command": "Bash(git push --force:*)"}}, "`git push --force`"),
        ("learn", {**LINT, "rules": [LINT]}, "stand alone"),
        ("learn", {"rules": [LINT, {"quote": "a b c"}]}, "lesson 2"),
        ("show", {"args": 3}, '["why", "ERR-7"]'),
        ("show", {"args": ["why", "ERR-9"]}, "there is no lesson ERR-0009"),
    ],
)
def test_bad_arguments_get_the_form_that_would_work(plugin, project, tool, arguments, form):
    failed, text = called(plugin, project, tool, arguments)
    assert failed and form in text
    assert plugin.json("lessons", cwd=project) == []


def test_objects_may_come_as_text_and_odd_letters_stay_on_one_line(plugin, project):
    given = {**LINT, "rule": "Lint\u2028first, 日本語 \ud83d", "when": json.dumps(LINT["when"])}
    assert "pauses `git push`" in called(plugin, project, "learn", json.dumps(given))[1]
    assert "日本語" in called(plugin, project, "show", {"args": "why ERR-1"})[1]


@pytest.mark.parametrize(
    ("tool", "words"),
    [
        *(("show", words) for words in ("forget 1", "mode --set ENFORCE", "doctor --repair", "digest --history /")),
        *(("change", words) for words in ("trial 1 --runner ls", "review --screen", "mcp")),
    ],
)
def test_a_tool_runs_only_its_own_commands(plugin, project, tool, words):
    failed, text = called(plugin, project, tool, {"args": words.split()})
    assert failed and text.startswith("show runs" if tool == "show" else "that starts another program")


def test_a_batch_is_backtested_recorded_and_undone(chat, plugin, project):
    rules = [LINT, {"rule": "Answer briefly", "quote": "too long, shorten it"}]
    assert "No past session" in use(chat, "show", {"args": ["backtest"], "rules": rules}).text
    used = use(chat, "learn", {"rules": rules})
    assert not used.approved and len(used.shown.splitlines()) == 2
    assert chat.before("git push").denial
    assert not use(chat, "change", {"args": ["forget", "ERR-1"]}).approved
    assert not plugin.session(project).before("git push").denial


def waiting_children(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [
        each
        for each in children
        if "sqlite" in Path(f"/proc/{each}/maps").read_text() and b"learn" in Path(f"/proc/{each}/cmdline").read_bytes()
    ]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, "cancel"])
def test_a_command_that_waits_ends_with_its_call(plugin, project, ending):
    learn(plugin, project, MONEY)
    with locked(plugin), started(plugin, project) as server:
        server.stdin.write(request(0, "initialize", **HELLO) + request(1, "tools/call", name="learn", arguments=LINT))
        server.stdout.readline()
        while not (children := waiting_children(server)):
            time.sleep(0.01)
        if ending == "cancel":
            server.stdin.write(b'{"method": "notifications/cancelled", "params": {"requestId": 1}}\n')
            server.stdin.write(request(2, "ping"))
            assert json.loads(server.stdout.readline())["id"] == 2
            server.stdin.close()
        else:
            server.send_signal(ending)
        assert server.wait(30) == 0
        assert not os.path.exists(f"/proc/{children[0]}")
    assert len(plugin.json("lessons", cwd=project)) == 1


@pytest.mark.skipif(sys.version_info < (3, 10), reason="the official SDK needs Python 3.10")
def test_the_official_client(plugin, project):
    from mcp import Client, StdioServerParameters, stdio_client

    command, *args = server_argv(plugin)

    async def talk():
        server = StdioServerParameters(command=command, args=args, env=plugin.env, cwd=project)
        with open(os.devnull, "w") as log:
            async with Client(stdio_client(server, errlog=log)) as client:
                return await client.list_tools(), await client.call_tool("learn", LINT)

    listing, result = asyncio.run(talk())
    assert [tool.name for tool in listing.tools] == ["learn", "show", "change"]
    assert "Tell the user" in result.content[0].text
    assert plugin.json("lessons", cwd=project)[0]["quote"] == LINT["quote"]


def test_doctor_names_a_dead_server_and_rules_still_act(marketplace, home, project):
    plugin = Plugin(marketplace, home)
    learn(plugin, project, LINT)
    assert "SERVER SILENT" not in plugin.cli("doctor").stdout
    (marketplace / "scripts/myerror/cli/commands/mcp.py").write_text("raise SystemExit(1)")
    assert plugin.session(project).before("git push").denial
    assert "SERVER SILENT" in plugin.cli("doctor").stdout
