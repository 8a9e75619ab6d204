"""Runs the real Codex CLI and Copilot CLI with this plugin, against a scripted model.

As in `scripted_host`, each run gets a throw-away home, an environment built from scratch, and a network that holds
only loopback. Where no such network can be made, nothing runs.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from support.scripted_host import CLIENT, PLUGIN_ID, Json, Run, Turn, isolation_prefix, raise_loopback

_INSTALLED = CLIENT.parents[2]
_URL = "{stand-in}"  # The worker puts the stand-in's address here, in arguments and variables.
_TIMEOUT = 180


class OtherHost:
    name = ""

    def __init__(self, home: Path, plugin: Path) -> None:
        self.home, self.plugin = home, plugin
        self.program = _INSTALLED / self.name / "node_modules" / ".bin" / self.name

    def _start(self, args: Sequence[str | Path], cwd: Path, script: Sequence[Turn] = (), **variables: str) -> Run:
        prefix = isolation_prefix()
        assert prefix, "cannot create a network namespace here"
        assert self.program.exists(), f"{self.name} is missing; scripts/test.sh installs it"
        (self.home / "tmp").mkdir(exist_ok=True)
        node = next(folder for folder in os.get_exec_path() if os.path.exists(f"{folder}/node"))
        env = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath, node]),
            "HOME": str(self.home),
            "TMPDIR": str(self.home / "tmp"),
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            **variables,
        }
        job = {"argv": [str(word) for word in (self.program, *args)], "env": env, "cwd": str(cwd), "script": script}
        worker = subprocess.run(
            [*prefix, sys.executable, "-m", "support.other_hosts"],
            input=json.dumps(job),
            env={},
            cwd=Path(__file__).parents[1],
            capture_output=True,
            text=True,
        )
        assert worker.returncode == 0, worker.stderr
        return Run(**json.loads(worker.stdout))


class Codex(OtherHost):
    name = "codex"

    def install(self) -> None:
        for args in (("marketplace", "add", self.plugin), ("add", PLUGIN_ID)):
            step = self._start(["plugin", *args], self.home)
            assert step.returncode == 0, step.stdout + step.stderr

    def run(self, project: Path, prompt: str, script: Sequence[Turn], *args: str) -> Run:
        """Runs `codex exec`. The flag on hooks stands in for the screen on which a user approves them."""
        provider = f'model_providers.scripted={{name="scripted",base_url="{_URL}",wire_api="responses"}}'
        model = ["-c", provider, "-c", 'model_provider="scripted"', "--model", "gpt-5.5"]
        flags = ["--sandbox", "danger-full-access", "--dangerously-bypass-hook-trust"]
        return self._start(["exec", *model, *flags, *args, prompt], project, script)


class Copilot(OtherHost):
    name = "copilot"

    def run(self, project: Path, prompt: str, script: Sequence[Turn], *args: str) -> Run:
        """Runs `copilot -p`."""
        argv: list[str | Path] = ["--plugin-dir", self.plugin, "--allow-all-tools", "--silent", *args, "-p", prompt]
        variables = {"COPILOT_PROVIDER_BASE_URL": _URL, "COPILOT_OFFLINE": "true", "COPILOT_MODEL": "scripted"}
        return self._start(argv, project, script, COPILOT_AUTO_UPDATE="false", **variables)


def first_seen(run: Run, text: str) -> int | None:
    """How many of its turns the model had played when it was first told `text`."""
    turns = (request for request in run.requests if request.get("tools"))
    return next((at for at, request in enumerate(turns) if json.dumps(text)[1:-1] in json.dumps(request)), None)


class _StandIn(ThreadingHTTPServer):
    """OpenAI's Responses and Chat Completions APIs on loopback."""

    def __init__(self, script: Sequence[Turn]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests: list[Json] = []
        self.turns = iter(script)


class _Handler(BaseHTTPRequestHandler):
    server: _StandIn

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        turn = next(self.server.turns, "done") if request.get("tools") else "done"
        text = turn if isinstance(turn, str) else ""
        made = [] if isinstance(turn, str) else [turn] if isinstance(turn, dict) else turn
        calls = [{"id": f"call_{os.urandom(8).hex()}", **each} for each in made]
        frames = _response(text, calls) if self.path.endswith("/responses") else _completion(text, calls)
        body = "".join(f"data: {json.dumps(frame)}\n\n" for frame in frames).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _response(text: str, calls: list[Json]) -> Iterator[Json]:
    items = [_item(each) for each in calls] or [
        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
    ]
    yield {"type": "response.created", "response": {"id": "response"}}
    yield from ({"type": "response.output_item.done", "item": item} for item in items)
    yield {"type": "response.completed", "response": {"id": "response"}}


def _item(call: Json) -> Json:
    """A tool's name may start with its namespace and a slash. A patch is free text, not JSON."""
    namespace, _, name = call["name"].rpartition("/")
    named = {"call_id": call["id"], "name": name, **({"namespace": namespace} if namespace else {})}
    if name == "apply_patch":
        return {"type": "custom_tool_call", **named, "input": call["input"]["patch"]}
    return {"type": "function_call", **named, "arguments": json.dumps(call["input"])}


def _completion(text: str, calls: list[Json]) -> Iterator[Json]:
    functions = ({"name": each["name"], "arguments": json.dumps(each["input"])} for each in calls)
    made = [{"index": at, "id": calls[at]["id"], "type": "function", "function": f} for at, f in enumerate(functions)]
    delta = {"role": "assistant", **({"tool_calls": made} if calls else {"content": text})}
    chunk = {"id": "completion", "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
    yield {**chunk, "choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield {**chunk, "choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls" if calls else "stop"}]}


def _work(job: Json) -> Run:
    """Runs inside the namespace, so that the program and the stand-in share its loopback."""
    raise_loopback()
    server = _StandIn(job["script"])
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/v1"
    done = subprocess.run(
        [word.replace(_URL, url) for word in job["argv"]],
        env={name: value.replace(_URL, url) for name, value in job["env"].items()},
        cwd=job["cwd"],
        stdin=subprocess.DEVNULL,
        timeout=_TIMEOUT,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    return Run(done.returncode, done.stdout, done.stderr, server.requests)


if __name__ == "__main__":
    json.dump(vars(_work(json.load(sys.stdin))), sys.stdout)
