"""The real client's terminal interface under tmux, cut off from the network like scripted_host.py."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from support.scripted_host import MAIN, Host, Turn, isolation_prefix, raise_loopback, serving


@dataclass
class Terminal:
    socket: Path
    env: dict[str, str]

    def tmux(self, *args: str) -> str:
        argv = ["tmux", "-u", "-f", os.devnull, "-S", str(self.socket), *args]
        return subprocess.run(argv, env=self.env, check=True, capture_output=True, encoding="utf-8").stdout

    def wait_for(self, text: str, seconds: float = 60) -> str:
        """The first line of the screen to hold `text`, without the padding that follows wide characters."""
        deadline = time.monotonic() + seconds
        while text not in (screen := self.tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                raise AssertionError(f"{text!r} never appeared on this screen:\n{screen}")
            time.sleep(0.2)
        return next(" ".join(line.split()) for line in screen.splitlines() if text in line)

    def wait_until_gone(self, text: str, seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while text in (screen := self.tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                raise AssertionError(f"{text!r} stayed on this screen:\n{screen}")
            time.sleep(0.2)

    def refuse(self, comment: str) -> None:
        """Answers No to the approval prompt on the screen, and says why."""
        self.tmux("send-keys", "Up")
        self.wait_for("❯ 3. No")
        self.tmux("send-keys", "Tab")
        self.wait_for("tell Claude what to do")
        self.say(comment)

    def say(self, text: str) -> None:
        self.tmux("send-keys", "-l", text)
        self.wait_for(text)
        self.tmux("send-keys", "Enter")


@contextlib.contextmanager
def terminal(host: Host, project: Path, script: Sequence[Turn] = ()) -> Iterator[Terminal]:
    env = {**host.environment(), "PYTHONPATH": str(Path(__file__).resolve().parents[1])}
    _skip_onboarding(host, project, env["ANTHROPIC_API_KEY"])
    job = json.dumps({"claude": str(host.claude.resolve()), "script": script, "isolated": bool(isolation_prefix())})
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        screen = Terminal(Path(folder, "tmux"), env)
        command = [*isolation_prefix(), sys.executable, "-m", "support.terminal", job]
        screen.tmux("new-session", "-d", "-x", "200", "-y", "40", "-c", str(project), *command)
        try:
            yield screen
        finally:
            screen.tmux("kill-server")


def _skip_onboarding(host: Host, project: Path, key: str) -> None:
    state = {
        "hasCompletedOnboarding": True,
        "theme": "dark",
        "customApiKeyResponses": {"approved": [key[-20:]], "rejected": []},
        "projects": {str(project): {"hasTrustDialogAccepted": True}},
    }
    host.config_dir.mkdir(exist_ok=True)
    (host.config_dir / ".claude.json").write_text(json.dumps(state))


def _run_in_pane(claude: str, script: Sequence[Turn], isolated: bool) -> None:
    if isolated:
        raise_loopback()
    with serving({MAIN: script}) as server:
        env = {**os.environ, "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.server_port}"}
        subprocess.run([claude, "--permission-mode", "default", "--allowedTools", "Bash"], env=env)


if __name__ == "__main__":
    _run_in_pane(**json.loads(sys.argv[1]))
