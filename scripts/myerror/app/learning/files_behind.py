"""The state on disk of the files behind a guard's mistake, whoever changed them."""

from __future__ import annotations

import os
import stat
import time

from myerror.app.workplace import repository_of
from myerror.core.fingerprint import fingerprint
from myerror.core.guards.cures import PATH, Cures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_MOST_BYTES = 256 * 1024
_MOST_MATCHES = 100


def look(cures: Cures, root: str) -> tuple[int, float]:
    """A fingerprint that is equal in every worktree where they are the same, and when one of them last changed."""
    seen = [
        *((pattern, path, _text(path)) for pattern in cures.files for path in _found(pattern, root)),
        *((pattern, path, _text(path, word)) for pattern, word in cures.lines for path in _found(pattern, root)),
        *((pattern, path, "here") for pattern in cures.arrivals for path in _found(pattern, root)),
    ]
    seen = [each for each in seen if each[2]]
    # A program's own time is often older or newer than its arrival, so it only tells one version from another.
    version = [str(_modified(path)) for path in _found(f"{PATH}/{cures.program}", root)][:1] if cures.program else []
    state = fingerprint(*sorted({f"{pattern} {text}" for pattern, _, text in seen}), *version)
    return state, max((_modified(path) for _, path, _ in seen), default=0.0)


def state_at(cures: Cures, root: str, moment: float) -> int | None:
    """None if they have changed since that moment."""
    state, changed_at = look(cures, root)
    return None if moment < changed_at <= time.time() else state


def _found(pattern: str, root: str) -> Iterator[str]:
    top, _, rest = pattern.partition("/")
    if top == PATH:
        folders = [folder for folder in os.environ.get("PATH", "").split(os.pathsep) if os.path.isabs(folder)]
    elif top == "~":
        folders = [os.path.expanduser("~")]
    elif top == ".git":  # A worktree shares the main one's.
        folders, rest = [(repository_of(root) or (root, root))[0]], pattern
    else:
        folders, rest = [root], pattern
    for folder in folders:
        yield from _matching(folder, rest)


def _matching(folder: str, pattern: str) -> list[str]:
    """Each name may hold one `*`."""
    if "*" not in pattern:
        path = os.path.join(folder, pattern)
        return [path] if os.path.exists(path) else []
    before, _, after = pattern.partition("*")
    parent, start = os.path.split(os.path.join(folder, before))
    end, _, rest = after.partition("/")
    try:
        names = sorted(name for name in os.listdir(parent) if name.startswith(start) and name.endswith(end))
    except (OSError, ValueError):
        return []
    paths = [os.path.join(parent, name) for name in names if name != "node_modules"][:_MOST_MATCHES]
    return [found for path in paths for found in _matching(path, rest)] if rest else paths


def _text(path: str, word: str = "") -> str:
    """Empty for anything but a readable regular file, since opening a pipe would hang the hook."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            return ""
        with open(path, encoding="utf-8", errors="replace") as file:
            text = file.read(_MOST_BYTES)
    except OSError:
        return ""
    return "\n".join(line for line in text.split("\n") if word in line) if word else text or "empty"


def _modified(path: str) -> float:
    try:
        return os.stat(path).st_mtime
    except OSError:
        return 0.0
