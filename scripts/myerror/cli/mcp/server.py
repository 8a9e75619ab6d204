"""The Model Context Protocol on standard input and output, one JSON message a line.

One failed start disables a server in every session for 15 minutes, so nothing here opens the store.
"""

from __future__ import annotations

import json
import signal
import sys
import threading
from collections.abc import Iterator
from queue import SimpleQueue
from typing import Any, BinaryIO

from myerror import __version__
from myerror.cli.mcp.tools import TOOLS, Tools
from myerror.core.inputs import InputError

VERSIONS = ("2025-06-18", "2025-11-25", "2025-03-26", "2024-11-05")  # A client that knows none is offered the first.
_LONGEST_LINE = 4 * 1024 * 1024
_PARSE_ERROR, _INVALID_REQUEST, _NO_SUCH_METHOD, _INVALID_PARAMS = -32700, -32600, -32601, -32602


class _ProtocolError(Exception):
    """Its arguments are the code and the message."""


class Server:
    """It answers in order. A thread reads ahead, so that a cancelled command is stopped and holds nothing up."""

    def __init__(self, directory: str) -> None:
        self._tools = Tools(directory)
        self._waiting: SimpleQueue[dict[str, Any] | _ProtocolError | None] = SimpleQueue()
        self._running: object = None
        self._cancelled: list[object] = []

    def serve(self) -> None:
        """Returns at the end of the input. The client never closes that, and sends these signals instead."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sys.exit(0))
        threading.Thread(target=self._read, daemon=True).start()
        while (message := self._waiting.get()) is not None:
            if reply := self._reply_to(message):
                sys.stdout.buffer.write(json.dumps({"jsonrpc": "2.0", **reply}).encode() + b"\n")
                sys.stdout.buffer.flush()

    def _read(self) -> None:
        # Python would wait for the lock on `sys.stdin` as it exits, so the thread has a file object of its own.
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            for message in _messages(stream):
                if isinstance(message, dict) and message.get("method") == "notifications/cancelled":
                    self._cancel(_params(message).get("requestId"))
                else:
                    self._waiting.put(message)
        self._waiting.put(None)

    def _cancel(self, request_id: object) -> None:
        self._cancelled.append(request_id)
        if request_id == self._running:
            self._tools.stop()

    def _reply_to(self, message: dict[str, Any] | _ProtocolError) -> dict[str, object] | None:
        if isinstance(message, _ProtocolError):
            return _error(None, message)
        if "id" not in message or "result" in message or "error" in message or message["id"] in self._cancelled:
            return None
        self._running = message["id"]
        try:
            reply = {"id": message["id"], "result": self._result(message.get("method"), _params(message))}
        except _ProtocolError as error:
            reply = _error(message["id"], error)
        return None if message["id"] in self._cancelled else reply

    def _result(self, method: object, params: dict[str, Any]) -> dict[str, object]:
        if method == "initialize":
            wanted = params.get("protocolVersion")
            return {
                "protocolVersion": wanted if wanted in VERSIONS else VERSIONS[0],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "my-error", "version": __version__},
            }
        if method == "tools/list":
            return {"tools": TOOLS}
        if method == "tools/call":
            return self._called(params)
        if method == "ping":
            return {}
        raise _ProtocolError(_NO_SUCH_METHOD, f"there is no method {method!r:.60}")

    def _called(self, params: dict[str, Any]) -> dict[str, object]:
        names = [str(tool["name"]) for tool in TOOLS]
        if params.get("name") not in names:
            raise _ProtocolError(_INVALID_PARAMS, f"the tools are {', '.join(names)}")
        meta = params.get("_meta")
        call_id = meta.get("claudecode/toolUseId", "") if isinstance(meta, dict) else ""
        try:
            text, failed = self._tools.call(params["name"], params.get("arguments"), str(call_id)), False
        except (InputError, OSError, ValueError) as error:
            text, failed = str(error), True
        return {"content": [{"type": "text", "text": text}], "isError": failed}


def _messages(stream: BinaryIO) -> Iterator[dict[str, Any] | _ProtocolError]:
    while line := stream.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            while line and not line.endswith(b"\n"):
                line = stream.readline(_LONGEST_LINE)
            yield _ProtocolError(_INVALID_REQUEST, f"a message may have at most {_LONGEST_LINE // 2**20} MB")
        elif line.strip():
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                yield _ProtocolError(_PARSE_ERROR, "a message must be JSON, on one line")
                continue
            yield message if isinstance(message, dict) else _ProtocolError(_INVALID_REQUEST, "send one JSON object")


def _params(message: dict[str, Any]) -> dict[str, Any]:
    params = message.get("params")
    return params if isinstance(params, dict) else {}


def _error(request_id: object, error: _ProtocolError) -> dict[str, object]:
    return {"id": request_id, "error": {"code": error.args[0], "message": error.args[1]}}
