"""Where things live. hooks/launch.sh follows the same rule."""

from __future__ import annotations

import os


def config_dir() -> str:
    return _absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def data_dir() -> str:
    """MY_ERROR_SCRATCH_DIR is ours: it gives a trial's runs and model commands an empty store, whatever else is set."""
    chosen = os.environ.get("MY_ERROR_SCRATCH_DIR") or os.environ.get("MY_ERROR_DATA_DIR")
    return _absolute(chosen) if chosen else os.path.join(config_dir(), "my-error")


def _absolute(path: str) -> str:
    # Variables set in settings.json pass through no shell, so "~/" arrives as it was typed.
    return os.path.abspath(os.path.expanduser(path) if path.startswith("~/") else path)
