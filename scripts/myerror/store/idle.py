"""Marker files that tell the launcher that an event has nothing to do, so Python need not start.

A missing marker is always safe. Set them only under the write lock, or one could outlive the change that cleared it.
"""

from __future__ import annotations

import os

from myerror.store import files

FILE_GUARDS = "file-guards"  # before a Write or Edit
EDITS = "edits"  # after a Write or Edit
BATCH = "batch"  # at the end of a model turn
ALL = (FILE_GUARDS, EDITS, BATCH)


def mark(directory: str, name: str, *, idle: bool) -> None:
    path = os.path.join(directory, "idle", name)
    if not idle:
        files.remove(path)
    elif not os.path.exists(path):
        files.create_empty(path)


def wake(directory: str, *names: str) -> None:
    for name in names:
        mark(directory, name, idle=False)
