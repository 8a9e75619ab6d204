"""Repositories made by real git."""

from __future__ import annotations

import subprocess
import uuid
from pathlib import Path


def git(folder: Path, *words: str | Path) -> str:
    settings = ("user.name=t", "user.email=t@example.invalid", "protocol.file.allow=always")
    argv = ["git", *(word for each in settings for word in ("-c", each)), "-C", str(folder), *map(str, words)]
    return subprocess.run(argv, check=True, capture_output=True, text=True).stdout.strip()


def repository(folder: Path, origin: str = "", *init_options: str) -> Path:
    """A repository with one commit of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-q", *init_options)
    git(folder, "commit", "-q", "--allow-empty", "-m", uuid.uuid4().hex)
    if origin:
        git(folder, "remote", "add", "origin", origin)
    return folder


def worktree(main: Path, folder: Path) -> Path:
    git(main, "worktree", "add", "-q", "--detach", folder)
    return folder
