"""Where Claude Code has installed the plugin."""

from __future__ import annotations

import os

from myerror.health.files import object_at, read_object, text_at


class Install:
    __slots__ = ("plugin_id", "root", "version")

    def __init__(self, plugin_id: str, root: str, version: str) -> None:
        self.plugin_id, self.root, self.version = plugin_id, root, version


def registry_path(config_dir: str) -> str:
    return os.path.join(config_dir, "plugins", "installed_plugins.json")


def installed(config_dir: str, cwd: str = "") -> Install | None:
    """The install that applies in `cwd`: the project's own, else the user's, else any."""
    found = [
        (plugin_id, entry)
        for plugin_id, entries in object_at(read_object(registry_path(config_dir)), "plugins").items()
        if plugin_id.partition("@")[0] == "my-error"
        for entry in (entries if isinstance(entries, list) else [entries])
    ]
    if not found:
        return None
    plugin_id, entry = max(found, key=lambda each: _closeness(text_at(each[1], "projectPath"), cwd))
    root = _in_place(config_dir, plugin_id) or _as_seen_here(config_dir, text_at(entry, "installPath"))
    return Install(plugin_id, root, text_at(entry, "version"))


def _as_seen_here(config_dir: str, root: str) -> str:
    """The registry may have been written under another home, as when a container mounts this directory."""
    _, marker, rest = root.rpartition("/plugins/cache/")
    return config_dir + marker + rest if marker and not os.path.isdir(root) else root


def _closeness(project: str, cwd: str) -> int:
    if not project:
        return 0
    return len(project) if os.path.join(cwd, "").startswith(os.path.join(project, "")) else -1


def _in_place(config_dir: str, plugin_id: str) -> str:
    """Our own marketplace, added as a directory, runs from there, whatever `installPath` says."""
    known = read_object(os.path.join(config_dir, "plugins", "known_marketplaces.json"))
    name = plugin_id.partition("@")[2]
    in_place = name == "my-error-local" and text_at(known, name, "source", "source") == "directory"
    return text_at(known, name, "installLocation") if in_place else ""
