"""The built-in runner: `claude -p` on a case's prompt in a copy of the project, judged by the case's check."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import time
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any

from myerror.app import children
from myerror.app.children import ChildError, Finished
from myerror.app.trials import NotTriedError
from myerror.core.inputs import InputError
from myerror.core.trials import Case, Run
from myerror.host import exported_lessons, project_copy

SHIPPED_CASES = str(Path(__file__).with_name("workspace_conventions.jsonl"))
ELSEWHERE = "claude, custom endpoint"

# Without a saved session, `scan` can never take a trial for the user's own history.
_FLAGS = ("-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence")
_TOOLS = "Bash,Read,Write,Edit,Glob,Grep"
_TOKEN_COUNTS = ("input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class ClaudeRunner:
    def __init__(self, project: str | None, cases: list[Case], patience: float) -> None:
        """With no project, each case starts in an empty repository."""
        for case in cases:
            _check(case)
        if project and project_copy.holds_home(project):
            raise InputError(
                f"--claude copies the project for each run, and here that is all of {project}; cd into one"
            )
        program = shutil.which("claude")
        if program is None:
            raise InputError("--claude needs the `claude` command on PATH")
        self._program, self._project, self._patience = os.path.abspath(program), project, patience
        # The client names a Claude model whatever answers it, so that name is never reported.
        self.name = ELSEWHERE if os.environ.get("ANTHROPIC_BASE_URL") else "claude"

    def run(self, case: Case, context: str) -> Run:
        with project_copy.temporary(self._project, case.field("files") or {}) as (env, top):
            copy = Path(str(top))
            reply = copy.parent / "reply.json"
            settings = {
                "hooks": _delivering(context, reply),
                "claudeMdExcludes": exported_lessons.replace_files_around(copy),
            }
            argv = [self._program, *_FLAGS, "--allowedTools", _TOOLS, "--settings", json.dumps(settings)]
            started = time.monotonic()
            metrics = _metrics(children.run(argv, case.prompt, self._patience, env, str(copy)))
            metrics["latency"] = round(time.monotonic() - started, 3)
            if reply.exists():
                raise NotTriedError("was not told its lessons, because hooks are turned off in your settings")
            try:
                check = children.run(case.field("check"), "", self._patience, env, str(copy))
            except ChildError as error:
                raise ChildError(f"has a check that {error}") from None
            return Run(check.status == 0, metrics)


def _check(case: Case) -> None:
    check, files = case.field("check"), case.field("files") or {}
    if not (case.prompt.strip() and isinstance(check, str) and check.strip() and "\0" not in check):
        raise InputError(f"{case.place}: --claude needs a `prompt`, and a `check` command that exits 0 on success")
    if not isinstance(files, dict) or not all(isinstance(text, str) for text in files.values()):
        raise InputError(f"{case.place}: `files` must map each path to its text")
    for name in files:
        path = PurePath(name)
        if not (name.isprintable() and path.parts) or path.anchor or ".." in path.parts:
            raise InputError(f"{case.place}: {name!r:.60} in `files` is not a path inside the project")


def _delivering(context: str, reply: Path) -> dict[str, object]:
    """Returns a hook that hands over `context` as ours would. It removes its file, which proves that it ran."""
    told = {"hookSpecificOutput": {"hookEventName": "UserPromptSubmit", "additionalContext": context}}
    reply.write_text(json.dumps(told) if context else "")
    path = shlex.quote(str(reply))
    hook = {"type": "command", "command": f"cat {path} 2>/dev/null && rm {path} || true"}
    return {"UserPromptSubmit": [{"hooks": [hook]}]}


def _metrics(done: Finished) -> dict[str, float]:
    records: list[dict[str, Any]] = []
    for line in done.stdout.split("\n"):
        with suppress(ValueError):
            records += [json.loads(line)] if line.startswith("{") else []
    usage = _result(done, records).get("usage") or {}
    turns = (record["message"]["content"] for record in records if record.get("type") == "assistant")
    return {
        "tool_calls": sum(block.get("type") == "tool_use" for blocks in turns for block in blocks),
        "tokens": sum(usage.get(name) or 0 for name in _TOKEN_COUNTS),
    }


def _result(done: Finished, records: list[dict[str, Any]]) -> dict[str, Any]:
    """Returns the client's closing record. One that could not finish, as without a login, has not failed the case."""
    result: dict[str, Any] | None = next(
        (record for record in reversed(records) if record.get("type") == "result"), None
    )
    if result is None or result.get("is_error") or done.status:
        complaint = Finished(done.status, "", str((result or {}).get("result") or done.stderr)).complaint()
        # The client reports the API's refusal as a run that ended well, with an error for its result.
        refused = result and result.get("is_error") and result.get("subtype") == "success"
        raise NotTriedError(*complaint.args) if refused else complaint
    return result
