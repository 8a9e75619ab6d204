"""The plugin's MCP server, started from plugin.json, and a call of its tools with the hooks around it."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from support.driver import Json, Plugin, Reply, Session, run, tool_call

PREFIX = "mcp__plugin_my-error_my-error__"
HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


def server_argv(plugin: Plugin) -> list[str]:
    server = json.loads((plugin.root / ".claude-plugin/plugin.json").read_text())["mcpServers"]["my-error"]
    return [word.replace("${CLAUDE_PLUGIN_ROOT}", str(plugin.root)) for word in (server["command"], *server["args"])]


def request(number: object, method: str, **params: Any) -> bytes:
    return json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}).encode() + b"\n"


def exchange(plugin: Plugin, project: Path, *lines: bytes) -> list[Json]:
    """The replies to these lines, sent after the handshake."""
    sent = b"".join([request(0, "initialize", **HELLO), *lines])
    reply = run(server_argv(plugin), sent, project, {**plugin.env, "CLAUDE_PROJECT_DIR": str(project)})
    hello, *replies = map(json.loads, reply.stdout.splitlines())
    assert (reply.returncode, hello["result"]["serverInfo"]["name"]) == (0, "my-error"), reply.stderr
    return replies


def started(plugin: Plugin, project: Path) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    return subprocess.Popen(server_argv(plugin), stdin=pipe, stdout=pipe, cwd=project, env=plugin.env, bufsize=0)


class Used(NamedTuple):
    approved: bool  # by the plugin, so that the client would not ask
    text: str
    failed: bool
    shown: str  # to the user


def is_approved(before: Reply) -> bool:
    return before.specific.get("permissionDecision") == "allow"


def use(chat: Session, tool: str, arguments: Json, launch: Path | None = None) -> Used:
    """Calls a tool as the client does once the call is approved. The server runs in `launch`."""
    call = tool_call(PREFIX + tool, **arguments)
    before = chat.send("PreToolUse", **call)
    meta = {"claudecode/toolUseId": call["tool_use_id"]}
    line = request(1, "tools/call", name=tool, arguments=arguments, _meta=meta)
    result = exchange(chat.plugin, launch or chat.project, line)[0]["result"]
    after = chat.send("PostToolUse", **call, tool_response=result["content"])
    return Used(is_approved(before), result["content"][0]["text"], result["isError"], after.message)
