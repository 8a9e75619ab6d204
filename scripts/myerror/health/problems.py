"""Each thing that can be wrong, and the check that finds it, in the words that doctor and the status line share.

The checks only look. None of them creates or repairs anything.
"""

from __future__ import annotations

import os
import re
import shlex
import sqlite3

from myerror.health.client import PLUGIN_ID, registry_path, worked_after
from myerror.health.files import entries, modified, object_at, read_bytes, read_object, size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.health.beacon import Beacon
    from myerror.health.client import Install

NOT_INSTALLED = "NOT INSTALLED"
FILES_MISSING = "FILES MISSING"
DISABLED = "PLUGIN DISABLED"
HOOKS_INACTIVE = "HOOKS INACTIVE"
HOOK_FAULT = "HOOK FAULT"
DB_UNAVAILABLE = "DB UNAVAILABLE"
DB_RESTORED = "DB RESTORED"
DISK_UNWRITABLE = "DISK UNWRITABLE"
METRICS_STALE = "METRICS STALE"
BAD_SETTINGS = "BAD SETTINGS"

VITAL_FILES = ("scripts/my_error.py", "hooks/hooks.json", "hooks/launch.sh")
INLINE_ORIGIN = "my-error-inline"  # how the client names a plugin loaded with --plugin-dir

RECENT_SECONDS = 600
NEW_SESSION = "claude --continue"
UPDATE = f"claude plugin update {PLUGIN_ID}"
REINSTALL_ANY = "claude plugin uninstall {0}; claude plugin install {0}"
REINSTALL = REINSTALL_ANY.format(PLUGIN_ID)
NO_HOOK_YET = "no hook has run"

# Fault kind: code, cause, message, remedy. These hold until a hook gets through.
LAUNCHER_FAULTS = {
    "no_python": (
        HOOKS_INACTIVE,
        "no Python",
        "Hooks found no Python 3.9+ with SQLite 3.31+ on their PATH. Install one, and check it with this.",
        "python3 -c 'import sys, sqlite3; print(sys.version, sqlite3.sqlite_version)'",
    ),
    "script_missing": (HOOKS_INACTIVE, "script missing", "Hooks could not find their script.", REINSTALL),
    "crashed": (HOOKS_INACTIVE, "Python crashed", "The last hook crashed before it finished.", REINSTALL),
}
# These pass with the next clean hook, or with time.
PASSING_FAULTS = {
    "bad_input": (HOOK_FAULT, "unreadable event", "The last hook could not read its event.", UPDATE),
    "too_large": (HOOK_FAULT, "event too large", "The last event was too large, and was skipped.", "my-error doctor"),
    "disk": (DISK_UNWRITABLE, "write failed", "The last hook could not write to the data directory.", "df -h"),
    "corrupt": (
        DB_RESTORED,
        "was corrupt",
        "A corrupt database was set aside. Check what is left.",
        "my-error lessons",
    ),
    "newer_schema": (DB_UNAVAILABLE, "newer version", "A newer my-error wrote the database. Update this one.", UPDATE),
    "foreign_database": (
        DB_UNAVAILABLE,
        "not ours",
        "The last hook found another program's database in the place of ours.",
        "my-error doctor",
    ),
    "bad_settings": (BAD_SETTINGS, "", "The last hook ignored a setting that is not valid.", "my-error config"),
}

MODES = ("SHADOW", "ENFORCE")
LOCK_WAIT_SECONDS = 0.25
LEAST_FREE_BYTES = 64 * 1024
NEXT_HOOK = "claude"

# The same columns as in store/db.py.
_IS_FOREIGN = """SELECT EXISTS (SELECT 1 FROM sqlite_master)
    AND (SELECT count(*) FROM pragma_table_info('lessons') WHERE name IN ('guard_trigger', 'audience', 'served')) < 3
    AND (SELECT count(*) FROM pragma_table_info('ledger') WHERE name IN ('lesson_id', 'action', 'snapshot')) < 3
    AND NOT EXISTS (SELECT 1 FROM sqlite_master WHERE coalesce(name, '') NOT GLOB '[A-Za-z_]*')
    AND NOT EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'health_counts' AND sql LIKE '%cross_project_recalls%')"""
# The next hook leaves a store of my-error 0.5 where it is, and starts ours beside it.
_IS_OLD_STORE = "SELECT 1 FROM pragma_table_info('lessons') WHERE name = 'rule_text'"


class Problem:
    """One thing that is wrong.

    `cause` is a few words for the bar, `message` a sentence, and `remedy` the command that mends it.
    """

    __slots__ = ("cause", "code", "message", "remedy")

    def __init__(self, code: str, cause: str, message: str, remedy: str) -> None:
        self.code, self.cause, self.message, self.remedy = code, cause, message, remedy


def presence_problem(config_dir: str, cwd: str, install: Install | None, beacon: Beacon | None) -> Problem | None:
    inline = beacon is not None and beacon.origin == INLINE_ORIGIN
    if install is None and not inline and (beacon is None or _uninstalled_since(config_dir, beacon)):
        cause = "uninstalled" if beacon else ""
        message = f"The plugin is {cause or 'not installed'}. Lessons are kept."
        markets = read_object(os.path.join(config_dir, "plugins", "known_marketplaces.json")) or {}
        if PLUGIN_ID.partition("@")[2] not in markets:
            message += ' First run `claude plugin marketplace add "$PWD"` in a clone of it.'
        return Problem(NOT_INSTALLED, cause, message, f"claude plugin install {PLUGIN_ID}")
    if inline:
        install = None
    root = install.root if install else beacon.root if beacon else ""
    if root and is_broken(root):
        remedy = REINSTALL_ANY.format(shlex.quote(install.plugin_id)) if install else REINSTALL
        return Problem(FILES_MISSING, "plugin deleted", f"The plugin's files are missing from {root}.", remedy)
    return _switched_off(config_dir, cwd, install)


def is_broken(root: str) -> bool:
    return not all(size(os.path.join(root, name)) for name in VITAL_FILES)


def _uninstalled_since(config_dir: str, beacon: Beacon) -> bool:
    """Returns whether the plugin was removed after this hook ran.

    Hooks of a plain checkout run without being listed, so an unlisted plugin is not always a gone one.
    """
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
            remedy = f"claude plugin enable {shlex.quote(install.plugin_id)} --scope {scope}"
            problem = Problem(DISABLED, "", f"The plugin is disabled in {path}.", remedy)
            disabled = None if plugins[install.plugin_id] else problem
        if "disableAllHooks" in settings:
            message = f"disableAllHooks is set in {path}. Remove it."
            problem = Problem(HOOKS_INACTIVE, "disableAllHooks", message, f"${{EDITOR:-vi}} {shlex.quote(path)}")
            no_hooks = problem if settings["disableAllHooks"] else None
    return disabled or no_hooks


def silence_problem(beacon: Beacon | None, transcript: str) -> Problem | None:
    if beacon is None:
        message = "No hook has run in this session. Plugins load when a session starts, so start one."
        return Problem(HOOKS_INACTIVE, NO_HOOK_YET, message, NEW_SESSION)
    if beacon.root and is_broken(beacon.root):
        message = f"This session's hooks ran from {beacon.root}, which is gone. Restart it."
        return Problem(HOOKS_INACTIVE, "script missing", message, NEW_SESSION)
    if beacon.fault in LAUNCHER_FAULTS:
        return Problem(*LAUNCHER_FAULTS[beacon.fault])
    if worked_after(transcript, beacon.time):
        return Problem(HOOKS_INACTIVE, "stopped", "The session went on, but its hooks stopped firing.", NEW_SESSION)
    return None


def fault_problem(beacon: Beacon | None, faults: dict[str, tuple[int, float]], now: float) -> Problem | None:
    if beacon and beacon.fault in PASSING_FAULTS and now - beacon.time < RECENT_SECONDS:
        return Problem(*PASSING_FAULTS[beacon.fault])
    # A bug in one event's handler must not be hidden by the next event's clean beacon.
    for kind, (_, latest) in faults.items():
        if kind.startswith("internal") and now - latest < RECENT_SECONDS:
            return Problem(HOOK_FAULT, kind, f"A hook hit a bug in my-error ({kind}).", UPDATE)
    return None


def _database_in(data_dir: str) -> str:
    """The same names as in store/db.py."""
    is_taken = os.path.exists(os.path.join(data_dir, "beside-0.5"))
    return os.path.join(data_dir, "lessons.db" if is_taken else "my-error.db")


def read_counts(data_dir: str, columns: tuple[str, ...], known_schema: int) -> dict[str, int] | Problem:
    path = _database_in(data_dir)
    if not os.path.lexists(path):
        if any(name.endswith(".db") for name in entries(os.path.join(data_dir, "backups"))):
            message = "The database is missing. The next hook restores the latest backup."
            return Problem(DB_UNAVAILABLE, "missing", message, "my-error doctor --repair")
        return dict.fromkeys(columns, 0)
    uri = "file:" + path.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    # A reader cannot roll back the journal of a hook that was killed, but a writer would merge another program's log.
    has_log = os.path.exists(f"{path}-wal")
    uri += "?mode=ro&immutable=1" if has_log else "?mode=rw"
    try:
        db = sqlite3.connect(uri, timeout=LOCK_WAIT_SECONDS, uri=True)
        try:
            if _is_foreign(db):
                return dict.fromkeys(columns, 0) if db.execute(_IS_OLD_STORE).fetchone() else foreign_problem(path)
            if has_log and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                return dict.fromkeys(columns, 0)  # All its tables are in the log. A hook finds out whose they are.
            if db.execute("PRAGMA user_version").fetchone()[0] > known_schema:
                return Problem(*PASSING_FAULTS["newer_schema"])
            return dict(zip(columns, db.execute(f"SELECT {', '.join(columns)} FROM health_counts").fetchone()))
        finally:
            db.close()
    except sqlite3.Error as error:
        return _database_problem(path, str(error))


def _is_foreign(db: sqlite3.Connection) -> bool:
    try:
        return bool(db.execute(_IS_FOREIGN).fetchone()[0])
    except sqlite3.DatabaseError as error:
        if "malformed" not in str(error):
            raise
        db.execute("PRAGMA writable_schema = ON")  # With this, SQLite reads a file that has been cut short.
        if db.execute(_IS_FOREIGN).fetchone()[0]:
            return True
        raise


def foreign_problem(path: str) -> Problem:
    message = (
        f"{path} is another program's database, so it is left untouched and nothing is learned or guarded. "
        "Move it elsewhere, or set MY_ERROR_DATA_DIR to another directory."
    )
    aside = shlex.quote(os.path.join(os.path.dirname(path), "other"))
    return Problem(DB_UNAVAILABLE, "not ours", message, f"mkdir {aside} && mv {shlex.quote(path)}* {aside}")


def _database_problem(path: str, error: str) -> Problem:
    if "locked" in error:
        message = "Another process holds the database's lock. Events wait until it ends."
        return Problem(METRICS_STALE, "database locked", message, f"fuser -v {shlex.quote(path)}")
    if "unable to open" in error or "disk I/O" in error or "readonly" in error:
        message = f"{path} cannot be opened: {error}."
        return Problem(DB_UNAVAILABLE, "unreadable", message, f"chmod -R u+rwX {shlex.quote(os.path.dirname(path))}")
    message = f"The database is corrupt ({error}). The next hook sets it aside and restores the latest backup."
    return Problem(DB_UNAVAILABLE, "corrupt", message, "my-error doctor --repair")


def disk_problem(data_dir: str) -> Problem | None:
    nearest = data_dir
    while not os.path.exists(nearest) and nearest != os.path.dirname(nearest):
        nearest = os.path.dirname(nearest)
    database = _database_in(data_dir)
    needed = (nearest, database) if os.path.exists(database) else (nearest,)
    if not os.path.isdir(nearest) or not all(os.access(path, os.W_OK) for path in needed):
        message = f"{data_dir} cannot be written, so nothing new is learned."
        return Problem(DISK_UNWRITABLE, "read-only", message, f"chmod -R u+rwX {shlex.quote(data_dir)}")
    disk = os.statvfs(nearest) if hasattr(os, "statvfs") else None
    if disk and disk.f_blocks and disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES:
        message = "The disk is full, so nothing new is learned. Free some space."
        return Problem(DISK_UNWRITABLE, "full", message, f"df -h {shlex.quote(nearest)}")
    return None


def spool_problem(data_dir: str) -> Problem | None:
    waiting = sum(not path.endswith(".tmp") for path in entries(os.path.join(data_dir, "spool")))
    if not waiting:
        return None
    message = f"{waiting} event(s) found the database locked. They are counted once a later hook stores them."
    return Problem(METRICS_STALE, f"{waiting} waiting", message, NEXT_HOOK)


def read_mode(data_dir: str) -> tuple[str, Problem | None]:
    """Returns the mode that hooks use.

    As in store/settings_file.py, it still counts when the rest of the file is broken.
    """
    path = os.path.join(data_dir, "settings.json")
    settings, text = read_object(path), read_bytes(path).decode(errors="replace").replace("\0", "")
    if settings is None:
        typed = re.search(r"""\bmode["']?\s*[:=]\s*["']?(\w+)""", text)
        stored = typed[1].upper() if typed else MODES[0]
    else:
        stored = str(settings.get("mode") or MODES[0]).strip().upper()
    chosen = (os.environ.get("MY_ERROR_MODE", "").strip().upper(), stored, MODES[0])
    mode = next(each for each in chosen if each in MODES)
    if stored not in MODES or (settings is None and os.path.exists(path)):
        message = f"{path} is not valid. What can be read of it still applies."
        return mode, Problem(BAD_SETTINGS, "", message, f"${{EDITOR:-vi}} {shlex.quote(path)}")
    return mode, None
