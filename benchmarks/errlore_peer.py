"""errlore's hooks, installed from PyPI into a throw-away environment and set up by its own installer."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from support.driver import Json, Reply, bash_call, run

ERRLORE = "errlore==0.5.0"


def errlore_cases(home: Path, lessons: list[Json], command: str) -> dict[str, Callable[[], object]]:
    programs, store = home / "venv" / "bin", home / "store"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", "--disable-pip-version-check", ERRLORE], check=True)
    env = {"HOME": str(home), "LANG": "C.UTF-8"}
    init = [str(programs / "errlore"), "init", "claude-code", "--data-dir", str(store)]
    subprocess.run(init, env=env, cwd=home, check=True, capture_output=True)
    _fill(store, lessons)
    hooks = json.loads((home / ".claude" / "settings.json").read_text())["hooks"]

    def send(event: str, **fields: object) -> Reply:
        payload = json.dumps({"hook_event_name": event, **fields}).encode()
        return run(["/bin/sh", "-c", hooks[event][0]["hooks"][0]["command"]], payload, home, env)

    if not send("SessionStart").stdout:
        raise RuntimeError("errlore recalls nothing, so its timings would mean nothing")
    return {
        "after a success": lambda: send("PostToolUse", **bash_call(command), tool_response={"stdout": "built"}),
        "after a failure": lambda: send("PostToolUseFailure", **bash_call("cat notes.md"), error="Exit code 1"),
        "session start": lambda: send("SessionStart"),
    }


def _fill(store: Path, lessons: list[Json]) -> None:
    store.mkdir(exist_ok=True)
    with open(store / "lessons.jsonl", "w") as file:
        for number, lesson in enumerate(lessons):
            record = {"id": f"{number:012x}", "pattern": lesson["cause"], "solution": lesson["rule"]}
            print(json.dumps({**record, "task_type": "bash", "confidence": 0.9}), file=file)
