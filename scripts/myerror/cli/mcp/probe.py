"""Trying the server's handshake for `doctor`, since the client says nothing when it fails."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

from myerror.cli.mcp.server import VERSIONS
from myerror.cli.mcp.tools import command_line
from myerror.health.problems import REINSTALL, Problem

SERVER_SILENT = "SERVER SILENT"
_PATIENCE = 10
_CLIENT = {"protocolVersion": VERSIONS[0], "capabilities": {}, "clientInfo": {"name": "doctor", "version": "1"}}
_HANDSHAKE = (
    {"id": 1, "method": "initialize", "params": _CLIENT},
    {"method": "notifications/initialized"},
    {"id": 2, "method": "tools/list"},
)


def handshake_problem(plugin_root: Path) -> Problem | None:
    """It starts the server as the client would. A package from pip has no manifest, and is started directly."""
    sent = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in _HANDSHAKE)
    try:
        done = subprocess.run(_command(plugin_root), input=sent.encode(), capture_output=True, timeout=_PATIENCE)
        if any(tool["name"] == "learn" for tool in json.loads(done.stdout.splitlines()[-1])["result"]["tools"]):
            return None
    except (OSError, subprocess.TimeoutExpired, ValueError, LookupError):
        pass
    message = "The server did not finish its handshake, so Claude cannot record a rule. Stored rules still act."
    return Problem(SERVER_SILENT, "", message, REINSTALL)


def _command(plugin_root: Path) -> list[str]:
    manifest = plugin_root / ".claude-plugin" / "plugin.json"
    if not manifest.exists():
        return command_line("mcp")
    server = json.loads(manifest.read_bytes())["mcpServers"]["my-error"]
    return [word.replace("${CLAUDE_PLUGIN_ROOT}", str(plugin_root)) for word in (server["command"], *server["args"])]
