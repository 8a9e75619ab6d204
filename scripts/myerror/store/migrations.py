"""Creating the database, and bringing an old one up to date."""

from __future__ import annotations

import os

from myerror.store import backups, files, schema
from myerror.store import db as database

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

# Entry N takes a database from version N to N + 1.
MIGRATIONS: list[tuple[str, ...]] = [schema.VERSION_1, schema.VERSION_2]
LOG_SUFFIXES = ("-journal", "-wal", "-shm")  # SQLite would apply such a file to whichever database took the name


def was_lost(directory: str) -> bool:
    """Whether the database is missing from a directory that has had one."""
    path = database.path_in(directory)
    left_behind = backups.newest_first(directory) or any(os.path.exists(path + suffix) for suffix in LOG_SUFFIXES)
    return bool(left_behind) and not os.path.exists(path)


def create(path: str) -> None:
    """Build it under another name and link it into place, so that racing first runs all see a whole schema."""
    draft = files.temporary_name(path)
    try:
        files.create_empty(draft)
        db = database.connect(draft)
        try:
            db.execute("PRAGMA journal_mode = MEMORY")
            with database.writing(db):
                migrate(db)
        finally:
            db.close()
        _put_in_place(draft, path)
    finally:
        files.remove(draft)


def _put_in_place(draft: str, path: str) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        pass
    except OSError:  # a file system without hard links
        if not os.path.exists(path):
            os.replace(draft, path)


def upgrade(db: Connection, directory: str) -> None:
    """A store that cannot be written just now stays as it is, and is read as if it had been upgraded."""
    if _checked_version(db) <= 0:  # every release writes a version, so the file was emptied
        raise database.corruption("it has no schema")
    try:
        with database.writing(db):
            version = _checked_version(db)  # another process may have got here first
            if version < len(MIGRATIONS):
                backups.before_migration(directory, version)
                migrate(db)
    except Exception as error:
        if not (database.is_busy(error) or database.is_disk_trouble(error)):
            raise
        if database.schema_version(db) == 1:
            _add_empty_totals(db)


def _add_empty_totals(db: Connection) -> None:
    """For this connection only. Nothing is pruned until the real migration, so empty totals are the true ones."""
    db.execute("PRAGMA temp_store = MEMORY")
    for statement in schema.VERSION_2_TABLES:
        db.execute(statement.replace("CREATE TABLE", "CREATE TEMP TABLE"))


def migrate(db: Connection) -> None:
    for statements in MIGRATIONS[database.schema_version(db) :]:
        for statement in statements:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _checked_version(db: Connection) -> int:
    version = database.schema_version(db)
    if version > len(MIGRATIONS):
        raise database.NewerSchemaError
    return version
