"""A project as the disk and git show it now, for the triggers that ask."""

from __future__ import annotations

import os

from myerror.app import workplace
from myerror.app.bounded_search import BoundedSearch
from myerror.core.inputs import storable
from myerror.core.shell.places import spelled
from myerror.core.triggers.git import Index

_GIT_PATIENCE = 2.0
_MOST_SLOW_EXPRESSIONS = 3
_MOST_BYTES_READ = 2_000_000
_MOST_EXPANDED = 200
_MOST_FILES = 20_000
_DEFAULT_BRANCHES = ("main", "master", "trunk", "develop")
_IN_A_REFTABLE = ".invalid"  # HEAD names this branch when the real one is in a reftable.


class Disk:
    def __init__(self, root: str, search: BoundedSearch | None = None, *, is_neighbour: bool = False) -> None:
        """`root` is the top of a worktree, or else the launch directory. The call did not start in a neighbour's."""
        self.search = search or BoundedSearch(_MOST_SLOW_EXPRESSIONS)
        self._is_neighbour = is_neighbour
        self.added = self.search.added
        self._root = root
        self._answers: dict[tuple[str, ...], str] = {}
        self._places: dict[str, list[str]] = {}

    @property
    def ignores_case(self) -> bool:
        probe = os.path.join(self._root, ".git") if os.path.lexists(os.path.join(self._root, ".git")) else self._root
        folder, name = os.path.split(probe)
        other = os.path.join(folder, name.swapcase())
        return other != probe and os.path.exists(other) and os.path.exists(probe) and os.path.samefile(probe, other)

    def places(self, path: str) -> list[str]:
        if path not in self._places:
            self._places[path] = workplace.places(os.path.expanduser(path), self._root)
        return self._places[path]

    def full_paths(self, path: str) -> list[str]:
        home, typed = spelled(os.path.expanduser("~")), os.path.expanduser(path)
        paths = [spelled(typed), spelled(os.path.realpath(typed))]
        return [*("~" + each[len(home) :] for each in paths if each.startswith(home + "/")), *paths]

    def lies_elsewhere(self, paths: list[str]) -> bool:
        """The session's own rules still hold in a folder that is no repository's, such as /tmp."""
        if any(self.places(f"{path}/_") for path in paths):
            return False
        return self._is_neighbour or (bool(paths) and all(map(self.top_of, paths)))

    def top_of(self, directory: str) -> str:
        return workplace.worktree_top(os.path.expanduser(directory))

    def is_a_path(self, path: str) -> bool:
        """A name that is both a branch and a path is the branch to `git checkout`."""
        path = os.path.expanduser(path)
        folder, name = os.path.split(path)
        return os.path.lexists(path) and not self._git(folder, "for-each-ref", f"refs/heads/{name}")

    def text_of(self, path: str) -> str:
        if not os.path.isfile(path):  # Opening a pipe would hang the hook.
            return ""
        try:
            with open(path, encoding="utf-8", errors="replace") as file:
                return file.read(_MOST_BYTES_READ)
        except OSError:
            return ""

    def branch(self, directory: str) -> str:
        """It is read from the files where possible, because starting git costs as much as the rest of a hook."""
        top = self.top_of(directory)
        if not top:
            return ""
        private = os.path.join(top, ".git")
        if os.path.isfile(private):
            private = os.path.join(top, self.text_of(private).strip().removeprefix("gitdir:").strip())
        _, is_branch, name = self.text_of(os.path.join(private, "HEAD")).strip().partition("ref: refs/heads/")
        return (
            self._git(top, "branch", "--show-current").strip() if name == _IN_A_REFTABLE else name if is_branch else ""
        )

    def previous_branch(self, directory: str) -> str:
        return self._git(self.top_of(directory), "rev-parse", "--abbrev-ref", "@{-1}").strip()

    def may_be_a_folder(self, path: str) -> bool:
        return os.path.isdir(os.path.expanduser(path))

    def expanded(self, path: str) -> list[str]:
        from glob import iglob
        from itertools import islice

        return list(islice(iglob(os.path.expanduser(path)), _MOST_EXPANDED))

    def index(self, directory: str) -> Index:
        top = self.top_of(directory)

        def unstaged() -> dict[str, bool]:
            return {**dict.fromkeys(self._untracked(top), False), **dict.fromkeys(self._diff(top), True)}

        def is_ignored(path: str) -> bool:
            return bool(self._git(top, "check-ignore", "--", path))

        return Index(set(self._diff(top, "--cached")), unstaged, os.path.lexists, self.top_of, is_ignored)

    def differing(self, directory: str) -> list[str]:
        top = self.top_of(directory)
        wanted = ["refs/remotes/origin/HEAD"]
        wanted += [f"refs/{where}/{name}" for name in _DEFAULT_BRANCHES for where in ("remotes/origin", "heads")]
        present = self._git(top, "for-each-ref", "--format=%(refname)", *wanted).split()
        default = next((name for name in wanted if name in present), "HEAD")
        return [
            *self._diff(top, self._git(top, "merge-base", "HEAD", default).strip() or "HEAD"),
            *self._untracked(top),
        ]

    def _diff(self, top: str, *against: str) -> list[str]:
        return self._files(top, "diff", "--name-only", "-z", "--no-renames", *against, "--")

    def _untracked(self, top: str) -> list[str]:
        return self._files(top, "ls-files", "-z", "--others", "--exclude-standard")

    def _files(self, top: str, *words: str) -> list[str]:
        return [f"{top}/{name}" for name in self._git(top, *words).split("\0")[:_MOST_FILES] if name]

    def _git(self, directory: str, *words: str) -> str:
        """What git prints, which is nothing if it fails or is slow."""
        if directory and (directory, *words) not in self._answers:
            self._answers[(directory, *words)] = _run_git(directory, words)
        return self._answers.get((directory, *words), "")


def _run_git(directory: str, words: tuple[str, ...]) -> str:
    import subprocess

    # Without the first setting git would run the repository's monitor command, and without the second it may lock.
    argv = ["git", "-c", "core.fsmonitor=", "--no-optional-locks", "-C", directory, *words]
    folders = os.pathsep.join(folder for folder in os.get_exec_path() if os.path.isabs(folder))
    try:
        done = subprocess.run(
            argv,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_GIT_PATIENCE,
            env={**os.environ, "PATH": folders},
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return ""
    return storable(os.fsdecode(done.stdout).replace("\0", "\n")).replace("\n", "\0" if "-z" in words else "\n")
