"""Running a command of the user's that may crash, hang, print without end or leave processes behind."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

_MOST_BYTES = 50 * 2**20


class ChildError(ValueError):
    """The command gave no usable answer. The message completes a sentence that begins with its name."""


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: str
    stderr: str

    def complaint(self) -> ChildError:
        ending = f"was killed by signal {-self.status}" if self.status < 0 else f"exited with status {self.status}"
        last_line = self.stderr.strip().rpartition("\n")[2]
        return ChildError(f"{ending}: {last_line}" if last_line else ending)


def run(
    command: str | list[str], text: str, patience: float, env: Mapping[str, str], cwd: str | None = None
) -> Finished:
    """A string goes to the shell. If the command starts Claude Code, its hooks get an empty store that is thrown away.

    Files, not pipes: neither unread input nor a child that outlives the command can hold us up.
    """
    with (
        tempfile.TemporaryDirectory(prefix="my-error-") as store,
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(text.encode(errors="replace"))
        stdin.seek(0)
        child = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=cwd,
            # The client lets its settings overrule MY_ERROR_DATA_DIR, so a variable that nobody sets says it again.
            env={**env, "MY_ERROR_DATA_DIR": store, "MY_ERROR_SCRATCH_DIR": store},
            start_new_session=True,
        )
        try:
            _wait(child, patience, stdout, stderr)
        finally:
            _end(child)
        return Finished(child.returncode, _text(stdout), _text(stderr))


def _wait(child: subprocess.Popen[bytes], patience: float, *outputs: IO[bytes]) -> None:
    deadline = time.monotonic() + patience
    while child.returncode is None:
        if time.monotonic() >= deadline:
            raise ChildError(f"gave no answer in {patience:g} s")
        with suppress(subprocess.TimeoutExpired):
            child.wait(0.02)
        if any(os.fstat(output.fileno()).st_size > _MOST_BYTES for output in outputs):
            raise ChildError(f"printed more than {_MOST_BYTES // 2**20} MB")


def _end(child: subprocess.Popen[bytes]) -> None:
    """A command that is still running goes with its children. One that ended may leave its server behind."""
    if child.returncode is not None:
        return
    if hasattr(os, "killpg"):
        # Claude Code starts its commands in groups of their own, and ends them only if it is asked to stop.
        with suppress(OSError, subprocess.TimeoutExpired):
            os.killpg(child.pid, signal.SIGTERM)
            child.wait(2)
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
    child.kill()
    child.wait()


def _text(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read(_MOST_BYTES).decode("utf-8-sig", errors="replace")
