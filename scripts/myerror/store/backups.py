"""Copies of the database: the latest good one, and one from before each migration."""

from __future__ import annotations

import os

from myerror.core.times import DAY
from myerror.store import db as database
from myerror.store import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection


def folder(directory: str) -> str:
    return os.path.join(directory, "backups")


def latest(directory: str) -> str:
    return os.path.join(folder(directory), "latest.db")


def is_due(directory: str, now: float) -> bool:
    try:
        return abs(now - os.stat(latest(directory)).st_mtime) >= DAY
    except FileNotFoundError:
        return True


def take(db: Connection, directory: str) -> None:
    """Replace the latest backup. Call it outside a transaction."""
    covered = files.read(_forgotten_list(directory))
    # Writers wait until the copy is in place, or a slow backup could bring back what a purge just erased.
    with database.reading(db):
        database.schema_version(db)
        copy(db, latest(directory))
    if covered is not None and covered == files.read(_forgotten_list(directory)):
        files.remove(_forgotten_list(directory))


def before_migration(directory: str, version: int) -> None:
    reader = database.connect(database.path_in(directory))  # the migrating connection cannot copy while it writes
    try:
        copy(reader, os.path.join(folder(directory), f"schema-{version}.db"))
    finally:
        reader.close()


def copy(source: Connection, path: str) -> None:
    """Copy to `path`, unless the source is damaged: that must not replace a good copy."""
    draft = files.temporary_name(path)
    try:
        files.create_empty(draft)
        target = database.connect(draft)
        try:
            target.execute("PRAGMA journal_mode = OFF")
            source.backup(target)
            check(target)
        finally:
            target.close()
        os.replace(draft, path)
    finally:
        files.remove(draft)


def check(db: Connection) -> None:
    """Raises the error that `is_corrupt` recognises if the database is damaged."""
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok" or database.schema_version(db) == 0:
        raise database.corruption("it failed its integrity check")
    db.execute("SELECT * FROM health_counts LIMIT 0")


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
