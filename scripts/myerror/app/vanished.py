"""Grouping the projects whose directories are gone by the repository that they seem to have been.

A group is only ever a suggestion: the user adopts it with `projects --merge`.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from glob import escape
from itertools import combinations

from myerror.core.keys import fingerprint

# Folders in which tools keep a repository's throw-away worktrees. The group is the repository's name.
_WORKTREE_LAYOUTS = (
    re.compile(r"/\.codex/worktrees/[^/]+/([^/]+)$"),
    re.compile(r"/\.?(?:workspaces|worktrees|claude-worktrees)/([^/]+)/[^/]+$"),
    re.compile(r"/([^/]+?)(?:[-._]+(?:worktrees|workspaces|wt))/.+$"),
)
_FOR_ANY_PROJECT = re.compile(
    r"(?i)^(/(home|users)/[^/]+|/root|/)$"
    r"|/(code|clients|desktop|dev|developer|documents|git|github|projects?|repos|repositories|src|tmp|work|workspaces?)$"
)
_SHARED_FILES = 3
_TELLING_DEPTH = 3  # Unrelated repositories share paths such as src/app/page.tsx, but rarely deeper ones.


@dataclass(frozen=True)
class Group:
    paths: list[str]
    patterns: list[str]  # For `projects --merge`: they match these paths, and no other project's.
    into: str  # the project on this disk that they seem to belong to, if there is one


def file_mark(place: str) -> int | None:
    """Returns a short fingerprint of an edited file's path from the top, if that path can tell repositories apart."""
    is_telling = place.count("/") >= _TELLING_DEPTH and not place.startswith((".", "/", "~"))
    return fingerprint(place) % 2**24 if is_telling else None


def groups(gone: list[str], present: list[str], files: Mapping[str, set[int]]) -> list[Group]:
    """Returns the groups, the largest first. `files` holds the `file_mark`s of what was edited in each project."""
    parts = [{path} for path in gone]
    parts = _joined(parts, lambda one, other: bool(_worktree_names(one) & _names(other)))
    parts = _joined(parts, lambda one, other: _shared(one, other, files) >= _SHARED_FILES)
    homes = {min(part): _home_of(part, present, files) for part in parts}
    parts = _joined(parts, lambda one, other: homes[min(one)] == homes[min(other)] != "")
    unexplained = {path for part in parts for path in part if len(part) == 1 and not (homes[path] or files.get(path))}
    parts = _joined(parts, lambda one, other: one | other <= unexplained and _are_siblings(one | other, present))
    found = [Group(sorted(part), _patterns(part, gone + present), homes[min(part)]) for part in parts]
    return sorted(found, key=lambda group: (-len(group.paths), group.paths))


def _joined(parts: list[set[str]], belong_together: Callable[[set[str], set[str]], bool]) -> list[set[str]]:
    whole = [set(part) for part in parts]
    for (first, one), (second, other) in combinations(enumerate(parts), 2):
        if whole[first] is not whole[second] and (belong_together(one, other) or belong_together(other, one)):
            taken = whole[second]
            whole[first] |= taken
            whole = [whole[first] if each is taken else each for each in whole]
    return list({id(each): each for each in whole}.values())


def _worktree_names(paths: set[str]) -> set[str]:
    return {name for path in paths if (name := _worktree_name(path))}


def _worktree_name(path: str) -> str:
    return next((found[1] for layout in _WORKTREE_LAYOUTS if (found := layout.search(path.replace("\\", "/")))), "")


def _names(paths: set[str]) -> set[str]:
    return {_worktree_name(path) or os.path.basename(path) for path in paths}


def _shared(one: set[str], other: set[str], files: Mapping[str, set[int]]) -> int:
    ours, theirs = ({mark for path in part for mark in files.get(path, ())} for part in (one, other))
    return len(ours & theirs)


def _home_of(part: set[str], present: list[str], files: Mapping[str, set[int]]) -> str:
    """Returns the one project on this disk that shares its files, or else its name."""
    names = _names(part) | {os.path.basename(os.path.dirname(path)) for path in part}
    by_files = [path for path in present if _shared(part, {path}, files) >= _SHARED_FILES]
    by_name = [path for path in present if os.path.basename(path) in names and not _FOR_ANY_PROJECT.search(path)]
    found = by_files or by_name
    return found[0] if len(found) == 1 else ""


def _are_siblings(paths: set[str], present: list[str]) -> bool:
    folder, *others = {os.path.dirname(path) for path in paths}
    return not (others or _FOR_ANY_PROJECT.search(folder) or folder in map(os.path.dirname, present))


def _patterns(paths: set[str], every_path: list[str]) -> list[str]:
    found: list[str] = []
    left = set(paths)
    for folder, count in sorted(Counter(map(os.path.dirname, paths)).items()):
        pattern = os.path.join(escape(folder), "*")
        matched = {path for path in every_path if fnmatchcase(path, pattern)}
        if count > 1 and matched <= left and not _FOR_ANY_PROJECT.search(folder):
            found.append(pattern)
            left -= matched
    return [*sorted(left), *found]
