"""What the git commands of a call do to the branch and the index, worked out before any of them has run."""

from __future__ import annotations

from myerror.core.shell.anatomy import names
from myerror.core.shell.places import is_within, joined
from myerror.core.triggers.commands import Line
from myerror.core.triggers.globs import has_wildcards, matches
from myerror.core.triggers.steps import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Checkouts(Protocol):
        def top_of(self, directory: str) -> str: ...

        def is_a_path(self, path: str) -> bool: ...

        def branch(self, directory: str) -> str: ...

        def previous_branch(self, directory: str) -> str: ...


EVERY_BRANCH = "(every branch)"
_MOST_ASKED = 20  # Each question about an ignored file starts git.
_NEW_BRANCH = names("-b -B -c -C --create --force-create --orphan")
# The options of `push` and `commit` whose values would pass for operands.
_VALUED = names(
    "-o --push-option --receive-pack -F --author --date --fixup --squash --trailer -t --template --cleanup "
    "--reuse-message --reedit-message"
)


class GitCommand:
    def __init__(self, step: Step) -> None:
        self.line = line = Line(step.argv)
        self.verb = line.head.removeprefix("git ").partition(" ")[0]
        self.directory = step.directory
        for option, value in zip(step.argv, step.argv[1:]):
            if option == self.verb:
                break
            if option == "-C":
                self.directory = None if "$" in value else joined(self.directory, value)
        values = {value for option, value in line.options if option in _VALUED}
        self.operands = [word for word in line.operands if word not in values]


def git_command(step: Step) -> GitCommand | None:
    return GitCommand(step) if step.program == "git" else None


def branches(step: Step, earlier: list[Step], here: Checkouts) -> list[str]:
    """The branch on which a step runs, or those that it pushes to. It is empty when that cannot be known."""
    git = git_command(step)
    current = branch_in((git or step).directory, earlier, here)
    if git is None or git.verb != "push":
        return [current] if current else []
    if git.line.has("--all") or git.line.has("--mirror"):
        return [EVERY_BRANCH]
    refspecs = git.operands[1:] or ([] if git.line.has("--tags") else ["HEAD"])
    targets = [refspec.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/") for refspec in refspecs]
    return [each for target in targets if (each := current if _is_current_branch(target) else target)]


def branch_in(directory: str | None, earlier: list[Step], here: Checkouts) -> str:
    """The branch of a directory once the earlier steps of the call have run."""
    if directory is None:
        return ""
    for at, step in reversed(list(enumerate(earlier))):
        git = git_command(step)
        if git and (made := _made_worktree(git, directory)) is not None:
            return made
        if git and git.directory and here.top_of(git.directory) == here.top_of(directory):
            switched = _switched_to(git, here)
            if switched is not None:
                return _previous_branch(directory, earlier[:at], here) if switched == "-" else switched
        elif step.argv[:3] == ["gh", "pr", "checkout"]:
            return ""
    return here.branch(directory)


def _previous_branch(directory: str, earlier: list[Step], here: Checkouts) -> str:
    switches = [at for at, git in enumerate(map(git_command, earlier)) if git and _switched_to(git, here) is not None]
    return branch_in(directory, earlier[: switches[-1]], here) if switches else here.previous_branch(directory)


def _made_worktree(git: GitCommand, directory: str) -> str | None:
    """The branch of the worktree that this command makes, if the directory lies in that."""
    created = [value for option, value in git.line.options if option in _NEW_BRANCH and value]
    operands = [word.text for word in git.line.words if word.option not in ("-C", *_NEW_BRANCH)][2:]
    top = joined(git.directory, operands[0]) if git.line.head.startswith("git worktree add") and operands else None
    if top is None or not is_within(directory, top):
        return None
    return "" if git.line.has("--detach") else [*created, *operands[1:], top.rpartition("/")[2]][0]


def _is_current_branch(word: str) -> bool:
    return word in ("HEAD", "@") or "--show-current" in word or "--abbrev-ref" in word


def _switched_to(git: GitCommand, here: Checkouts) -> str | None:
    """None if it stays on its branch, and "" if it goes to one that is not known. "-" is the one before."""
    if git.verb == "branch" and (git.line.has("--move") or git.line.has("-M")):
        renamed = [value for option, value in git.line.options if option == "-m"] + git.operands
        return renamed[0] if len(renamed) == 1 else None
    if git.verb not in ("checkout", "switch"):
        return None
    created = [value for option, value in git.line.options if option in _NEW_BRANCH and value]
    if created:
        return created[-1]
    if git.line.has("--") or len(git.operands) != 1:
        return None
    name = git.operands[0]
    if git.verb == "checkout" and here.is_a_path(joined(git.directory, name) or name):
        return None
    if "$" in name or git.line.has("--detach"):
        return ""
    return name.partition("/")[2] if git.line.has("--track") or git.line.has("-t") else name


class Index:
    """The files that are staged, as the commands that it is given change them. Paths are absolute."""

    def __init__(
        self,
        staged: set[str],
        unstaged: Callable[[], dict[str, bool]],
        exists: Callable[[str], bool],
        top_of: Callable[[str], str],
        is_ignored: Callable[[str], bool],
    ) -> None:
        """`unstaged` gives the other changed files, each with whether git tracks it."""
        self.staged = staged
        self.written: dict[str, bool] = {}  # These are changed too, but `unstaged` does not know it.
        self._unstaged, self._exists, self._top_of = unstaged, exists, top_of
        self._is_ignored = is_ignored
        self.committed: set[str] = set()

    def copy(self) -> Index:
        index = Index(set(self.staged), self._unstaged, self._exists, self._top_of, self._is_ignored)
        index.written, index.committed = dict(self.written), set(self.committed)
        return index

    def apply(self, step: Step) -> None:
        for path in step.written():
            self.note_written(path, tracked=self._exists(path))
        git = git_command(step)
        if git is None or git.directory is None or git.line.has("--dry-run"):
            return
        if git.verb in ("add", "stage"):
            self.staged |= self._added(git)
        elif git.verb == "mv":
            self.staged.update(step.written())
        elif git.verb == "commit":
            included = self.committed_by(git)
            self.committed |= included
            self.staged -= included
            self.written = {path: tracked for path, tracked in self.written.items() if path not in included}
        elif git.verb == "reset" or git.line.has("--staged") or git.line.has("--cached"):
            self._unstage(git)

    def note_written(self, path: str, *, tracked: bool) -> None:
        self.written.setdefault(path, tracked or path in self.committed)

    def committed_by(self, git: GitCommand) -> set[str]:
        if git.operands:
            own = self._chosen(git, {*self.staged, *self._changed(tracked_only=True)})
            return own | self.staged if git.line.has("-i") or git.line.has("--include") else own
        return self._chosen(
            git, self.staged | self._changed(tracked_only=True) if git.line.has("--all") else self.staged
        )

    def _added(self, git: GitCommand) -> set[str]:
        changed = self._changed(tracked_only=git.line.has("--update"))
        if not git.operands and not (git.line.has("--all") or git.line.has("--update")):
            return set()
        # A file that is named but not yet there is made earlier in the call, and an ignored one needs force.
        named = [joined(git.directory, word) for word in git.operands if word[:1] not in ":$"]
        made = {path for path in named if path and not self._exists(path)}
        forced = {path for path in named if path and git.line.has("--force")}
        chosen = self._chosen(git, changed | made | forced)
        unsure = [] if git.line.has("--force") else sorted(chosen & {*self.written, *made})
        return chosen - {path for path in unsure[:_MOST_ASKED] if self._is_ignored(path)}

    def _unstage(self, git: GitCommand) -> None:
        if git.verb not in ("reset", "restore", "rm") or git.line.has("--soft"):
            return
        git.operands = [word for word in git.operands if not word.startswith("HEAD")]
        for path in self._chosen(git, self.staged):
            self.staged.remove(path)
            self.written.setdefault(path, False)

    def _changed(self, *, tracked_only: bool) -> set[str]:
        changed = {path: tracked for path, tracked in self._unstaged().items() if path not in self.committed}
        return {path for path, tracked in {**self.written, **changed}.items() if tracked or not tracked_only}

    def _chosen(self, git: GitCommand, paths: set[str]) -> set[str]:
        """The paths that a command's pathspecs choose, which is all in its worktree if it has none."""
        marks = (":!", ":^", ":(exclude)")
        left_out = [word.removeprefix(mark) for word in git.operands for mark in marks if word.startswith(mark)]
        wanted = [word for word in git.operands if not word.startswith(marks)] or [":/"]
        top = self._top_of(git.directory or "")

        def is_named(path: str, pathspec: str) -> bool:
            target = top if pathspec == ":/" else joined(git.directory, pathspec) or ""
            return is_within(path, target) or (has_wildcards(target) and matches(f"{target}*", path))

        return {
            path
            for path in paths
            if any(is_named(path, each) for each in wanted) and not any(is_named(path, each) for each in left_out)
        }
