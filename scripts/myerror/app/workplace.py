"""Which project a directory belongs to, and what is on this machine now."""

from __future__ import annotations

import os

from myerror.core.inputs import storable


def locate(cwd: str, launch_directory: str = "") -> tuple[str, str]:
    """The path that identifies the project, and the top of this worktree."""
    launch = os.path.realpath(launch_directory or cwd)
    project, root = repository_of(cwd) or repository_of(launch) or (launch, launch)
    return storable(project), storable(root)


def repository_of(directory: str) -> tuple[str, str] | None:
    """Found by walking up, because starting git would cost more than the rest of a hook."""
    top = os.path.realpath(directory)
    while True:
        dot_git = os.path.join(top, ".git")
        if os.path.isdir(dot_git):
            return top, top
        if os.path.isfile(dot_git):
            return _main_worktree(top, dot_git), top
        if top == os.path.dirname(top):
            return None
        top = os.path.dirname(top)


def _main_worktree(top: str, dot_git: str) -> str:
    try:
        private = os.path.join(top, _first_line(dot_git).removeprefix("gitdir:").strip())
        common = os.path.realpath(os.path.join(private, _first_line(os.path.join(private, "commondir"))))
    except (OSError, ValueError):  # a submodule shares no directory: it is a repository of its own
        return top
    return os.path.dirname(common) if os.path.basename(common) == ".git" else common


def _first_line(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(8192)).rstrip("\r\n")


class ThisMachine:
    def exists(self, path: str) -> bool:
        return os.path.lexists(path)

    def on_path(self, program: str) -> bool:
        folders = os.environ.get("PATH", "").split(os.pathsep)
        paths = (os.path.join(folder, program) for folder in folders if folder)
        return any(os.path.isfile(path) and os.access(path, os.X_OK) for path in paths)
