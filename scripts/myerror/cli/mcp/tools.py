"""Claude's three tools. Each runs the command line in a process of its own, so the server stays small and alive."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from myerror.cli.mcp import receipts
from myerror.core.inputs import InputError, storable
from myerror.host.calls import id_from_input
from myerror.store import notes

_LEARN = """\
Record a rule that the user stated, so that it holds in later sessions. One rule a call, and no secrets. If my-error \
already told you this rule, send its words unchanged.
rule: one imperative sentence that makes sense alone.
quote: the user's exact words, one unbroken piece of their message.
when: the call that breaks the rule, or that the rule must come before. Leave it out if no call shows that; the rule \
is then told at each session's start. All its conditions must hold. A value is a string, or a list of alternatives.
- command: words as typed, never a regex: "git push --force"
- edit, read, staged (in a commit), changed (on this branch): a glob from the project's top
- text: a regex in the command, or in what an edit adds
- tool, branch: a name or glob
- output: a regex in a call's result
- stop: true, for the end of a turn with edits; narrow it with changed
unless: any one condition exempts. It also takes ran: a command that passed since the last edit. Use it so that calls \
which obey the rule pass.
Examples: when {"command":"git push"} unless {"ran":"pnpm lint"}; when {"command":"gh pr create"} unless \
{"changed":"CHANGELOG.md"}; when {"edit":"*.py","text":"print[(]"}
action: pause (default: stops you once) or remind. For what cannot be undone, ask or deny.
example: a command or path that `when` must match."""

_TEXT = {"type": "string"}
_OBJECT = {"type": "object"}
_RULES = {"type": "array", "items": _OBJECT}
_WORDS = {"type": "array", "items": _TEXT}

# What each command may be given without the user's approval: nothing that runs a program or reads a chosen file.
_IDS = r"( [A-Za-z]*-?\d+)*"
_SHOWN = {
    **dict.fromkeys(("lessons", "facts", "patterns", "review"), "( --all)?"),
    **dict.fromkeys(("scan", "status", "doctor", "conflicts", "mode"), ""),
    **dict.fromkeys(("experiment", "models", "config", "projects"), ""),
    **dict.fromkeys(("why", "history", "explain"), _IDS),
    "digest": r"( --page[ =]\d+)?",
    "backtest": f"{_IDS}( --stdin)?",
}
# The server runs outside the Bash sandbox, so it starts no program of the caller's choice, even with approval.
_STARTS_A_PROGRAM = ("trial", "demo", "mcp")
_ASKS_A_MODEL = ("--screen", "--consolidate")


def _tool(name: str, description: str, properties: dict[str, object], **more: object) -> dict[str, object]:
    schema = {"type": "object", "properties": properties}
    return {"name": name, "description": description, "inputSchema": schema, **more}


TOOLS = [
    _tool(
        "learn",
        _LEARN,
        {
            **dict.fromkeys(("rule", "quote"), _TEXT),
            **dict.fromkeys(("when", "unless"), _OBJECT),
            **dict.fromkeys(("action", "example"), _TEXT),
            "written_in": {**_TEXT, "description": "An instruction file that holds the rule"},
            "scope": {"enum": ["project", "global"]},
            "rules": {**_RULES, "description": "For a list that the user chose from; alone"},
        },
        _meta={"anthropic/alwaysLoad": True},
    ),
    _tool(
        "show",
        'Run a my-error command that reports: ["lessons"], ["why","ERR-7"], ["review"], ["digest"]. '
        '["backtest"] tries `rules` on past sessions.',
        {"args": _WORDS, "rules": _RULES},
    ),
    _tool(
        "change",
        'Only if the user asks, run a my-error command that changes something: ["forget","ERR-7"], '
        '["edit","ERR-7","--action","remind"].',
        {"args": _WORDS},
    ),
]
_LEARN_FORM = '{"rule": "Never create git tags", "quote": "stop creating tags", "when": {"command": "git tag"}}'
_PROGRAM = "import sys; sys.path[:0] = [sys.argv.pop(1)]; from myerror.cli.main import main; sys.exit(main())"


def command_line(*words: str) -> list[str]:
    """Runs this copy of the package, whether it is a plugin or was installed by pip."""
    return [sys.executable, "-I", "-S", "-X", "utf8", "-c", _PROGRAM, str(Path(__file__).parents[3]), *words]


class Tools:
    def __init__(self, directory: str) -> None:
        self._directory = directory
        self._child: subprocess.Popen[bytes] | None = None

    def call(self, name: str, arguments: object, call_id: str) -> str:
        """Returns the text for Claude. An InputError names the form that would work."""
        call_id = call_id or id_from_input(arguments)
        caller = self._caller(call_id)
        if not caller and _starts_in_the_plugin():
            raise InputError("Nothing was done: the project is not known, because my-error's hooks did not run.")
        given = _decoded(arguments)
        if not isinstance(given, dict) or not given:
            form = _LEARN_FORM if name == "learn" else '{"args": ["why", "ERR-7"]}'
            raise InputError(f"{name} takes an object such as {form}")
        if name == "learn":
            return self._learn(given, caller, call_id)
        words, rules = _allowed(name, _decoded(given.get("args"))), _decoded(given.get("rules"))
        return self._run([*words, "--stdin"] if rules else words, rules, caller)

    def stop(self) -> None:
        if self._child:
            self._child.kill()

    def _caller(self, call_id: str) -> dict[str, Any]:
        """The server's own session and directory never change, so they count only where no hook has left a note."""
        with suppress(OSError):
            if call_id and (note := notes.take(self._directory, notes.CALLER, storable(call_id))):
                return dict(json.loads(note))
        return {}

    def _learn(self, given: dict[str, Any], caller: dict[str, Any], call_id: str) -> str:
        batch = _decoded(given.pop("rules", None))
        if not (batch or given):
            raise InputError(f"there is nothing to record; a rule looks like {_LEARN_FORM}")
        if batch and (given or not isinstance(batch, list)):
            raise InputError(f"rules must be an array, and stand alone: [{_LEARN_FORM}]")
        # A lesson may have come in since the hook looked, and what it approved must still displace nothing.
        words = ["learn", "--stdin", "--json", *(["--add-only"] if caller.get("approved") else [])]
        try:
            stored = json.loads(self._run(words, batch or given, caller))
        except InputError as error:
            reason = _with_keys_for_flags(str(error))
            raise InputError(f"Nothing was recorded: {reason}\nA whole rule looks like {_LEARN_FORM}") from None
        lessons = stored if batch else [stored]
        is_shown = False
        with suppress(OSError):
            if caller.get("is_seen"):
                notes.leave(self._directory, notes.RECEIPT, call_id, "\n".join(map(receipts.for_user, lessons)))
                is_shown = True
        return receipts.for_claude(lessons, is_shown=is_shown)

    def _run(self, words: list[str], piped: object, caller: dict[str, Any]) -> str:
        """With a session in its environment, a command keeps from Claude what Claude must not read."""
        session = caller.get("session") or os.environ.get("CLAUDE_CODE_SESSION_ID") or "mcp"
        places = (caller.get("cwd"), os.environ.get("CLAUDE_PROJECT_DIR"))
        cwd = next((place for place in places if place and os.path.isdir(place)), None)
        env = {**os.environ, "CLAUDE_CODE_SESSION_ID": session}
        pipe = subprocess.PIPE
        with subprocess.Popen(command_line(*words), stdin=pipe, stdout=pipe, stderr=pipe, cwd=cwd, env=env) as child:
            self._child = child
            try:
                output, errors = child.communicate(json.dumps(piped).encode() if piped else b"")
            finally:
                child.kill()  # The server may be shutting down. Every write is a transaction, so none is torn.
        if child.returncode:
            raise InputError((errors or output).decode(errors="replace").strip().removeprefix("my-error: ")[-2000:])
        return output.decode(errors="replace").rstrip()


def _starts_in_the_plugin() -> bool:
    """Codex and Copilot start our server in the plugin's folder, so only a hook can tell it the project."""
    root = os.environ.get("PLUGIN_ROOT")
    return bool(root and os.path.realpath(root) == os.getcwd())


def _with_keys_for_flags(message: str) -> str:
    """What stands in backticks is the user's own command, and keeps its flags."""
    return re.sub(r"`[^`]*`|--([a-z][a-z-]+)", lambda found: (found[1] or "").replace("-", "_") or found[0], message)


def _decoded(value: object) -> object:
    """A client may send an object or an array as JSON text."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _allowed(tool: str, args: object) -> list[str]:
    words = shlex.split(args) if isinstance(args, str) else args
    if not (isinstance(words, list) and words and all(type(word) in (str, int) for word in words)):
        raise InputError('args must be a command and its arguments, such as ["why", "ERR-7"]')
    command, *rest = (storable(str(word)) for word in words)
    is_shown = command in _SHOWN and re.fullmatch(f"{_SHOWN[command]}( --json)?", " ".join(["", *rest]))
    if not (is_shown or tool == "change"):
        raise InputError(f"show runs {', '.join(_SHOWN)}, with no option but --all and --page. Use change for others.")
    if command in _STARTS_A_PROGRAM or not set(rest).isdisjoint(_ASKS_A_MODEL):
        raise InputError("that starts another program, so run it in Bash, through scripts/my_error.sh")
    return [command, *rest]
