"""What the transcripts so far show of the machine and the disk, for a scan, which may not look at today's."""

from __future__ import annotations

import re
from functools import lru_cache

from myerror.core.facts.operands import paths_read_by
from myerror.core.facts.table import MACOS, WINDOWS, ZSH
from myerror.core.model import EDIT, OK, READ, SHELL, Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import names
from myerror.core.shell.places import from_root, is_absolute, is_within, joined, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MOST_PATHS = 100_000
_MOST_READ = 1500
_ZSH_SIGNS = re.compile(r"^(?:\(eval\)|zsh):(?:\w+:)?\d+: |/snapshot-zsh-", re.MULTILINE)
_BASH_SIGNS = re.compile(r"/bash: (?:eval: |-c: )?line \d+: |/snapshot-bash-")
_MACOS_SIGNS = ("/opt/homebrew/", "/private/tmp/", "/private/var/", ": illegal option -- ", "/Library/")
_ELSEWHERE = ("ssh ", "docker ", "kubectl ", "gh run ")  # Their output may come from another machine.
_IN_ANY_PACKAGE = names("src lib test tests docs scripts dist build bin app public node_modules .venv config internal")
_FAIL_IF_ABSENT = names("cd ls cat head tail wc grep rg find sed pytest")


class Past:
    """One project's paths, and the machines on which it was worked on, told apart by their home directories."""

    def __init__(self, machines: dict[str, dict[str, bool]]) -> None:
        self.machines = machines
        self._seen: dict[str, float] = {}

    def has_trait(self, call: Call, trait: str) -> bool | None:
        known = self._machine(call)
        # zsh is what macOS comes with.
        return known.get(trait, known.get(MACOS) or None if trait == ZSH else None)

    def seen_at(self, path: str) -> float:
        """When a place was last seen to exist, or 0."""
        return self._seen.get(path, 0.0)

    def lacks(self, call: Call, here: str, path: str) -> bool:
        exists = here == "." or here in self._seen or here == from_root(call, call.cwd)
        return exists and joined(here, path.partition("/")[0]) not in self._seen

    def has_from_top(self, call: Call, here: str, path: str, *, is_entered: bool) -> bool:
        """What was never seen here may be here all the same, so a name that any directory may have shows nothing."""
        parts = path.split("/")
        if is_within(path, here) or is_within(here, path) or (parts[1:] and "/".join(parts[:2]) in self._seen):
            return True
        return (is_entered or bool(parts[1:])) and parts[0] in self._seen and parts[0] not in _IN_ANY_PACKAGE

    def take(self, call: Call, worked: Sequence[Command], at: float) -> None:
        """Learn from a finished call. `worked` are its commands that succeeded."""
        if call.cwd != call.root:
            self.see(from_root(call, call.cwd.replace("\\", "/")), at)
        if call.kind != SHELL:
            if call.ending == OK and call.kind in (EDIT, READ):
                self.see(from_root(call, call.command.replace("\\", "/")), at)
            return
        if call.output:
            self._read_signs(call)
        for command in filter(_shows_paths, worked):
            # `cd web` in web/ more likely failed unheard, or was recorded late, than found a web/web.
            if call.cwd.endswith(f"/{command.words[-1] if command.program == 'cd' else command.directory}"):
                continue
            for path in paths_read_by(command):
                self.see(place(call, command, path) or "", at)

    def see(self, path: str, at: float) -> None:
        if len(self._seen) > _MOST_PATHS:
            self._seen.clear()
        is_new = path not in self._seen
        self._seen[path] = at
        while is_new and not is_absolute(path) and (path := path.rpartition("/")[0]):
            is_new = path not in self._seen
            self._seen[path] = at

    def _machine(self, call: Call) -> dict[str, bool]:
        home = _home_above(call.cwd)
        if home not in self.machines:
            known = self.machines[home] = {}
            if home[1:2] == ":" or home.startswith("/c/"):
                known.update({WINDOWS: True, MACOS: False, ZSH: False})
            elif home.startswith("/Users/"):
                known.update({WINDOWS: False, MACOS: True})
        return self.machines[home]

    def _read_signs(self, call: Call) -> None:
        text = call.output[:_MOST_READ]
        shown = {}
        if ("(eval):" in text or "zsh" in text) and _ZSH_SIGNS.search(text):
            shown[ZSH] = True
        elif "bash" in text and _BASH_SIGNS.search(text):
            shown[ZSH] = False
        if MACOS not in self._machine(call) and any(sign in text or sign in call.command for sign in _MACOS_SIGNS):
            shown[MACOS] = True
        if shown and not any(carrier in call.command for carrier in _ELSEWHERE):
            self._machine(call).update(shown)


@lru_cache(maxsize=64)
def _home_above(directory: str) -> str:
    return "/".join(directory.replace("\\", "/").split("/", 3)[:3])


def _shows_paths(command: Command) -> bool:
    """Whether its success shows that its paths exist."""
    is_strict = command.program in _FAIL_IF_ABSENT or command.words[:2] == ["git", "add"]
    return is_strict and command.joint != "|" and not command.silenced
