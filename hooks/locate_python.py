"""Run by a candidate interpreter: prints the real one behind it, or fails if it cannot run the hooks.

Given a data directory, it also leaves the answer there, so that a slow shim runs only once.
"""

from __future__ import annotations

import os
import sqlite3
import sys

OLDEST_PYTHON = (3, 9)
OLDEST_SQLITE = (3, 31)


def virtualenv_home(executable: str) -> str:
    """Returns the directory of the interpreter that a virtualenv was made from, or "" outside one."""
    try:
        with open(os.path.join(os.path.dirname(os.path.dirname(executable)), "pyvenv.cfg"), "rb") as config:
            pairs = [os.fsdecode(line).partition("=") for line in config]
    except OSError:
        return ""
    return next((value.strip() for key, _, value in pairs if key.strip() == "home"), "")


def real_interpreter() -> str:
    executable = os.path.realpath(sys.executable)
    home = virtualenv_home(executable)  # still inside one if it holds a copy rather than a link
    for name in (f"python3.{sys.version_info[1]}", "python3", "python.exe"):
        if home and os.path.isfile(os.path.join(home, name)):
            return os.path.realpath(os.path.join(home, name))
    return executable


def belongs_to_a_project(executable: str) -> bool:
    project = os.path.join(os.path.realpath(os.environ.get("CLAUDE_PROJECT_DIR") or os.sep), "")
    # A session started in the home directory does not own ~/.pyenv.
    holds_home = os.path.join(os.path.realpath(os.path.expanduser("~")), "").startswith(project)
    return bool(virtualenv_home(executable)) or (executable.startswith(project) and not holds_home)


def remember(executable: str, data_dir: str) -> None:
    os.umask(0o077)
    os.makedirs(data_dir, exist_ok=True)
    draft = os.path.join(data_dir, f"python.{os.getpid()}")
    try:
        with open(draft, "wb") as file:
            file.write(os.fsencode(executable) + b"\n")
        os.replace(draft, os.path.join(data_dir, "python"))
    except OSError:
        os.unlink(draft)
        raise


def main() -> int:
    if sys.version_info < OLDEST_PYTHON or sqlite3.sqlite_version_info < OLDEST_SQLITE:
        return 1
    executable = real_interpreter()
    if sys.argv[1:] and not belongs_to_a_project(executable):
        try:
            remember(executable, sys.argv[1])
        except OSError:
            pass  # a read-only disk only costs the search next time
    sys.stdout.buffer.write(os.fsencode(executable))
    return 0


if __name__ == "__main__":
    sys.exit(main())
