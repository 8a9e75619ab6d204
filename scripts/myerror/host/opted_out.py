"""The directories that no reader of history may take: excluded ones, and those in which the plugin is off."""

from __future__ import annotations

import os
import re

from myerror.app.workplace import repository_of
from myerror.core.settings import Settings
from myerror.health.files import object_at, parse_object, read_bytes
from myerror.health.paths import config_dir

_SETTINGS_FILES = ("settings.json", "settings.local.json")  # The later one overrides the earlier.
_SWITCHED_OFF = r'"(my-error[^"]*)"\s*:\s*false'


class OptedOut:
    """`directory in OptedOut(settings)` also holds for a subdirectory or a worktree, and for one that is gone."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._known: dict[str, bool] = {}
        self._switched_off: dict[str, bool] = {}
        self._spellings: dict[str, set[str]] = {}
        self._users_own = {os.path.realpath(path) for path in (config_dir(), os.path.expanduser("~/.claude"))}

    def __contains__(self, path: object) -> bool:
        directory = str(path)
        if directory not in self._known:
            self._known[directory] = os.path.isabs(directory) and any(
                self._settings.excludes(each) or self._is_switched_off(each) for each in self._spelled(directory)
            )
        return self._known[directory]

    def _spelled(self, path: str) -> set[str]:
        """Its real path, and its place in the main worktree. A file, or what is gone, goes by its folder."""
        names: list[str] = []
        while path not in self._spellings:
            folder, name = os.path.split(path)
            if name in ("", ".", "..") or _is_directory_or_link(path):
                self._spellings[path] = _with_main_worktree(path)
            else:
                path, names = folder, [name, *names]
        for name in names:
            known, path = self._spellings[path], os.path.join(path, name)
            self._spellings[path] = {os.path.join(each, name) for each in known}
        return self._spellings[path]

    def _is_switched_off(self, directory: str) -> bool:
        """The nearest settings that name the plugin decide, and the user's own come last."""
        unknown = []
        while directory not in self._switched_off:
            unknown.append(directory)
            folder, parent = os.path.join(directory, ".claude"), os.path.dirname(directory)
            switches = _switches_in(folder) if folder not in self._users_own and os.path.isdir(folder) else {}
            if switches or parent == directory:
                switches = switches or _switches_in(config_dir(), _SETTINGS_FILES[:1])
                self._switched_off[directory] = bool(switches) and not any(switches.values())
            else:
                directory = parent
        self._switched_off.update(dict.fromkeys(unknown, self._switched_off[directory]))
        return self._switched_off[directory]


def _is_directory_or_link(path: str) -> bool:
    return os.path.lexists(path) and (os.path.isdir(path) or os.path.islink(path))


def _with_main_worktree(directory: str) -> set[str]:
    real = os.path.realpath(directory)
    project, top = repository_of(real) or (real, real)
    return {real, os.path.normpath(os.path.join(project, os.path.relpath(real, top)))}


def _switches_in(folder: str, files: tuple[str, ...] = _SETTINGS_FILES) -> dict[str, object]:
    """Whether the plugin is enabled, by the name under which each marketplace offers it."""
    switches: dict[str, object] = {}
    for file in files:
        content = read_bytes(os.path.join(folder, file))
        settings = parse_object(content)
        if settings is None:  # A stray comma or a comment must not let in the history of a project that opted out.
            switches |= dict.fromkeys(re.findall(_SWITCHED_OFF, content.decode(errors="replace")), False)
        switches |= object_at(settings, "enabledPlugins")
    return {name: enabled for name, enabled in switches.items() if name.partition("@")[0] == "my-error"}
