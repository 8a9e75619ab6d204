"""Reaching the store from any thread or process."""

from __future__ import annotations

import os
import threading
import time
import warnings
from collections.abc import Callable
from typing import TypeVar

from myerror.app.context import Context, refresh_standby
from myerror.app.opening import open_store
from myerror.app.upkeep import repair
from myerror.store import db as database
from myerror.store import standby

T = TypeVar("T")

# SQLite's waiting is no queue, so among many threads one could starve. Processes still rely on it.
_turn = threading.Lock()
if hasattr(os, "register_at_fork"):  # a child must not inherit an open connection, or a held lock
    os.register_at_fork(before=_turn.acquire, after_in_parent=_turn.release, after_in_child=_turn.release)


def with_store(directory: str, work: Callable[[Context], T], *, create: bool = True) -> T:
    """Each call has a connection of its own, so it also follows new settings, a restored backup or a purge."""

    def attempt() -> T:
        ctx = open_store(directory, create=create)
        try:
            before = standby.ledger_end(ctx.db)
            result = work(ctx)
            if standby.ledger_end(ctx.db) != before:
                refresh_standby(ctx)
            return result
        finally:
            ctx.db.close()  # A repair may have replaced the connection meanwhile.

    with _turn:
        try:
            return attempt()
        except database.Error as error:
            if not database.is_corrupt(error):
                raise
            if notice := repair(directory, time.time()):
                warnings.warn(notice, RuntimeWarning, stacklevel=3)
            return attempt()
