"""Is the plugin there, whole and switched on?"""

from __future__ import annotations

import os

from myerror.health.files import modified, object_at, read_object, size
from myerror.health.problem import (
    DISABLED,
    FILES_MISSING,
    HOOKS_INACTIVE,
    NOT_INSTALLED,
    PLUGIN_ID,
    Problem,
    quoted,
    reinstall,
)
from myerror.health.registry import registry_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.health.registry import Install
    from myerror.health.signals import Beacon

VITAL_FILES = ("scripts/my_error.py", "hooks/hooks.json", "hooks/launch.sh")
INLINE_ORIGIN = "my-error-inline"  # how the client names a plugin loaded with --plugin-dir


def presence_problem(config_dir: str, cwd: str, install: Install | None, beacon: Beacon | None) -> Problem | None:
    inline = beacon is not None and beacon.origin == INLINE_ORIGIN
    if install is None and not inline and (beacon is None or _uninstalled_since(config_dir, beacon)):
        cause = "uninstalled" if beacon else ""
        message = f"The plugin is {cause or 'not installed'}. Lessons are kept."
        return Problem(NOT_INSTALLED, cause, message, f"claude plugin install {PLUGIN_ID}")
    if inline:
        install = None
    root = install.root if install else beacon.root if beacon else ""
    if root and is_broken(root):
        remedy = reinstall(install.plugin_id if install else PLUGIN_ID)
        return Problem(FILES_MISSING, "plugin deleted", f"The plugin's files are missing from {root}.", remedy)
    return _switched_off(config_dir, cwd, install)


def is_broken(root: str) -> bool:
    return not all(size(os.path.join(root, name)) for name in VITAL_FILES)


def _uninstalled_since(config_dir: str, beacon: Beacon) -> bool:
    """Hooks of a plain checkout run without being listed, so an unlisted plugin is not always a gone one."""
    changed = modified(registry_path(config_dir))
    return changed > 0 and (bool(beacon.origin) or changed > beacon.time)


def _switched_off(config_dir: str, cwd: str, install: Install | None) -> Problem | None:
    files = [("user", os.path.join(config_dir, "settings.json"))]
    if cwd and os.path.join(cwd, ".claude") != config_dir:
        files.append(("project", os.path.join(cwd, ".claude", "settings.json")))
        files.append(("local", os.path.join(cwd, ".claude", "settings.local.json")))
    disabled = no_hooks = None
    for scope, path in files:  # later files win
        settings = read_object(path) or {}
        plugins = object_at(settings, "enabledPlugins")
        if install and install.plugin_id in plugins:
            remedy = f"claude plugin enable {quoted(install.plugin_id)} --scope {scope}"
            problem = Problem(DISABLED, "", f"The plugin is disabled in {path}.", remedy)
            disabled = None if plugins[install.plugin_id] else problem
        if "disableAllHooks" in settings:
            message = f"disableAllHooks is set in {path}. Remove it."
            problem = Problem(HOOKS_INACTIVE, "disableAllHooks", message, f"${{EDITOR:-vi}} {quoted(path)}")
            no_hooks = problem if settings["disableAllHooks"] else None
    return disabled or no_hooks
