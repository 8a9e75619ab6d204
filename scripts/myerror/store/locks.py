"""Locks that give a job to one process at a time. SQLite holds them, so they end with the process on every system."""

from __future__ import annotations

import os

from myerror.store import db as database

BACKUP = "backup"
REPAIR = "repair"
UPKEEP = "upkeep"


def path_of(directory: str, name: str) -> str:
    return os.path.join(directory, f"{name}.lock")


class Lock:
    """Held for a `with` block. If another process keeps it too long, the error is one that `is_busy` recognises."""

    def __init__(self, directory: str, name: str, patience: float = 0) -> None:
        self._path, self._patience = path_of(directory, name), patience

    def __enter__(self) -> None:
        if not os.path.exists(self._path):
            os.close(os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600))
        elif os.path.getsize(self._path):  # The file is always empty, and SQLite would refuse anything else in it.
            os.truncate(self._path, 0)
        self._db = database.connect(self._path, self._patience)
        try:
            self._db.execute("PRAGMA journal_mode = MEMORY")
            self._db.execute("BEGIN IMMEDIATE")
        except BaseException:
            self._db.close()
            raise

    def __exit__(self, *_: object) -> None:
        self._db.close()


def is_held(directory: str, name: str) -> bool:
    try:
        with Lock(directory, name):
            return False
    except database.Error as error:
        if not database.is_busy(error):
            raise
        return True
