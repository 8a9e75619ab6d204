"""Writes bin/my-error in the data directory: one path to the command line that outlasts plugin updates."""

from __future__ import annotations

import os

from myerror.health.problem import PLUGIN_ID, quoted

# It looks the install up when it runs, because an update moves the plugin before any hook can say so.
# The fallback is for a checkout or --plugin-dir, which Claude Code does not list.
_PROGRAM = f"""\
import json, os, runpy, sys

def listed(name, read):
    try:
        with open(os.path.join(config, "plugins", name), "rb") as file:
            return read(json.load(file))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []

def in_place(known):
    market = known["my-error-local"]
    return [market["installLocation"]] if market["source"]["source"] == "directory" else []

def installs(registry):
    found = [each for key, many in registry["plugins"].items() if key.startswith("my-error@") for each in many]
    return [each["installPath"] for each in sorted(found, key=lambda each: each.get("scope") != "user")]

last_root, config = sys.argv.pop(1), os.path.expanduser(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")
roots = listed("installed_plugins.json", installs)
for root in [*(roots and listed("known_marketplaces.json", in_place)), *roots, last_root]:
    script = os.path.join(root, "scripts", "my_error.py")
    if os.path.isfile(script):
        sys.path.insert(0, os.path.dirname(script))
        runpy.run_path(script, run_name="__main__")
        sys.exit()
sys.exit("my-error is not installed. Run: claude plugin install {PLUGIN_ID}")
"""
_SCRIPT = """\
#!/bin/sh
# Written by my-error, which replaces any change. Runs the installed version's command line.
{defaults}
program={program}
{{ IFS= read -r cached <"$MY_ERROR_DATA_DIR/python"; }} 2>/dev/null
for python in "$cached" python3 python py; do
    "$python" -I -S -c 'import sys, _sqlite3; sys.exit(sys.version_info < (3, 9))' </dev/null >/dev/null 2>&1 &&
        exec "$python" -I -S -c "$program" {root} "$@"
done
echo "my-error needs Python 3.9 or newer on PATH." >&2
exit 1
"""


def install(data_dir: str, plugin_root: str) -> str:
    """Return the launcher's path. An unwritable disk leaves it as it was; health reports that."""
    path = os.path.join(data_dir, "bin", "my-error")
    content = os.fsencode(_script(data_dir, plugin_root))
    try:
        with open(path, "rb") as file:
            if file.read() == content and os.access(path, os.X_OK):
                return path
    except OSError:
        pass
    draft = f"{path}.{os.getpid()}"
    try:
        for folder in (data_dir, os.path.dirname(path)):
            os.makedirs(folder, 0o700, exist_ok=True)
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o700), "wb") as file:
            file.write(content)
        os.replace(draft, path)
    except OSError:
        if os.path.exists(draft):
            os.unlink(draft)
    return path


def _script(data_dir: str, plugin_root: str) -> str:
    # A terminal may lack the variables that Claude Code had.
    places = {"MY_ERROR_DATA_DIR": data_dir, "CLAUDE_CONFIG_DIR": os.environ.get("CLAUDE_CONFIG_DIR", "")}
    defaults = [f'[ -n "${name}" ] || export {name}={quoted(value)}' for name, value in places.items() if value]
    return _SCRIPT.format(defaults="\n".join(defaults), program=quoted(_PROGRAM), root=quoted(plugin_root))
