"""Where things live. hooks/launch.sh follows the same rule."""

from __future__ import annotations

import os


def config_dir() -> str:
    return _absolute(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def data_dir() -> str:
    chosen = os.environ.get("MY_ERROR_DATA_DIR")
    return _absolute(chosen) if chosen else os.path.join(config_dir(), "my-error")


def _absolute(path: str) -> str:
    # Variables set in settings.json pass through no shell, so "~/" arrives as it was typed.
    return os.path.abspath(os.path.expanduser(path) if path.startswith("~/") else path)
