"""Can the data directory be read and written? Looks, and never creates or repairs anything."""

from __future__ import annotations

import os
import re

from myerror.health.files import entries, read_bytes, read_object
from myerror.health.liveness import PASSING_FAULTS
from myerror.health.problem import BAD_SETTINGS, DB_UNAVAILABLE, DISK_UNWRITABLE, METRICS_STALE, Problem, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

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


def read_counts(data_dir: str, columns: tuple[str, ...], known_schema: int) -> dict[str, int] | Problem:
    path = os.path.join(data_dir, "my-error.db")
    if not os.path.lexists(path):
        if any(name.endswith(".db") for name in entries(os.path.join(data_dir, "backups"))):
            message = "The database is missing. The next hook restores the latest backup."
            return Problem(DB_UNAVAILABLE, "missing", message, "my-error doctor --repair")
        return dict.fromkeys(columns, 0)
    import _sqlite3  # half the cost of sqlite3

    uri = "file:" + path.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    # A reader cannot roll back the journal of a hook that was killed, but a writer would merge another program's log.
    uri += "?mode=ro" if os.path.exists(f"{path}-wal") else "?mode=rw"
    try:
        db = _sqlite3.connect(uri, timeout=LOCK_WAIT_SECONDS, uri=True)
        try:
            if _is_foreign(db):
                return foreign_problem(path)
            if db.execute("PRAGMA user_version").fetchone()[0] > known_schema:
                return Problem(*PASSING_FAULTS["newer_schema"])
            return dict(zip(columns, db.execute(f"SELECT {', '.join(columns)} FROM health_counts").fetchone()))
        finally:
            db.close()
    except _sqlite3.Error as error:
        return _database_problem(path, str(error))


def _is_foreign(db: Connection) -> bool:
    import _sqlite3

    try:
        return bool(db.execute(_IS_FOREIGN).fetchone()[0])
    except _sqlite3.DatabaseError as error:
        if "malformed" not in str(error):
            raise
        db.execute("PRAGMA writable_schema = ON")  # With this, SQLite reads a file that has been cut short.
        if db.execute(_IS_FOREIGN).fetchone()[0]:
            return True
        raise


def foreign_problem(path: str) -> Problem:
    message = (
        f"{path} is another program's database (perhaps my-error 0.5's), so it is left untouched and nothing is "
        "learned or guarded. Move it elsewhere, or set MY_ERROR_DATA_DIR to another directory."
    )
    aside = quoted(os.path.join(os.path.dirname(path), "other"))
    return Problem(DB_UNAVAILABLE, "not ours", message, f"mkdir {aside} && mv {quoted(path)}* {aside}")


def _database_problem(path: str, error: str) -> Problem:
    if "locked" in error:
        message = "Another process holds the database's lock. Events wait until it ends."
        return Problem(METRICS_STALE, "database locked", message, f"fuser -v {quoted(path)}")
    if "unable to open" in error or "disk I/O" in error or "readonly" in error:
        message = f"{path} cannot be opened: {error}."
        return Problem(DB_UNAVAILABLE, "unreadable", message, f"chmod -R u+rwX {quoted(os.path.dirname(path))}")
    message = f"The database is corrupt ({error}). The next hook sets it aside and restores the latest backup."
    return Problem(DB_UNAVAILABLE, "corrupt", message, "my-error doctor --repair")


def disk_problem(data_dir: str) -> Problem | None:
    nearest = data_dir
    while not os.path.exists(nearest) and nearest != os.path.dirname(nearest):
        nearest = os.path.dirname(nearest)
    database = os.path.join(data_dir, "my-error.db")
    needed = (nearest, database) if os.path.exists(database) else (nearest,)
    if not os.path.isdir(nearest) or not all(os.access(path, os.W_OK) for path in needed):
        message = f"{data_dir} cannot be written, so nothing new is learned."
        return Problem(DISK_UNWRITABLE, "read-only", message, f"chmod -R u+rwX {quoted(data_dir)}")
    disk = os.statvfs(nearest) if hasattr(os, "statvfs") else None
    if disk and disk.f_blocks and disk.f_bavail * disk.f_frsize < LEAST_FREE_BYTES:
        message = "The disk is full, so nothing new is learned. Free some space."
        return Problem(DISK_UNWRITABLE, "full", message, f"df -h {quoted(nearest)}")
    return None


def spool_problem(data_dir: str) -> Problem | None:
    waiting = sum(not path.endswith(".tmp") for path in entries(os.path.join(data_dir, "spool")))
    if not waiting:
        return None
    message = f"{waiting} event(s) found the database locked. They are counted once a later hook stores them."
    return Problem(METRICS_STALE, f"{waiting} waiting", message, NEXT_HOOK)


def read_mode(data_dir: str) -> tuple[str, Problem | None]:
    """The mode that hooks use. As in store/settings_file.py, it still counts when the rest of the file is broken."""
    path = os.path.join(data_dir, "settings.json")
    settings, text = read_object(path), read_bytes(path).decode(errors="replace").replace("\0", "")
    if settings is None:
        typed = re.search(r"""\bmode["']?\s*[:=]\s*["']?(\w+)""", text)
        stored = typed[1].upper() if typed else MODES[0]
    else:
        stored = str(settings.get("mode") or MODES[0]).strip().upper()
    chosen = (os.environ.get("MY_ERROR_MODE", "").strip().upper(), stored, MODES[0])
    mode = next(each for each in chosen if each in MODES)
    if stored not in MODES or (settings is None and text.strip()):
        message = f"{path} is not valid. What can be read of it still applies."
        return mode, Problem(BAD_SETTINGS, "", message, f"${{EDITOR:-vi}} {quoted(path)}")
    return mode, None
