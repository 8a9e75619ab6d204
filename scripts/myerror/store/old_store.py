"""Finding and reading the store of my-error 0.5, which this plugin replaces, without changing or adding a file there.

It is in WAL mode. Even a read-only connection would make files beside it, so SQLite is given a copy.
"""

from __future__ import annotations

import os
import sqlite3
from contextlib import closing, contextmanager

from myerror.store import db as database
from myerror.store import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from sqlite3 import Connection

    Row = dict[str, object]

_TABLES = ("projects", "lessons", "guards")
_TELLING_COLUMNS = {"project_id", "title", "rule_text"}
_MOST_TRIES = 5


class UnreadableError(Exception):
    """It is not one of SQLite's errors, which would be taken for damage to our own database."""


def users_own(data_dir: str) -> list[str]:
    """Returns the files that may be the user's old stores. The earliest path comes last, as it may be a stale copy."""
    config_dir = os.path.abspath(os.path.expanduser(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude"))
    plugins = os.path.join(config_dir, "plugins", "data")
    folders = [os.path.join(plugins, name) for name in files.names_in(plugins) if name.startswith("my-error")]
    folders += [os.path.join(config_dir, "my-error"), data_dir]
    paths = dict.fromkeys(os.path.join(folder, database.FILE_NAME) for folder in folders)
    return [path for path in paths if os.path.isfile(path)]


def is_one(path: str) -> bool:
    try:
        # This reads the file in place, and leaves out its log.
        with closing(database.connect_existing(path, mode="ro&immutable=1")) as db:
            columns = _columns_of_lessons(db)
        if not columns and files.size(f"{path}-wal"):
            with _copy_of(path) as db:
                columns = _columns_of_lessons(db)
    except (database.Error, OSError):
        return False
    return columns >= _TELLING_COLUMNS


def tables(path: str) -> dict[str, list[Row]]:
    """Returns the rows of the tables that matter, with whichever columns its release had."""
    try:
        with _copy_of(path) as db:
            db.row_factory, db.text_factory = sqlite3.Row, lambda stored: stored.decode(errors="replace")
            present = {row["name"] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            return {
                table: [dict(row) for row in db.execute(f"SELECT * FROM {table}")] if table in present else []
                for table in _TABLES
            }
    except (database.Error, OSError) as error:
        raise UnreadableError(str(error)) from None


def _columns_of_lessons(db: Connection) -> set[str]:
    db.execute("PRAGMA writable_schema = ON")  # With this, SQLite reads a file that has been cut short.
    return {name for (name,) in db.execute("SELECT name FROM pragma_table_info('lessons')")}


@contextmanager
def _copy_of(path: str) -> Iterator[Connection]:
    """A session of 0.5 may still be running, so a copy counts only if the files stood still meanwhile."""
    import shutil
    import tempfile

    original = os.path.realpath(path)
    for _ in range(_MOST_TRIES):
        with tempfile.TemporaryDirectory() as folder:
            copy, before = os.path.join(folder, database.FILE_NAME), _state_of(original)
            try:
                for suffix in before:
                    shutil.copyfile(original + suffix, copy + suffix)
            except FileNotFoundError:
                continue
            if before == _state_of(original):
                with closing(database.connect_existing(copy)) as db:
                    yield db
                return
    raise database.busy()


def _state_of(path: str) -> dict[str, tuple[int, float]]:
    parts = (suffix for suffix in ("", "-wal", "-journal") if os.path.exists(path + suffix))
    return {suffix: (files.size(path + suffix), files.modified(path + suffix)) for suffix in parts}
