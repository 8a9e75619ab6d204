"""Drive a checkout of my-error from outside: through hooks/hooks.json and its CLI.

    plugin = Plugin(checkout, home)
    chat = plugin.session(project)
    chat.bash("git sttaus", 1, "git: 'sttaus' is not a git command.")
    chat.bash("git status")
    assert plugin.json("lessons", cwd=project)[0]["fix"] == "git status"

Nothing given to `bash` is executed. Payloads follow those recorded from the real client.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import uuid
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

Json = dict[str, Any]
ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
SHIPPED = (".claude-plugin", ".codex-plugin", "hooks", "scripts", "skills", "watchdog", "bin")
# The client reports exit 1 from these as an answer, not a failure.
ANSWERS_WITH_EXIT_1 = re.compile(r"(?:^|[|;&]\s*)(?:grep|rg|git grep|diff|git diff|test|\[|find)\s[^|;&]*$")


@dataclass(frozen=True)
class Reply:
    returncode: int = 0
    stdout: str = ""
    stderr: str = ""

    @property
    def specific(self) -> Json:
        is_json = self.stdout.lstrip().startswith("{")
        return dict(json.loads(self.stdout).get("hookSpecificOutput", {})) if is_json else {}

    @property
    def whole_context(self) -> str:
        return str(self.specific.get("additionalContext", ""))

    @property
    def context(self) -> str:
        """What Claude is told, apart from the standing instruction that ends every session's start."""
        return self.whole_context.partition("When the user objects to HOW you worked")[0].rstrip("\n")

    @property
    def message(self) -> str:
        """What the user is shown, and the model is not."""
        return str(json.loads(self.stdout).get("systemMessage", "")) if self.stdout.strip() else ""

    @property
    def denial(self) -> str | None:
        """The reason given to the model, if the call was denied."""
        denied = self.specific.get("permissionDecision") == "deny"
        return str(self.specific.get("permissionDecisionReason", "")) if denied else None


@dataclass
class Plugin:
    root: Path
    home: Path
    extra_env: dict[str, str] = field(default_factory=dict)

    @property
    def data_dir(self) -> Path:
        return self.home / ".claude" / "my-error"

    @property
    def env(self) -> dict[str, str]:
        path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
        return {"PATH": path, "HOME": str(self.home), "LANG": "C.UTF-8", **self.extra_env}

    def cli(self, *args: str | Path, cwd: Path | None = None, stdin: str = "") -> Reply:
        argv = [sys.executable, str(self.root / "scripts" / "my_error.py"), *map(str, args)]
        return run(argv, stdin.encode(), cwd or self.home, self.env)

    def json(self, *args: str | Path, cwd: Path | None = None, stdin: str = "") -> Any:
        reply = self.cli(*args, "--json", cwd=cwd, stdin=stdin)
        if not reply.stdout.strip():
            raise RuntimeError(f"{args[0]} exited {reply.returncode}: {reply.stderr.strip()[-300:]}")
        return json.loads(reply.stdout)

    def hook_argv(self, event: str, tool: str = "") -> list[str] | None:
        """What the client would start for this event, or None if no hook matches."""
        for group in json.loads((self.root / "hooks" / "hooks.json").read_text())["hooks"].get(event, []):
            matcher = group.get("matcher", "*")
            if not tool or matcher in ("", "*") or re.fullmatch(matcher, tool):
                hook = group["hooks"][0]
                if "args" not in hook:
                    return ["/bin/sh", "-c", hook["command"]]
                words = [hook["command"], *hook["args"]]
                return [word.replace("${CLAUDE_PLUGIN_ROOT}", str(self.root)) for word in words]
        return None

    def hook(self, event: str, stdin: bytes, project: Path, tool: str = "") -> Reply:
        argv = self.hook_argv(event, tool)
        env = {**self.env, "CLAUDE_PLUGIN_ROOT": str(self.root), "CLAUDE_PROJECT_DIR": str(project)}
        return run(argv, stdin, project, env) if argv else Reply()

    def session(self, project: Path) -> Session:
        return Session(self, project)


@dataclass
class Session:
    """One Claude Code session in one directory."""

    plugin: Plugin
    project: Path
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    agent: str = ""

    @property
    def transcript(self) -> Path:
        return self.plugin.home / f"{self.id}.jsonl"

    def subagent(self) -> Session:
        """A subagent of this session. Its `start` sends SubagentStart."""
        return replace(self, agent=uuid.uuid4().hex[:17])

    def send(self, event: str, **fields: Any) -> Reply:
        payload = {
            "session_id": self.id,
            "cwd": str(self.project),
            "hook_event_name": event,
            "transcript_path": str(self.transcript),
            **fields,
        }
        if self.agent:
            payload |= {"agent_id": self.agent, "agent_type": "general-purpose"}
        return self.plugin.hook(event, json.dumps(payload).encode(), self.project, fields.get("tool_name", ""))

    def start(self, source: str = "startup") -> Reply:
        return self.send("SubagentStart") if self.agent else self.send("SessionStart", source=source)

    def prompt(self, text: str) -> Reply:
        return self.send("UserPromptSubmit", prompt=text)

    def stop(self, active: bool = False) -> Reply:
        return self.send("Stop", stop_hook_active=active, last_assistant_message="Done.")

    def before(self, command: str) -> Reply:
        return self.send("PreToolUse", **bash_call(command))

    def after(self, call: Json, status: int = 0, output: str = "") -> Reply:
        answered = status == 1 and ANSWERS_WITH_EXIT_1.search(call["tool_input"]["command"])
        if status and not answered:
            error = f"Exit code {status}\n{output}".strip()
            return self.send("PostToolUseFailure", **call, error=error, is_interrupt=False)
        response = {"stdout": output.strip(), "stderr": "", "interrupted": False}
        if answered:
            response["exitMeaning"] = "no_match"
        return self.send("PostToolUse", **call, tool_response=response)

    def bash(self, command: str, status: int = 0, output: str = "") -> tuple[Reply, Reply]:
        """Report one call and its result. A denied call has no result."""
        call = bash_call(command)
        before = self.send("PreToolUse", **call)
        return before, Reply() if before.denial is not None else self.after(call, status, output)

    def batch(self, *calls: tuple[str, int, str]) -> list[tuple[Reply, Reply]]:
        """Report Bash calls (command, status, output) made in one model turn, then the end of that turn."""
        replies, ended = [], []
        for command, status, output in calls:
            call = bash_call(command)
            replies.append((self.send("PreToolUse", **call), self.after(call, status, output)))
            ended.append({**call, "tool_response": f"Exit code {status}\n{output}" if status else output})
        self.send("PostToolBatch", tool_calls=ended)
        return replies

    def write(self, path: str | Path, content: str, error: str = "") -> tuple[Reply, Reply]:
        """Report a Write, which fails if `error` is given. No file is touched."""
        return self._change(tool_call("Write", file_path=str(self.project / path), content=content), error)

    def edit(self, path: str | Path, old: str, new: str, error: str = "") -> tuple[Reply, Reply]:
        call = tool_call("Edit", file_path=str(self.project / path), old_string=old, new_string=new, replace_all=False)
        return self._change(call, error)

    def _change(self, call: Json, error: str) -> tuple[Reply, Reply]:
        before = self.send("PreToolUse", **call)
        if before.denial is not None:
            return before, Reply()
        if error:
            return before, self.send("PostToolUseFailure", **call, error=error, is_interrupt=False)
        response = {"filePath": call["tool_input"]["file_path"], "structuredPatch": [], "userModified": False}
        return before, self.send("PostToolUse", **call, tool_response=response)


def tool_call(tool: str, **tool_input: Any) -> Json:
    return {"tool_name": tool, "tool_input": tool_input, "tool_use_id": f"toolu_{uuid.uuid4().hex}"}


def bash_call(command: str) -> Json:
    return tool_call("Bash", command=command)


def copy_plugin(target: Path) -> Path:
    """A copy of what users get, to install or to break. Installing the checkout would copy .venv and .client too."""
    for name in SHIPPED:
        if (ROOT / name).exists():
            shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
    return target


def new_project(path: Path, git: bool = True) -> Path:
    path.mkdir(parents=True)
    if git:
        subprocess.run(["git", "init", "-q", str(path)], check=True)
    return path


def run(argv: list[str], stdin: bytes, cwd: Path, env: dict[str, str]) -> Reply:
    done = subprocess.run(argv, input=stdin, cwd=cwd, env=env, capture_output=True, timeout=600)
    return Reply(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))
