"""Git directories for a project's copy: the same history, index and settings, with no way back to the real ones."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from myerror.app.children import Finished
from myerror.app.trials import environment

# What the worktrees of one repository share. The rest belongs to a single worktree.
_SHARED = frozenset(("objects", "refs", "packed-refs", "reftable", "logs", "info", "shallow", "lfs", "rr-cache"))
# These name other repositories and worktrees, or are made anew.
_NOT_COPIED = frozenset((
    "config", "config.worktree", "commondir", "gitdir", "locked", "worktrees", "modules", "remotes", "branches",
    "hooks", "FETCH_HEAD",
))  # fmt: skip
_LEADS_ELSEWHERE = re.compile(
    r"include\..*|includeif\..*|core\.(worktree|fsmonitor)|extensions\.worktreeconfig|lfs\.(url|pushurl|storage)"
    r"|remote\..*\.(?!(fetch|push|tagopt|promisor|partialclonefilter)$)[^.]*"
)
_NAMES_A_REMOTE = re.compile(r"branch\..*\.(push)?remote|remote\.pushdefault")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


class Setting(NamedTuple):
    key: str
    value: str


class Repository(NamedTuple):
    folder: Path  # its worktree, or itself if it is bare
    own: Path  # the git directory of that worktree
    shared: Path  # the one that holds the history


def repository_at(folder: Path) -> Repository | None:
    """Returns the repository whose top is this folder.

    `.git` may be a directory, a link to one, or a file that names one.
    """
    own = folder / ".git"
    if own.is_file():
        own = folder / _first_line(own).removeprefix("gitdir:").strip()
    if not os.path.lexists(own / "HEAD"):
        return None
    shared = own / _first_line(own / "commondir") if (own / "commondir").is_file() else own
    return Repository(folder, own.resolve(), shared.resolve())


def bare_repository_at(folder: Path) -> Repository | None:
    """Returns the bare repository in this folder if it names another.

    Any other may be test data, and is copied byte for byte.
    """
    if not ((folder / "HEAD").is_file() and (folder / "objects").is_dir() and (folder / "config").is_file()):
        return None
    names_others = re.search(rb"(?i)\[(remote|url|include)|worktree|hookspath", (folder / "config").read_bytes())
    if names_others or any((folder / name).exists() for name in ("worktrees", "objects/info/alternates")):
        return Repository(folder, folder, folder)
    return None


class Repositories:
    """Copies the repositories of one project. `moved` turns each real path in a text into the copy's."""

    def __init__(self, source: Path, scratch: Path, moved: Callable[[str], str]) -> None:
        self._source, self._scratch, self._moved = source, scratch, moved
        self._objects: dict[Path, Path] = {}  # by shared directory, so that its worktrees need one copy of them
        self._submodule_urls: list[str] = []

    def copy(self, real: Repository, target: Path) -> None:
        bare = real.folder == real.own
        git_dir = target if bare else target / ".git"
        self._copy_files(real, git_dir)
        settings = _settings(real.own, local=True)
        remotes = {key[7:].rpartition(".")[0] for key, _ in settings if re.fullmatch(r"remote\..+\.(push)?url", key)}
        kept = [each for each in self._harmless(settings, remotes) if each.key not in ("core.bare", "core.hookspath")]
        kept += [Setting("core.bare", str(bare).lower()), *self._copy_hooks(real, dict(settings), git_dir)]
        _write(git_dir / "config", kept)
        if real.own != real.shared:
            _take_head(real, git_dir)
        for name in sorted(remotes):
            url = str(self._stand_in(git_dir, name, dict(settings).get("extensions.objectformat")))
            kept += [Setting(f"remote.{name}.url", url), Setting(f"remote.{name}.pushurl", url)]
        _write(git_dir / "config", kept)
        listed = git("config", "-z", "--file", real.folder / ".gitmodules", "--get-regexp", r"\.url$", may_fail=True)
        self._submodule_urls += [each.partition("\n")[2] for each in listed.split("\0")]

    def variables(self) -> dict[str, str]:
        """Returns the variables for a run.

        The user's own git settings are copied too, because they can name remotes, and a run can change them.
        """
        top = repository_at(self._source)
        settings = self._harmless(_settings(top.own if top else self._scratch, local=False), set())
        # `git submodule sync` and `update --init` take the real addresses from .gitmodules again.
        closed = f"url.{self._scratch}/no-push/.pushinsteadof"
        settings += [Setting(closed, url) for url in self._submodule_urls if url and not url.startswith(".")]
        _write(self._scratch / "gitconfig", settings)
        return {
            "GIT_CONFIG_GLOBAL": str(self._scratch / "gitconfig"),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(self._scratch.parent),
        }

    def _copy_files(self, real: Repository, git_dir: Path) -> None:
        linked = real.own != real.shared
        names = _SHARED if linked else set(os.listdir(real.own)) - _NOT_COPIED
        _copy_entries(real.shared, git_dir, names - {"objects"})
        if linked:
            _copy_entries(real.own, git_dir, set(os.listdir(real.own)) - _NOT_COPIED - {"reftable"})
        objects = git_dir / "objects"
        first = self._objects.setdefault(real.shared, objects)
        if first == objects:
            _copy_objects(real.shared / "objects", objects, set())
        else:
            _borrow(objects, first)

    def _copy_hooks(self, real: Repository, settings: dict[str, str], git_dir: Path) -> list[Setting]:
        """Returns the setting that finds them, if they are among the project's own files."""
        named = settings.get("core.hookspath")
        hooks = (real.folder / os.path.expanduser(named)).resolve() if named else real.shared / "hooks"
        if named and hooks.is_relative_to(self._source) and not hooks.is_relative_to(real.shared):
            return [Setting("core.hookspath", self._moved(str(hooks)))]
        _copy_entries(hooks, git_dir / "hooks", os.listdir(hooks) if hooks.is_dir() else ())
        for hook in filter(Path.is_file, (git_dir / "hooks").iterdir()):
            original = (hooks / hook.name).resolve()
            if original.is_relative_to(self._source) and not original.is_relative_to(real.shared):
                hook.unlink()
                hook.symlink_to(self._moved(str(original)))
            else:
                rewrite(hook, self._moved)
        return [Setting("core.hookspath", str(git_dir / "hooks"))] if named else []

    def _harmless(self, settings: list[Setting], remotes: set[str]) -> list[Setting]:
        kept = []
        for key, value in settings:
            if re.fullmatch(r"submodule\..+\.url", key):
                kept.append(Setting(key.removesuffix("url") + "active", "true"))
            elif key.startswith("url."):  # Only a rule for how to reach a host is kept: dependencies may need it.
                kept += [Setting(key, value)] if re.fullmatch(r"\w+://[^/]+/?", value) and ":" in key else []
            elif not (_LEADS_ELSEWHERE.fullmatch(key) or (_NAMES_A_REMOTE.fullmatch(key) and value not in remotes)):
                kept.append(Setting(key, self._moved(value)))
        return kept

    def _stand_in(self, git_dir: Path, remote: str, object_format: str | None) -> Path:
        """Returns a throw-away remote with the branches last fetched, so that a case can still fetch and push."""
        (self._scratch / "remotes").mkdir(exist_ok=True)
        path = self._scratch / "remotes" / f"{len(os.listdir(self._scratch / 'remotes'))}.git"
        git(
            "init",
            "-q",
            "--bare",
            "--template=",
            *([f"--object-format={object_format}"] if object_format else []),
            path,
        )
        _borrow(path / "objects", git_dir / "objects")
        _copy_entries(git_dir, path, ["shallow"])
        prefix = f"refs/remotes/{remote}/"
        fetched = git("--git-dir", git_dir, "for-each-ref", "--format=%(refname) %(objectname)", prefix, may_fail=True)
        branches = [line.removeprefix(prefix) for line in fetched.split("\n") if line]
        updates = "".join(f"update refs/heads/{each}\n" for each in branches if not each.startswith("HEAD "))
        git("--git-dir", path, "update-ref", "--stdin", stdin=updates)
        return path


def hide_change(path: Path) -> None:
    """Keeps `git diff` from showing what the file held, and `git checkout` from bringing it back."""
    git("-C", path.parent, "update-index", "--skip-worktree", "--", path.name, may_fail=True)


def rewrite(path: Path, change: Callable[[str], str]) -> None:
    """Leaves a binary file alone, and keeps a text file's permissions."""
    content, mode = path.read_bytes(), path.stat().st_mode
    if b"\0" not in content and (changed := os.fsencode(change(os.fsdecode(content)))) != content:
        path.unlink()
        path.write_bytes(changed)
        path.chmod(mode)


def git(*words: str | Path, stdin: str = "", may_fail: bool = False) -> str:
    argv = ["git", *map(str, words)]
    done = subprocess.run(argv, input=os.fsencode(stdin), env=environment(), capture_output=True)
    if done.returncode and not may_fail:
        raise OSError(f"git {Finished(done.returncode, '', done.stderr.decode(errors='replace')).complaint()}")
    return os.fsdecode(done.stdout)


def _settings(git_dir: Path, *, local: bool) -> list[Setting]:
    """Returns the repository's own settings or the user's, with those of the files that they include."""
    fields = git("--git-dir", git_dir, "config", "--list", "--show-scope", "-z").split("\0")
    entries = [entry for scope, entry in zip(fields[::2], fields[1::2]) if (scope in ("local", "worktree")) == local]
    return [Setting(*entry.split("\n", 1)) if "\n" in entry else Setting(entry, "true") for entry in entries]


def _write(path: Path, settings: list[Setting]) -> None:
    lines = []
    for key, value in settings:
        group, _, name = key.rpartition(".")
        section, dot, subsection = group.partition(".")
        heading = f'{section} "{subsection.translate(_ESCAPES)}"' if dot else section
        lines.append(f'[{heading}]\n\t{name} = "{value.translate(_ESCAPES)}"\n')
    path.write_bytes(os.fsencode("".join(lines)))


def _take_head(real: Repository, git_dir: Path) -> None:
    """Gives the copy the worktree's HEAD.

    In a reftable repository, a linked worktree's HEAD is not in the file of that name.
    """
    if branch := git("--git-dir", real.own, "symbolic-ref", "-q", "HEAD", may_fail=True).strip():
        git("--git-dir", git_dir, "symbolic-ref", "HEAD", branch)
    else:
        commit = git("--git-dir", real.own, "rev-parse", "HEAD").strip()
        git("--git-dir", git_dir, "-c", f"core.hooksPath={os.devnull}", "update-ref", "--no-deref", "HEAD", commit)


def _copy_objects(source: Path, target: Path, seen: set[Path]) -> None:
    """Copies a repository's objects, with those that it borrows from others."""
    seen.add(source.resolve())
    _copy_entries(source, target, set(os.listdir(source)) - {"info"})
    alternates = source / "info" / "alternates"
    for line in os.fsdecode(alternates.read_bytes()).splitlines() if alternates.is_file() else ():
        if (lender := (source / line).resolve()).is_dir() and lender not in seen:
            _copy_objects(lender, target, seen)


def _borrow(objects: Path, lender: Path) -> None:
    (objects / "info").mkdir(parents=True, exist_ok=True)
    (objects / "info" / "alternates").write_bytes(os.fsencode(os.path.relpath(lender, objects)) + b"\n")


def _copy_entries(source: Path, target: Path, names: Iterable[str]) -> None:
    """Copies the named entries, following links. Locks, sockets, other repositories and dead links are left out."""
    target.mkdir(parents=True, exist_ok=True)
    for name in set(names) - {".git"}:
        if (source / name).is_dir():
            _copy_entries(source / name, target / name, os.listdir(source / name))
        elif (source / name).is_file() and not name.endswith(".lock"):
            (target / name).unlink(missing_ok=True)
            shutil.copy2(source / name, target / name)


def _first_line(path: Path) -> str:
    return os.fsdecode(path.read_bytes()).partition("\n")[0].strip("\r\0")
