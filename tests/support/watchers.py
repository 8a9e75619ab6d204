"""The status line and the watchdog, installed by their installer and run by the commands that it prints."""

from __future__ import annotations

import json
from pathlib import Path

from support.driver import Json, Plugin, Reply, run


class Watchers:
    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin
        self.printed = run([str(plugin.root / "watchdog" / "install-watchdog.sh")], b"", plugin.home, plugin.env).stdout
        self.settings: Json = json.JSONDecoder().raw_decode(self.printed, self.printed.index("{\n"))[0]

    def bar(self, session: str, transcript: Path, project: Path) -> Reply:
        given = {"session_id": session, "transcript_path": str(transcript), "workspace": {"project_dir": str(project)}}
        return self._run(self.settings["statusLine"]["command"], given, project)

    def watchdog(self, session: str, transcript: Path, project: Path) -> Reply:
        given = {"session_id": session, "transcript_path": str(transcript), "cwd": str(project), "prompt": "go on"}
        return self._run(self.settings["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"], given, project)

    def _run(self, command: str, given: Json, project: Path) -> Reply:
        return run(["/bin/sh", "-c", command], json.dumps(given).encode(), project, self.plugin.env)


def change_settings(config_dir: Path, **changes: object) -> None:
    """Edit the user's settings.json, as the user would."""
    path = config_dir / "settings.json"
    config_dir.mkdir(exist_ok=True)
    path.write_text(json.dumps({**(json.loads(path.read_text()) if path.exists() else {}), **changes}))
