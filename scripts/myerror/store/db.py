"""Connections to the database, their transactions and errors, and locks between processes.

It uses a rollback journal: WAL saves nothing when each process is the last connection, and cannot be read on a full
or read-only disk.
"""

from __future__ import annotations

import os
import sqlite3
from sqlite3 import Connection

FILE_NAME = "my-error.db"
# Early releases of my-error 0.5 used that name too. Beside such a store ours has another, and a marker says so.
_OTHER_FILE_NAME = "lessons.db"
BESIDE_OLD_STORE = "beside-0.5"
SCHEMA_VERSION = 3

# A hook can wait three times (to read, to write, to commit) and must stay under half a second.
HOOK_PATIENCE = 0.15
COMMAND_PATIENCE = 15.0

Error = sqlite3.Error

# A store is ours if any of these works, so one that has lost a table is still recognised.
_OUR_COLUMNS = (
    "SELECT guard_trigger, audience, served FROM lessons LIMIT 0",
    "SELECT lesson_id, action, snapshot FROM ledger LIMIT 0",
    "SELECT lessons_active, cross_project_recalls FROM health_counts LIMIT 0",
)
_MOVED = 1032  # SQLITE_READONLY_DBMOVED: a repair replaced the file while this connection waited

BACKUP = "backup"
REPAIR = "repair"
UPKEEP = "upkeep"


class NewerSchemaError(Exception):
    """The database was written by a later release, and is left untouched."""

    def __init__(self) -> None:
        super().__init__(
            "the database was written by a newer my-error; run `claude plugin update my-error@my-error-local`"
        )


class ForeignDatabaseError(Exception):
    """The file at our path is another program's database, and is left untouched."""

    def __init__(self, path: str) -> None:
        super().__init__(
            f"{path} is another program's database, so it is left untouched and nothing is learned or guarded; move it "
            "elsewhere (with its -wal file, if it has one), or set MY_ERROR_DATA_DIR to another directory"
        )


def path_in(directory: str) -> str:
    is_taken = os.path.exists(os.path.join(directory, BESIDE_OLD_STORE))
    return os.path.join(directory, _OTHER_FILE_NAME if is_taken else FILE_NAME)


def connect(path: str, patience: float = COMMAND_PATIENCE) -> Connection:
    db = sqlite3.connect(path, timeout=patience, isolation_level=None)
    db.execute("PRAGMA secure_delete = ON")  # or erased text stays in free pages
    return db


def connect_existing(path: str, patience: float = COMMAND_PATIENCE, *, mode: str = "rw") -> Connection:
    """Connects without creating a missing file. `mode` is "rw" or "ro"."""
    escaped = os.path.abspath(path).replace("%", "%25").replace("?", "%3f").replace("#", "%23").replace(os.sep, "/")
    uri = f"file:///{escaped.lstrip('/')}?mode={mode}"
    db = sqlite3.connect(uri, timeout=patience, isolation_level=None, uri=True)
    db.execute("PRAGMA secure_delete = ON")
    return db


def connect_to_ours(path: str, patience: float) -> Connection:
    """Raises `ForeignDatabaseError`, before anything is written, if the tables in the file are not ours."""
    if os.path.exists(f"{path}-wal"):  # Closing a connection that may write would merge this log into the file.
        _recognised(connect_existing(path, patience, mode="ro"), path).close()
    return _recognised(connect_existing(path, patience), path)


def _recognised(db: Connection, path: str) -> Connection:
    try:
        if has_only_other_tables(db):
            raise ForeignDatabaseError(path)
    except BaseException:
        db.close()
        raise
    return db


def has_only_other_tables(db: Connection) -> bool:
    try:
        return _lacks_our_columns(db)
    except sqlite3.DatabaseError as error:
        if not is_corrupt(error):
            raise
        db.execute("PRAGMA writable_schema = ON")  # With this, SQLite reads a file that has been cut short.
        # If the list of tables is itself damaged, ours may be among those that cannot be read.
        names = db.execute("SELECT name FROM sqlite_master").fetchall()
        if all(isinstance(name, str) and name.isidentifier() for (name,) in names) and _lacks_our_columns(db):
            return True
        raise


def _lacks_our_columns(db: Connection) -> bool:
    for query in _OUR_COLUMNS:
        try:
            db.execute(query)
        except sqlite3.OperationalError as error:
            if not str(error).startswith("no such"):
                raise
        else:
            return False
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is not None


def stop_waiting(db: Connection) -> None:
    db.execute("PRAGMA busy_timeout = 0")


class without_waiting:
    """For a `with` block, a busy database raises its error at once."""

    def __init__(self, db: Connection) -> None:
        self._db = db

    def __enter__(self) -> None:
        self._patience = self._db.execute("PRAGMA busy_timeout").fetchone()[0]
        stop_waiting(self._db)

    def __exit__(self, *_: object) -> None:
        self._db.execute(f"PRAGMA busy_timeout = {self._patience:d}")


def schema_version(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def busy() -> Exception:
    return sqlite3.OperationalError("database is locked")


def is_busy(error: BaseException) -> bool:
    moved = getattr(error, "sqlite_errorcode", 0) == _MOVED
    return isinstance(error, sqlite3.OperationalError) and (moved or "locked" in str(error) or "busy" in str(error))


def corruption(reason: str) -> Exception:
    return sqlite3.DatabaseError(f"the database is malformed: {reason}")


def is_corrupt(error: BaseException) -> bool:
    signs = ("malformed", "not a database", "no such table", "unsupported file format", "Could not decode")
    return isinstance(error, sqlite3.DatabaseError) and any(sign in str(error) for sign in signs)


def is_disk_trouble(error: BaseException) -> bool:
    signs = ("readonly", "disk is full", "disk I/O", "unable to open")
    return isinstance(error, OSError) or (
        isinstance(error, sqlite3.OperationalError) and any(sign in str(error) for sign in signs)
    )


class Transaction:
    """Commits at the end of a `with` block, or rolls back. Inside another, it undoes only its own part."""

    def __init__(self, db: Connection, begin: str) -> None:
        self._db, self._begin, self._nested = db, begin, False

    def __enter__(self) -> None:
        self._nested = self._db.in_transaction
        self._db.execute("SAVEPOINT part" if self._nested else self._begin)

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        db = self._db
        if self._nested:
            if db.in_transaction:
                if failure:
                    db.execute("ROLLBACK TO part")
                db.execute("RELEASE part")
            return
        try:
            if not failure:
                db.execute("COMMIT")
        finally:
            if db.in_transaction:
                db.execute("ROLLBACK")


def reading(db: Connection) -> Transaction:
    return Transaction(db, "BEGIN")


def writing(db: Connection) -> Transaction:
    # A deferred transaction that later writes fails at once, without waiting, when another writer got in first.
    return Transaction(db, "BEGIN IMMEDIATE")


def placeholders(count: int) -> str:
    return ",".join("?" * count)


def lock_path(directory: str, name: str) -> str:
    return os.path.join(directory, f"{name}.lock")


class Lock:
    """A lock between processes, held for a `with` block.

    If another keeps it too long, `is_busy` recognises the error.
    """

    def __init__(self, directory: str, name: str, patience: float = 0) -> None:
        self._path, self._patience = lock_path(directory, name), patience

    def __enter__(self) -> None:
        if not os.path.exists(self._path):
            os.close(os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600))
        elif os.path.getsize(self._path):  # The file is always empty, and SQLite would refuse anything else in it.
            os.truncate(self._path, 0)
        self._db = connect(self._path, self._patience)
        try:
            self._db.execute("PRAGMA journal_mode = MEMORY")
            self._db.execute("BEGIN IMMEDIATE")
        except BaseException:
            self._db.close()
            raise

    def __exit__(self, *_: object) -> None:
        self._db.close()


def lock_is_held(directory: str, name: str) -> bool:
    try:
        with Lock(directory, name):
            return False
    except Error as error:
        if not is_busy(error):
            raise
        return True
