"""A small second database that holds only the guards. It answers a hook while the first is locked or damaged.

It has the same tables, so the same queries work on it. Its one `ledger` row is the last change that it has taken in.
"""

from __future__ import annotations

import os
from sqlite3 import Connection

from myerror.core.keys import fingerprint
from myerror.store import db as database
from myerror.store import files, lessons, schema

FILE_NAME = "guards.db"
_PATIENCE = 2.0  # Its writers hold it for milliseconds, and a guard is worth the wait.
_GUARDS_ON = "SELECT count(*) FROM lessons WHERE guard_key IS NOT NULL"
_CHECKOUTS = "SELECT count(*), sum(project_id), max(seen_at) FROM checkouts"
_GUARDED = "guard_json != '' AND NOT purged"


def path_in(directory: str) -> str:
    return os.path.join(directory, FILE_NAME)


def open_in(directory: str) -> Connection | None:
    """Returns None if there is no copy yet."""
    if not os.path.exists(path_in(directory)):
        return None
    copy = database.connect(path_in(directory), _PATIENCE)
    schema.add_missing_tables(copy)  # An earlier release may have written it.
    return copy


def refresh(db: Connection, directory: str) -> None:
    """Takes in what has changed. The read lock keeps a slow process from writing old guards over new ones."""
    with database.reading(db):
        try:
            _update(db, directory)
        except database.Error as error:
            if not (database.is_corrupt(error) or "column" in str(error)):
                raise
            _remove(directory)  # It is damaged, or has the tables of an earlier release.
            _update(db, directory)


def rebuild(db: Connection, directory: str) -> None:
    """Copies everything again, and leaves no byte of the old rows. Call it after erasing text."""
    refresh(db, directory)
    copy = database.connect(path_in(directory), _PATIENCE)
    try:
        with database.reading(db), database.writing(copy):
            _copy_changes(db, copy, since=0)
        copy.execute("VACUUM")
    finally:
        copy.close()


def _update(db: Connection, directory: str) -> None:
    if not os.path.exists(path_in(directory)):
        schema.create(path_in(directory))
    copy = database.connect(path_in(directory), _PATIENCE)
    try:
        copy.execute("PRAGMA synchronous = OFF")  # It can always be made again.
        if _agrees(db, copy) and lessons.last_change(copy) == lessons.last_change(db):
            return
        with database.writing(copy):
            _copy_changes(db, copy, since=_last_shared_change(db, copy))
            if not _agrees(db, copy):  # A lesson that is taken back leaves nothing in the ledger.
                _copy_changes(db, copy, since=0)
    finally:
        copy.close()


def _agrees(db: Connection, copy: Connection) -> bool:
    return all(db.execute(query).fetchone() == copy.execute(query).fetchone() for query in (_GUARDS_ON, _CHECKOUTS))


def _last_shared_change(db: Connection, copy: Connection) -> int:
    """Returns the last change that both hold, or 0 if the database is not the one that was copied, as after a
    restore."""
    end = lessons.last_change(copy)
    return end[0] if end and db.execute("SELECT 1 FROM ledger WHERE id = ? AND at = ?", end).fetchone() else 0


def _copy_changes(db: Connection, copy: Connection, *, since: int) -> None:
    changed = f"id IN (SELECT lesson_id FROM ledger WHERE id > {since:d})" if since else "1"
    if since:
        copy.executemany("DELETE FROM lessons WHERE id = ?", db.execute(f"SELECT id FROM lessons WHERE {changed}"))
    else:
        copy.execute("DELETE FROM lessons")
    for table in ("projects", "checkouts", "ledger"):
        copy.execute(f"DELETE FROM {table}")
    _copy_rows(db, copy, "lessons", f"{_GUARDED} AND {changed}")
    _copy_rows(db, copy, "projects", "1")
    _copy_rows(db, copy, "checkouts", "1")
    copy.execute("DELETE FROM worked WHERE project_id NOT IN (SELECT id FROM projects)")
    if change := lessons.last_change(db):
        copy.execute("INSERT INTO ledger (id, at) VALUES (?, ?)", change)
    # A global automatic guard does not hold in a project where its "mistake" has worked.
    for lesson in lessons.select(
        db, f"WHERE audience = 0 AND {_GUARDED} AND guard_json GLOB '*worked_key*' AND {changed}"
    ):
        mark = fingerprint(lesson.mistake.get("worked_key", "") if lesson.mistake else "")
        _copy_rows(db, copy, "worked", f"project_id IN (SELECT id FROM projects) AND mark = {mark:d}")


def _copy_rows(db: Connection, copy: Connection, table: str, condition: str) -> None:
    rows = db.execute(f"SELECT * FROM {table} WHERE {condition}")
    copy.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({database.placeholders(len(rows.description))})", rows)


def _remove(directory: str) -> None:
    for suffix in ("-journal", ""):
        files.remove(path_in(directory) + suffix)
