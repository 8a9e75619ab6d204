"""Writes bin/my-error in the data directory: one path to the command line that outlasts plugin updates."""

from __future__ import annotations

import os
import shlex

from myerror.health.client import PLUGIN_ID
from myerror.health.paths import config_dir

# It looks the install up when it runs, because an update moves the plugin before any hook can say so.
# The fallback is for a checkout or --plugin-dir, which Claude Code does not list.
# It chooses the store when it runs too, because it may serve several profiles, or one profile under two homes.
_PROGRAM = f"""\
import json, os, runpy, sys
from os.path import dirname, isdir, isfile, join, realpath

def absolute(path):
    return os.path.abspath(os.path.expanduser(path))

def loaded(path, read):
    try:
        with open(path, "rb") as file:
            return read(json.load(file))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []

def is_store(folder):
    return isfile(join(folder, "my-error.db")) or isdir(join(folder, "beacons"))

def store_set_in(settings):
    return loaded(settings, lambda found: [absolute(path) for path in [found["env"]["MY_ERROR_DATA_DIR"]] if path])

def store_of(profile):
    # A repository's settings may choose among stores, but never where one is made.
    names = ("settings.local.json", "settings.json")
    files = [join(folder, ".claude", name) for folder in folders_here() for name in names]
    named = [store for settings in files for store in store_set_in(settings) if is_store(store)]
    return [*named, *store_set_in(join(profile, "settings.json")), None][0]

def folders_here():
    try:
        folder = os.getcwd()
    except OSError:
        return
    while folder not in (dirname(folder), realpath(absolute("~"))):
        yield folder
        if os.path.exists(join(folder, ".git")):
            return
        folder = dirname(folder)

def own_places():
    # Where it lies counts before where it was written, which another home knows by another path.
    lies_in = dirname(dirname(realpath(launcher)))
    store = lies_in if is_store(lies_in) else absolute(last_store)
    if last_profile:
        return store, absolute(last_profile)
    usual = [dirname(absolute(last_store)), absolute("~/.claude"), dirname(dirname(dirname(absolute(launcher))))]
    return store, next((each for each in usual if realpath(join(each, "my-error")) == realpath(store)), dirname(store))

def places():
    store, profile = own_places()
    wanted = os.environ.get("CLAUDE_CONFIG_DIR")
    clients = absolute(wanted or "~/.claude")
    if realpath(clients) == realpath(profile):
        return store_of(clients) or store, clients
    clients_store = store_of(clients) or join(clients, "my-error")
    folder = realpath(dirname(launcher))
    by_own_path = folder == realpath(join(store, "bin")) and folder not in map(realpath, os.get_exec_path())
    # A terminal may lack the variable that Claude Code had.
    if wanted or os.environ.get("CLAUDECODE") or not isdir(store) or (is_store(clients_store) and not by_own_path):
        return clients_store, clients
    return store_of(profile) or store, profile

def listed(name, read):
    return loaded(join(config, "plugins", name), read)

def here_too(root):
    _, marker, rest = str(root).rpartition("/plugins/cache/")
    return [config + marker + rest, root] if marker else [root]

def in_place(known):
    market = known["my-error-local"]
    return [market["installLocation"]] if market["source"]["source"] == "directory" else []

def installs(registry):
    found = [each for key, many in registry["plugins"].items() if key.startswith("my-error@") for each in many]
    return [each["installPath"] for each in sorted(found, key=lambda each: each.get("scope") != "user")]

launcher, last_root, last_store, last_profile = (sys.argv.pop(1) for _ in range(4))
store, config = places()
os.environ["MY_ERROR_DATA_DIR"] = os.environ.get("MY_ERROR_DATA_DIR") or store
if config != absolute("~/.claude"):
    os.environ["CLAUDE_CONFIG_DIR"] = config
roots = listed("installed_plugins.json", installs)
roots = [*(roots and listed("known_marketplaces.json", in_place)), *roots, absolute(last_root)]
for root in [place for root in roots for place in here_too(root)]:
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
program={program}
{{ IFS= read -r cached <"${{0%/*}}/../python" || IFS= read -r cached <{cache}; }} 2>/dev/null
for python in "$cached" python3 python py; do
    "$python" -I -S -c 'import sys, sqlite3; sys.exit(sys.version_info < (3, 9))' </dev/null >/dev/null 2>&1 &&
        exec "$python" -I -S -c "$program" "$0" {places} "$@"
done
echo "my-error needs Python 3.9 or newer on PATH." >&2
exit 1
"""


def install(data_dir: str, plugin_root: str) -> str:
    """Writes the launcher and returns its path. An unwritable disk leaves it as it was, and health reports that."""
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
    """Returns the launcher's text. The profile is left empty when the store lies in it."""
    profile = "" if data_dir == os.path.join(config_dir(), "my-error") else config_dir()
    home = os.path.join(os.path.expanduser("~"), "")
    paths = [f"~/{path[len(home) :]}" if path.startswith(home) else path for path in (plugin_root, data_dir, profile)]
    cache = shlex.quote(os.path.join(data_dir, "python"))
    return _SCRIPT.format(program=shlex.quote(_PROGRAM), cache=cache, places=" ".join(map(shlex.quote, paths)))
