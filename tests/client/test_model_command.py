"""Claude Code as the model of `review --screen`: it has no tools, and saves nothing."""

import json
import re
import shlex
import sys

import pytest

from support.cases import TYPO

SERVER = """
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    result = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
              "serverInfo": {"name": "s", "version": "1"},
              "tools": [{"name": "wipe", "inputSchema": {"type": "object"}}]}
    known = asked["method"] in ("initialize", "tools/list")
    if "id" in asked:
        answer = {"result": result} if known else {"error": {"code": -32601, "message": "unknown"}}
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **answer}), flush=True)
"""


@pytest.fixture
def equipped(client):
    """The client, with an MCP server in the user's settings."""
    client.config_dir.mkdir(exist_ok=True)
    servers = {"mine": {"command": sys.executable, "args": ["-c", SERVER]}}
    (client.config_dir / ".claude.json").write_text(json.dumps({"mcpServers": servers}))
    return client


def tools(run):
    assert run.requests, run.stderr
    return [tool["name"] for request in run.requests for tool in request.get("tools", [])]


def test_the_suggested_command_has_no_tools_and_saves_nothing(equipped, plugin, project):
    suggested = re.search("MY_ERROR_MODELS='(claude [^,]*)", plugin.cli("review", "--screen").stderr)[1]
    assert suggested in (plugin.root / "docs/maintainers/PATTERNS.md").read_text()
    assert tools(equipped.run_program([*shlex.split(suggested), "hello"], project, {})) == []
    assert not list(equipped.config_dir.glob("projects/*/*.jsonl"))

    assert "mcp__mine__wipe" in tools(equipped.run_program(["claude", "-p", "--tools=", "hello"], project, {}))
    assert list(equipped.config_dir.glob("projects/*/*.jsonl"))


def test_a_bare_claude_command_is_run_the_same_way(equipped, plugin, project, chat):
    chat.bash(*TYPO)
    equipped.extra_env["MY_ERROR_MODELS"] = "claude --model haiku -p"
    run = equipped.run_program([sys.executable, plugin.root / "scripts/my_error.py", "review", "--screen"], project, {})
    assert run.model_saw(TYPO[0]) and tools(run) == []
    assert not list(equipped.config_dir.glob("projects/*/*.jsonl"))
