"""Which repository and worktree a path lies in, and what is on this machine now.

Everything is found by walking up, because starting git would cost more than the rest of a hook.
"""

from __future__ import annotations

import os
from functools import lru_cache

from myerror.core.inputs import storable

# The stamps of paths at which no repository lies.
PLAIN = "plain"
GONE = "gone"

LOOSE_BIRTH = "~"  # A time of birth that starts with this may change during the repository's life.
_WORKTREE_FOLDERS = ("/.claude/worktrees/", "/.worktrees/")


def locate(cwd: str, launch_directory: str = "") -> tuple[str, str]:
    """Returns the path at which the project lies, and the top of this worktree."""
    launch = os.path.realpath(launch_directory or cwd)
    project, root = repository_of(cwd) or repository_of(launch) or (launch, launch)
    return storable(project), storable(root)


def worktree_top(directory: str) -> str:
    """Returns the top of the innermost worktree that holds a directory, or "" outside any repository."""
    return (repository_of(directory) or ("", ""))[1]


def repository_of(directory: str) -> tuple[str, str] | None:
    """Returns the main worktree, or else the git directory, and the top of the worktree that holds `directory`."""
    found = repositories_around(os.path.realpath(directory), most=1)
    return found[0] if found else None


def repositories_around(path: str, most: int = 0) -> list[tuple[str, str]]:
    """Returns what `repository_of` does for each worktree that holds an absolute path, the innermost first.

    The walk stops below the home directory, because a repository of dotfiles there would join every folder under it.
    """
    home = _real_home(os.path.expanduser("~"))
    found = []
    while path != home:
        if main := _main_worktree(path):
            found.append((main, path))
        parent = os.path.dirname(path)
        if path == parent or (most and len(found) == most):
            break
        path = parent
    return found


@lru_cache(maxsize=1)
def _real_home(home: str) -> str:
    return os.path.realpath(home)


def places(path: str, root: str) -> list[str]:
    """Returns a file's path from the top of each worktree that holds it and belongs with the project at `root`.

    Those are `root` itself, the worktrees under it and around it, and the other worktrees of its repository and of
    those around it. The path counts both as typed and through symlinks. The list is empty for a file outside them all.
    """
    root = os.path.realpath(root)
    ours = {git_directory(top) for _, top in repositories_around(root)} - {""}
    found: dict[str, None] = {}
    for spelling in _spellings(path):
        tops = [top for _, top in repositories_around(os.path.dirname(spelling))]
        anchors = [top for top in tops if git_directory(top) in ours]
        if is_under(spelling, root):
            anchors.append(root)
        for top in (*tops, *anchors):
            if any(top == anchor or is_under(top, anchor) for anchor in anchors):
                found[os.path.relpath(spelling, top).replace(os.sep, "/")] = None
    return list(found)


def _spellings(path: str) -> list[str]:
    """Returns a path with none of its symlinks resolved, then with the first, and so on up to all of them."""
    typed = folder = os.path.normpath(path)
    found = [os.path.realpath(path)]
    while folder != os.path.dirname(folder) and found[-1] != typed:
        folder = os.path.dirname(folder)
        found.append(os.path.join(os.path.realpath(folder), os.path.relpath(typed, folder)))
    return list(dict.fromkeys(reversed(found)))


def from_its_top(path: str) -> str:
    """Returns an absolute path inside a worktree as a path from its top, so that it holds in every worktree."""
    top = worktree_top(os.path.dirname(path)) if os.path.isabs(path) and "\0" not in path else ""
    return os.path.relpath(os.path.realpath(path), top) if top else path


def is_under(path: str, folder: str) -> bool:
    return path.startswith(os.path.join(folder, ""))


def git_directory(top: str) -> str:
    """Returns the git directory that all worktrees of the repository at `top` share, or "" if there is none."""
    common = _named_git_directory(top)[0]
    return os.path.realpath(common) if is_git_directory(common) else ""


def git_directory_at(project: str) -> str:
    """Returns the git directory of the repository at a path from `locate`, or "" if there is none.

    A bare repository counts only outside every worktree, because one can be committed.
    """
    return git_directory(project) or (project if is_git_directory(project) and not _is_tracked_place(project) else "")


def _is_tracked_place(path: str) -> bool:
    around = repository_of(path)
    own = git_directory(around[1]) if around else ""
    return bool(own) and path != own and not is_under(path, own)


def stamp_of(project: str) -> str:
    """Returns a text that stays the same for as long as the repository at a path, and its remotes, do."""
    directory = git_directory_at(project)
    if not directory:
        return PLAIN if os.path.isdir(project) else GONE
    log, config = os.path.join(directory, "logs", "HEAD"), os.path.join(directory, "config")
    return " ".join((inode_of(directory), birth_of(directory), inode_of(log), inode_of(config), _modified(config)))


def birth_of(directory: str) -> str:
    """Returns when a git directory was made. Git writes `description` then, from a template, and never again."""
    described = _modified(os.path.join(directory, "description"))
    return described or LOOSE_BIRTH + _modified(os.path.join(directory, "objects", "info"))


def inode_of(path: str) -> str:
    """The device is left out, because its number changes from one mount to the next."""
    try:
        return str(os.stat(path).st_ino)
    except OSError:
        return ""


def _modified(path: str) -> str:
    try:
        return str(os.stat(path).st_mtime_ns)
    except OSError:
        return ""


def worktree_owner(path: str) -> tuple[str, str]:
    """Going by its name alone, returns the folder whose worktree holds a path, and that worktree's top, or two ""."""
    for folder in _WORKTREE_FOLDERS:
        start = path.replace("\\", "/").rfind(folder)
        if start > 0:
            name = path[start + len(folder) :].replace("\\", "/").partition("/")[0]
            return path[:start], path[: start + len(folder) + len(name)]
    return "", ""


def is_git_directory(path: str) -> bool:
    return os.path.isfile(os.path.join(path, "HEAD")) and os.path.isdir(os.path.join(path, "objects"))


def _main_worktree(top: str) -> str:
    """Returns "" if `top` is not the top of a worktree. Like git, it passes over a `.git` that holds no repository."""
    if not os.path.exists(f"{top}/.git"):
        return ""
    common, is_linked = _named_git_directory(top)
    if is_linked:
        return os.path.dirname(common) if os.path.basename(common) == ".git" else common
    return top if is_git_directory(common) else ""


def _named_git_directory(top: str) -> tuple[str, bool]:
    """Returns where `top/.git` leads, and whether that makes `top` a linked worktree."""
    dot_git = os.path.join(top, ".git")
    line = first_line(dot_git)
    if not line.startswith("gitdir:"):
        return dot_git, False
    private = os.path.realpath(os.path.join(top, line.removeprefix("gitdir:").strip()))
    if common := first_line(os.path.join(private, "commondir")):
        return os.path.realpath(os.path.join(private, common)), True
    # The main worktree has moved, or is outside this container. Its old path still tells which project this is.
    if os.path.basename(os.path.dirname(private)) == "worktrees" and not os.path.exists(private):
        return os.path.dirname(os.path.dirname(private)), True
    return private, False


def first_line(path: str) -> str:
    """Returns "" for anything but a regular file that can be read, and for a line that cannot be a path."""
    if not os.path.isfile(path):
        return ""
    try:
        with open(path, "rb") as file:
            line = file.readline(4096)
    except OSError:
        return ""
    return "" if b"\0" in line else os.fsdecode(line).rstrip("\r\n")


class ThisMachine:
    def exists(self, path: str) -> bool:
        return os.path.lexists(path)

    def lies_in_project(self, directory: str, root: str) -> bool:
        """Symlinks are followed, and any worktree of the project at `root` counts."""
        if "\0" in directory:
            return False
        return bool(places(os.path.join(os.path.realpath(os.path.expanduser(directory)), "_"), root))

    def on_path(self, program: str) -> bool:
        folders = os.environ.get("PATH", "").split(os.pathsep)
        paths = (os.path.join(folder, program) for folder in folders if folder)
        return any(os.path.isfile(path) and os.access(path, os.X_OK) for path in paths)
