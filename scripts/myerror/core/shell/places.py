"""Paths as text. A place is a path from the top of the worktree, so it holds in every worktree."""

from __future__ import annotations

import re
from functools import lru_cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from myerror.core.shell.script import Command

    class Located(Protocol):
        """A call, as far as its paths go."""

        cwd: str
        root: str


_LONGEST_PATH = 1024
_DRIVE = (":/", ":\\")  # What follows its letter.
_HOME = r"(?:/home|(?:[A-Z]:)?/Users)/[^/]+|/root(?![^/])"


def is_absolute(path: str) -> bool:
    return path.startswith(("/", "~")) or path[1:3] in _DRIVE


def spelled(path: str, beside: str | None = "") -> str:
    """`C:/x` for `C:\\x` and `c:/x`. Also for Git Bash's `/c/x`, if the path `beside` it is on a drive."""
    if path[1:3] not in _DRIVE and not (beside and beside[1:3] in _DRIVE):
        return path
    path = path.replace("\\", "/")
    if path[:1] == "/" and path[1:2].isalpha() and path[2:3] in ("", "/"):
        path = f"{path[1]}:/{path[3:]}"
    return path[0].upper() + path[1:] if path[1:3] in _DRIVE else path


def home_of(path: str) -> str:
    """The home directory that holds `path`, or "". Only its spelling can tell, for another machine's history."""
    home = re.match(_HOME, spelled(path))
    return home[0] if home else ""


def joined(base: str | None, path: str) -> str | None:
    """`path` seen from `base`, without `.` and inner `..`. None stands for a directory that is not known."""
    if ":" in path or (base and ":" in base):
        base, path = base and spelled(base, path), spelled(path, base)
    if not is_absolute(path):
        if base is None:
            return None
        path = f"{base}/{path}" if base and path else base or path
    if len(path) > _LONGEST_PATH:
        return None
    if not (path.startswith(".") or "/." in path or "//" in path or path.endswith("/")):
        return path
    top = path[:3] if path[1:3] == ":/" else "/" if path.startswith("/") else ""
    parts: list[str] = []
    for part in path[len(top) :].split("/"):
        if part == ".." and parts and parts[-1] not in ("..", "~"):
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return top + "/".join(parts)


def absolute(call: Located, command: Command, path: str = "") -> str | None:
    relative = joined(command.directory, path) if path else command.directory
    return None if relative is None else _located(call.cwd, call.root, relative)[0]


@lru_cache(maxsize=512)  # Most commands run where the last one did.
def _located(cwd: str, root: str, relative: str) -> tuple[str | None, str | None]:
    """A path from where the call started, as an absolute one and as a place."""
    found = joined(cwd.replace("\\", "/"), relative)
    return found, None if found is None else _seen_from(root, found)


def from_root(call: Located, path: str) -> str:
    """An absolute path as a place: "." for the top itself, and unchanged outside the worktree."""
    return _seen_from(call.root, path)


def _seen_from(root: str, path: str) -> str:
    root = root.replace("\\", "/").rstrip("/")
    if not is_within(path, root) or (path and not root):
        return path
    return spelled(path, root)[len(root) + 1 :] or "."


def place(call: Located, command: Command, path: str = "") -> str | None:
    """Where `command` runs, or where its operand `path` lies."""
    relative = joined(command.directory, path) if path else command.directory
    return None if relative is None else _located(call.cwd, call.root, relative)[1]


def route(call: Located, start: str, goal: str) -> str:
    """The path that leads from one place to another."""
    if is_absolute(goal):
        return goal
    if is_absolute(start):
        return joined(call.root, goal) or goal
    here, there = ([part for part in path.split("/") if part not in ("", ".")] for path in (start, goal))
    shared = 0
    while shared < min(len(here), len(there)) and here[shared] == there[shared]:
        shared += 1
    return "/".join([".."] * (len(here) - shared) + there[shared:]) or "."


def is_within(path: str, folder: str) -> bool:
    if folder[1:3] in _DRIVE or path[1:3] in _DRIVE:  # Windows ignores case.
        path, folder = spelled(path, folder).lower(), spelled(folder, path).lower().rstrip("/")
    return path == folder or path.startswith(folder + "/")
