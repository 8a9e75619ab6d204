"""A project as a transcript shows it, for matching calls that have already run. Today's disk cannot judge those."""

from __future__ import annotations

import re

from myerror.core.model import EDIT, OK, REFUSED, Call
from myerror.core.shell.places import home_of, is_within, spelled
from myerror.core.triggers import git
from myerror.core.triggers.matching import BEFORE, Scene
from myerror.core.triggers.session import SessionState
from myerror.core.triggers.steps import Step
from myerror.core.triggers.text import added

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_IGNORED = r"ignored by one of your \.gitignore files:\n((?:\S+(?:\n|$))+)"
_WORKTREE_UNDER_THE_TOP = r"(?:\.claude/worktrees|\.worktrees)/[^/]+/(.+)"


class Replay:
    """It follows one session, whose calls it is given in order."""

    ignores_case = False

    def __init__(self, top: str, search: Callable[[str, str, str], str | None] = added) -> None:
        self.top = spelled(top)
        self.added = search
        self._branch = self._reported = ""
        self._ignored: set[str] = set()  # Git refused to add these.
        self._index = git.Index(set(), dict, lambda _: False, self.top_of, self._is_ignored)

    def note_branch(self, reported: str) -> None:
        """A transcript's branch lags behind a switch, so it counts only when it changes."""
        if reported != self._reported:
            self._branch = self._reported = reported

    def note_finished(self, call: Call, steps: list[Step]) -> None:
        if call.kind == EDIT and call.ending == OK:
            self._index.note_written(call.command, tracked=call.old_text is not None)
        if call.ending == REFUSED:
            return
        for step in steps:
            command = git.git_command(step)
            is_add = command is not None and command.verb == "add"
            if is_add and (refused := re.search(_IGNORED, call.output)):
                self._ignored |= {f"{self.top}/{name}" for name in refused[1].splitlines()}
            if call.ending == OK or (is_add and "did not match any files" not in call.output):
                self._index.apply(step)
        if call.ending == OK and steps:
            self._branch = git.branch_in(call.cwd, steps, self)

    def places(self, path: str) -> list[str]:
        if not (self.top and is_within(path, self.top)):
            return []
        place = spelled(path, self.top)[len(self.top) + 1 :]
        inner = re.fullmatch(_WORKTREE_UNDER_THE_TOP, place)
        return [inner[1], place] if inner else [place]

    def full_paths(self, path: str) -> list[str]:
        home = home_of(path)
        return [path, "~" + spelled(path)[len(home) :] if home else path]

    def lies_elsewhere(self, paths: list[str]) -> bool:
        return False  # A transcript does not show where other repositories lie.

    def top_of(self, directory: str) -> str:
        inner = re.fullmatch(_WORKTREE_UNDER_THE_TOP, f"{directory}/."[len(self.top) + 1 :])
        return self.top if is_within(directory, self.top) and not inner else directory

    def is_a_path(self, path: str) -> bool:
        return path == self.top or re.search(r"\.[a-z]{1,5}$", path) is not None

    def text_of(self, path: str) -> str:
        return ""

    def branch(self, directory: str) -> str:
        return self._branch if self.top_of(directory) == self.top else ""

    def previous_branch(self, directory: str) -> str:
        return ""

    def may_be_a_folder(self, path: str) -> bool:
        return True

    def expanded(self, path: str) -> list[str]:
        return []

    def _is_ignored(self, path: str) -> bool:
        return any(is_within(path, each) for each in self._ignored)

    def index(self, directory: str) -> git.Index:
        return self._index.copy()

    def differing(self, directory: str) -> Iterable[str]:
        return [path for path in self._index.committed | self._index.staged if is_within(path, self.top_of(directory))]


def scene_of(call: Call) -> Scene:
    """For a guard, which asks about nothing but the call itself."""
    return Scene(BEFORE, call, Replay(call.root), SessionState)
