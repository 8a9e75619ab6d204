"""A throw-away copy of a project, for one run of a trial. It is no sandbox."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from myerror.app.children import Finished
from myerror.app.trials.trial_runs import environment


def make(source: str | None, target: Path, files: Mapping[str, str]) -> None:
    """With no source, the copy is a new repository. `files` are written over it."""
    if source is None:
        _git("init", "-q", str(target))
    elif os.path.isfile(os.path.join(source, ".git")):
        # A worktree's .git points at the real repository, where a commit in the copy would land.
        _git("clone", "-q", "--no-checkout", source, str(target))
        _git("-C", str(target), "remote", "remove", "origin")
        _git("-C", str(target), "reset", "-q")
    if source is not None:
        _copy(source, target)
    for name, text in files.items():
        path = target / name
        if target not in path.resolve().parents:
            raise OSError(f"{name} leads out of the copy through a link")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="replace")
        if text.startswith("#!"):
            path.chmod(0o755)


def _copy(source: str, target: Path) -> None:
    def left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if not is_wanted(Path(folder, name))]

    def is_wanted(path: Path) -> bool:
        if path == target.parent or (path.name == ".git" and path.is_file()):
            return False
        return path.is_symlink() or path.is_dir() or path.is_file()  # not a socket or a pipe

    shutil.copytree(source, target, symlinks=True, ignore=left_out, dirs_exist_ok=True)


def _git(*words: str) -> None:
    done = subprocess.run(["git", *words], env=environment(), capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OSError(f"git {Finished(done.returncode, done.stdout, done.stderr).complaint()}")
