"""Creating the database, and bringing an old one up to date."""

from __future__ import annotations

import os

from myerror.store import db as database
from myerror.store import files, schema_1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

# Entry N takes a database from version N to N + 1.
MIGRATIONS: list[tuple[str, ...]] = [schema_1.STATEMENTS]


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
    if _checked_version(db) == 0:  # every release writes a version, so the file was emptied or is not ours
        raise database.corruption("it has no schema")
    from myerror.store import backups

    with database.writing(db):
        version = _checked_version(db)  # another process may have got here first
        if version < len(MIGRATIONS):
            backups.before_migration(directory, version)
            migrate(db)


def migrate(db: Connection) -> None:
    for statements in MIGRATIONS[database.schema_version(db) :]:
        for statement in statements:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _checked_version(db: Connection) -> int:
    version = database.schema_version(db)
    if version > len(MIGRATIONS):
        raise database.NewerSchemaError(
            "the database was written by a newer my-error; run `claude plugin update my-error@my-error-local`"
        )
    return version
