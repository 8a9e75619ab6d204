"""A throw-away copy of a project, for one run of a trial. Nothing in it leads to the real one, but it is no sandbox."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from myerror.app.trials import Place, environment
from myerror.health.paths import data_dir
from myerror.host import exported_lessons
from myerror.host.repository_copy import Repositories, bare_repository_at, git, hide_change, repository_at, rewrite

_MOST_OUTSIDE_BYTES = 2 * 2**30
# Where a virtual environment keeps its own path, and that of a project installed with `pip install -e`.
_VENV_PATHS = ("bin/*", "Scripts/*", *(f"**/site-packages/{name}" for name in ("*.pth", "*.egg-link", "__editable__*")))


def holds_home(project: str) -> bool:
    return Path.home().resolve().is_relative_to(project)


@contextmanager
def temporary(source: str | None, files: Mapping[str, str], cwd: str | None = None) -> Iterator[Place]:
    """Yields the copy's top directory, or its counterpart of `cwd`. Its parent is the run's own too."""
    with tempfile.TemporaryDirectory(prefix="my-error-trial-") as folder:
        copy = Path(folder).resolve() / "project"
        env = make(source, copy, files)
        start = os.path.normpath(copy / os.path.relpath(cwd, source)) if source and cwd else str(copy)
        yield Place({**env, "PWD": start}, start)


def make(source: str | None, target: Path, files: Mapping[str, str]) -> dict[str, str]:
    """Returns the environment for a run in it. With no source, the copy is a new repository.

    `files` are written over it. What it needs beside the project goes into the parent of `target`.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    if source is None:
        git("init", "-q", target)
    env = environment() if source is None else _Copy(Path(source).resolve(), target).make()
    for name, text in files.items():
        path = target / name
        if target not in path.resolve().parents:
            raise OSError(f"{name} leads out of the copy through a link")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="replace")
        if text.startswith("#!"):
            path.chmod(0o755)
    return env


class _Copy:
    def __init__(self, source: Path, target: Path) -> None:
        self._source, self._target, self._outside = source, target, target.parent / "outside"
        self._left_out = {target.parent, Path(data_dir()).resolve()}
        self._roots = {str(source): str(target)}
        if top := repository_at(source):  # A linked worktree's settings and hooks name the main one.
            self._roots[str(top.shared)] = str(target / ".git")
            if top.shared.name == ".git" and not holds_home(str(top.shared.parent)):
                self._roots[str(top.shared.parent)] = str(target)
        longest_first = "|".join(map(re.escape, sorted(self._roots, key=len, reverse=True)))
        self._real_path = re.compile(rf"(?<![\w.-])(?:{longest_first})(?![\w.-])")
        self._repositories = Repositories(source, target.parent, self._moved)
        self._links: list[tuple[Path, Path]] = []
        self._changed: list[Path] = []
        self._copied_outside: list[Path] = []
        self._outside_bytes = 0

    def make(self) -> dict[str, str]:
        self._copy(self._source, self._target)
        for real, link in self._links:  # The list grows as what lies outside is copied.
            self._link(real, link)
        for path in self._changed:
            hide_change(path)
        moved = {name: self._moved(value) for name, value in environment().items()}
        return {**moved, **self._repositories.variables()}

    def _moved(self, text: str) -> str:
        return self._real_path.sub(lambda found: self._roots[found[0]], text)

    def _copy(self, real: Path, copy: Path) -> None:
        """Copies a file or a folder. A socket or a pipe is left out. A hard link becomes a file of its own."""
        if real.is_symlink():
            self._links.append((real, copy))
        elif real.is_dir() and (real == self._source or real not in self._left_out):
            self._copy_folder(real, copy)
        elif real.is_file() and not copy.exists():
            self._count(real)
            shutil.copy2(real, copy)
            if exported_lessons.take_out(copy):
                self._changed.append(copy)

    def _copy_folder(self, real: Path, copy: Path) -> None:
        copy.mkdir(parents=True, exist_ok=True)
        if bare := bare_repository_at(real):
            self._repositories.copy(bare, copy)
            return
        if repository := repository_at(real):
            self._repositories.copy(repository, copy)
        names = os.listdir(real)
        for name in names:
            if name != ".git":
                self._copy(real / name, copy / name)
        if "pyvenv.cfg" in names:
            for path in filter(Path.is_file, [path for pattern in _VENV_PATHS for path in copy.glob(pattern)]):
                if not path.is_symlink():
                    rewrite(path, self._moved)

    def _count(self, file: Path) -> None:
        if not file.is_relative_to(self._source):
            self._outside_bytes += file.stat().st_size
            if self._outside_bytes > _MOST_OUTSIDE_BYTES:
                raise OSError(f"the project's links lead to over 2 GB outside it, such as {file.parent}")

    def _link(self, real: Path, link: Path) -> None:
        if os.path.lexists(link):
            return
        text, end = os.readlink(real), Path(os.path.realpath(real))
        direct = os.path.normpath(real.parent / text)
        if not end.is_relative_to(self._source):
            text = str(self._stand_in(end))
        elif not self._stays_inside(real, text) or os.path.realpath(direct) != str(end):
            text = os.path.relpath(self._target / end.relative_to(self._source), link.parent)
        link.symlink_to(text)

    def _stays_inside(self, link: Path, text: str) -> bool:
        """Returns whether the link's own words never leave the project. If so they are kept, and git sees no change."""
        if os.path.isabs(text) or not link.is_relative_to(self._source):
            return False
        steps = Path(text).parts
        passed = (os.path.normpath(link.parent.joinpath(*steps[: n + 1])) for n in range(len(steps)))
        return all(Path(os.path.realpath(path)).is_relative_to(self._source) for path in passed)

    def _stand_in(self, end: Path) -> Path:
        """Returns what a link out of the project leads to instead: a copy, unless it is the system's."""
        mirrored = self._mirrored(end)
        if self._source.is_relative_to(end):  # A folder above the project holds only the way back down.
            way_back = self._mirrored(self._source)
            way_back.parent.mkdir(parents=True, exist_ok=True)
            if not way_back.is_symlink():
                way_back.symlink_to(self._target)
        elif _is_the_systems(end) and not any(map(end.is_relative_to, self._roots)):
            return end
        else:
            mirrored.parent.mkdir(parents=True, exist_ok=True)
            if not any(end.is_relative_to(real) for real in self._copied_outside):
                self._copied_outside.append(end)
                self._copy(end, mirrored)
        return mirrored

    def _mirrored(self, path: Path) -> Path:
        return self._outside.joinpath(*path.parts[1:])


def _is_the_systems(path: Path) -> bool:
    """Returns whether this is a device, something that the user cannot change, or an installed program, which finds its
    libraries from where it lies."""
    if path.is_file() and path.parent.name in ("bin", "sbin") and os.access(path, os.X_OK):
        return True
    return path.is_char_device() or (os.path.exists(path) and not os.access(path, os.W_OK))
