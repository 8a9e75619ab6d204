"""Handing upkeep of a large store to a process of its own, because the client waits for a hook to exit."""

from __future__ import annotations

import os
import sys

from myerror.core.times import MINUTE
from myerror.store import db as database
from myerror.store import files

_SCRIPTS = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_PROGRAM = (
    "import sys; sys.path.insert(0, sys.argv[1]); from myerror.app.events.upkeep import work; work(*sys.argv[2:])"
)
_RETRY_AFTER = {database.UPKEEP: 10 * MINUTE, database.REPAIR: MINUTE}


def start(directory: str, job: str, now: float) -> None:
    """`job` is the name of its lock. Nothing starts while the job runs, or soon after it failed."""
    marker = _marker(directory, job)
    if (os.path.exists(marker) and abs(now - os.stat(marker).st_mtime) < _RETRY_AFTER[job]) or database.lock_is_held(
        directory, job
    ):
        return
    os.close(os.open(marker, os.O_WRONLY | os.O_CREAT, 0o600))
    os.utime(marker, (now, now))
    import subprocess

    subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _PROGRAM, _SCRIPTS, os.path.abspath(directory), job],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=os.path.abspath(os.sep),
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )


def note_finished(directory: str, job: str) -> None:
    files.remove(_marker(directory, job))


def _marker(directory: str, job: str) -> str:
    return os.path.join(directory, f"{job}.started")
