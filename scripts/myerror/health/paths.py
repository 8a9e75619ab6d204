"""Where things live. hooks/launch.sh follows the same rule."""

from __future__ import annotations

import os
import sys


def config_dir() -> str:
    return _absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def data_dir() -> str:
    """Returns the data directory.

    MY_ERROR_SCRATCH_DIR is ours: it gives a trial's runs and model commands an empty store, whatever else is set.
    """
    chosen = os.environ.get("MY_ERROR_SCRATCH_DIR") or os.environ.get("MY_ERROR_DATA_DIR")
    return _absolute(chosen) if chosen else os.path.join(config_dir(), "my-error")


def cache_bytecode(package_parent: str) -> None:
    """Keeps compiled modules in the data directory if the package cannot be written, or each run would compile it."""
    if not os.access(package_parent, os.W_OK):
        # The prefix hides the standard library's own compiled files too, so its large modules are loaded first.
        import json  # noqa: F401
        import sqlite3  # noqa: F401

        os.umask(0o077)
        sys.pycache_prefix = os.path.join(data_dir(), "bytecode")


def _absolute(path: str) -> str:
    # Variables set in settings.json pass through no shell, so "~/" arrives as it was typed.
    return os.path.abspath(os.path.expanduser(path) if path.startswith("~/") else path)
