"""Setting a corrupt database aside, and putting the latest backup in its place."""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from myerror.store import backups, files, migrations
from myerror.store import db as database

SET_ASIDE_PREFIX = f"{database.FILE_NAME}.corrupt-"
_ABANDONED_AFTER = 60


def replace_if_corrupt(directory: str, now: float) -> tuple[str, bool] | None:
    """Where the damaged file went and whether a backup took its place; None if this call replaced nothing."""
    path = database.path_in(directory)
    with _sole_repairer(directory) as alone:
        if not alone or not _is_corrupt(path):
            return None
        replacement = files.temporary_name(path)
        try:
            restored = _copy_backup(directory, replacement)
            if not restored:
                migrations.create(replacement)
            stamp = time.strftime("%Y%m%dT%H%M%S", time.gmtime(now))
            set_aside = os.path.join(directory, f"{SET_ASIDE_PREFIX}{stamp}-{os.urandom(2).hex()}")
            # Copied, not moved: a hook that found no database would start an empty one.
            files.create_empty(set_aside)
            shutil.copyfile(path, set_aside)
            if os.path.exists(f"{path}-journal"):  # it belongs to the old file, and would ruin the new one
                os.replace(f"{path}-journal", f"{set_aside}-journal")
            os.replace(replacement, path)
        finally:
            files.remove(replacement)
        return set_aside, restored


def _is_corrupt(path: str) -> bool:
    try:
        with closing(database.connect(path, database.HOOK_PATIENCE)) as db:
            if database.schema_version(db) <= database.SCHEMA_VERSION:
                backups.check(db)
    except database.Error as error:
        return database.is_corrupt(error)
    return False


def _copy_backup(directory: str, target: str) -> bool:
    if not os.path.exists(backups.latest(directory)):
        return False
    try:
        with closing(database.connect(backups.latest(directory))) as backup:
            backups.copy(backup, target)
    except database.Error as error:
        if not database.is_corrupt(error):
            raise
        return False
    return True


@contextmanager
def _sole_repairer(directory: str) -> Iterator[bool]:
    lock = os.path.join(directory, "repair.lock")
    files.remove_older_than(directory, time.time() - _ABANDONED_AFTER, suffix="repair.lock")
    try:
        os.close(os.open(lock, os.O_CREAT | os.O_EXCL, 0o600))
    except FileExistsError:
        yield False
        return
    try:
        yield True
    finally:
        files.remove(lock)
