"""Copies of the database: the latest good one, and one from before each migration."""

from __future__ import annotations

import os
from sqlite3 import Connection

from myerror.core.times import DAY, MONTH
from myerror.store import db as database
from myerror.store import files

# What a hook can do itself in about a tenth of a second.
MOST_BYTES_TO_TIDY = 1_000_000
MOST_BYTES_TO_REPAIR = 500_000

_PAGES_PER_STEP = 1000
_MOST_RESTARTS = 3
_BUSY_STEPS = (5, 6)  # SQLITE_BUSY and SQLITE_LOCKED


class _TooManyRestartsError(Exception):
    pass


def folder(directory: str) -> str:
    return os.path.join(directory, "backups")


def latest(directory: str) -> str:
    return os.path.join(folder(directory), "latest.db")


def newest_first(directory: str) -> list[str]:
    """Returns the paths of all finished backups, in the order in which a repair tries them."""
    paths = [os.path.join(folder(directory), name) for name in files.names_in(folder(directory))]
    finished = [path for path in paths if path.endswith(".db")]
    return sorted(finished, key=lambda path: (path != latest(directory), -files.modified(path)))


def is_large(directory: str, limit: int = MOST_BYTES_TO_TIDY) -> bool:
    """Returns whether copying the database, or reading or removing a backup, would hold up a hook."""
    return max(map(files.size, [database.path_in(directory), *newest_first(directory)])) > limit


def is_due(directory: str, now: float) -> bool:
    return abs(now - files.modified(latest(directory))) >= DAY


def take(db: Connection, directory: str) -> None:
    """Replaces the latest backup. Call it outside a transaction, with the backup lock held."""
    covered = files.read(_forgotten_list(directory))
    _make_folder(directory)
    copy(db, latest(directory))
    if covered is not None and covered == files.read(_forgotten_list(directory)):
        files.remove(_forgotten_list(directory))


def keep_latest(directory: str, name: str) -> str:
    """Gives the latest backup a second name, so that it outlasts the next one. Returns its path."""
    path = os.path.join(folder(directory), name)
    files.remove(path)
    files.link_or_copy(latest(directory), path)
    return path


def keep_damaged(directory: str) -> None:
    """Keeps a backup that cannot be read whole, since the next one may lack some of what it holds."""
    keep_latest(directory, f"latest.db.damaged-{files.modified(latest(directory)):.0f}")


def before_migration(directory: str, version: int) -> None:
    """Backs the database up.

    For a large one it keeps the latest backup instead, which holds every change that a person made.
    """
    name = f"schema-{version}.db"
    if is_large(directory):
        try:
            os.link(latest(directory), os.path.join(folder(directory), name))
        except OSError:
            pass  # The migration is one transaction that only adds, so it is safe without.
        return
    _make_folder(directory)
    reader = database.connect(database.path_in(directory))  # the migrating connection cannot copy while it writes
    try:
        copy(reader, os.path.join(folder(directory), name))
    finally:
        reader.close()


def remove_old_migration_backups(directory: str, now: float) -> None:
    """Removes them after a month, because each is large and holds text that has since been pruned."""
    for path in newest_first(directory):
        if os.path.basename(path).startswith("schema-") and files.modified(path) < now - MONTH:
            files.remove(path)


def remove_all(directory: str) -> None:
    """Removes every backup.

    Drafts go first, so a copy that is under way has either lost its draft or is removed under its final name.
    """
    for name in files.names_in(folder(directory)):
        if ".db" in name and not name.endswith(".db"):
            files.remove(os.path.join(folder(directory), name))
    for path in newest_first(directory):
        files.remove(path)


def copy(source: Connection, path: str) -> None:
    """Copies the database to `path`, unless it is damaged, because it must not replace a good copy.

    The draft exists before the first page is read. A purge removes drafts, so a slow copy cannot undo it.
    """
    draft = files.temporary_name(path)
    try:
        os.close(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600))
        target = database.connect_existing(draft)
        try:
            target.execute("PRAGMA journal_mode = OFF")
            target.execute("PRAGMA synchronous = OFF")  # It is flushed below, when the source is no longer locked.
            _copy_pages(source, target)
            check(target)
        finally:
            target.close()
        files.flush(draft)
        os.replace(draft, path)
    finally:
        files.remove(draft)


def _copy_pages(source: Connection, target: Connection) -> None:
    """Copies in steps, between which others may write. Each write restarts the copy, so the last try holds the lock."""
    restarts, left_before = 0, None

    def watch(status: int, left: int, _: int) -> None:
        nonlocal restarts, left_before
        if status in _BUSY_STEPS:  # SQLite has already waited as long as the connection allows.
            raise database.busy()
        restarts += left_before is not None and left >= left_before
        left_before = left
        if restarts > _MOST_RESTARTS:
            raise _TooManyRestartsError

    try:
        source.backup(target, pages=_PAGES_PER_STEP, progress=watch)
    except _TooManyRestartsError:
        with database.reading(source):
            database.schema_version(source)
            source.backup(target)


def check(db: Connection, *, thorough: bool = False) -> None:
    """Raises the error that `is_corrupt` recognises if the database is damaged. A thorough check compares indexes."""
    pragma = "integrity_check" if thorough else "quick_check"
    if db.execute(f"PRAGMA {pragma}(1)").fetchone()[0] != "ok" or database.schema_version(db) == 0:
        raise database.corruption("it failed its integrity check")
    db.execute("SELECT * FROM health_counts LIMIT 0")


def _make_folder(directory: str) -> None:
    """Makes the folder but not its parents, so that a data directory that the user has just deleted stays deleted."""
    try:
        os.mkdir(folder(directory), 0o700)
    except FileExistsError:
        pass


def note_forgotten(directory: str, lesson_id: int) -> None:
    """Keeps a lesson forgotten even if the backup that should follow never happens."""
    files.write(_forgotten_list(directory), " ".join(map(str, [*forgotten_since(directory), lesson_id])))


def note_remembered(directory: str, lesson_id: int) -> None:
    """Undoes `note_forgotten`, or a repair would forget the lesson again."""
    forgotten = forgotten_since(directory)
    if lesson_id in forgotten:
        files.write(_forgotten_list(directory), " ".join(str(each) for each in forgotten if each != lesson_id))


def forgotten_since(directory: str) -> list[int]:
    return [int(word) for word in (files.read(_forgotten_list(directory)) or "").split() if word.isdecimal()]


def _forgotten_list(directory: str) -> str:
    return os.path.join(folder(directory), "forgotten")
