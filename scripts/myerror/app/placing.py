"""The project and worktree in which something in a past session happened, also if the directory is gone.

It only reads, so whatever replays history can use it.
"""

from __future__ import annotations

import os
from functools import cache, partial
from sqlite3 import Connection
from typing import NamedTuple

from myerror.app.workplace import GONE, is_under, locate, repository_of, stamp_of, worktree_owner
from myerror.core.inputs import storable
from myerror.core.keys import fingerprint
from myerror.store import marks, projects


class Place(NamedTuple):
    project: str
    stamp: str  # It tells apart the repositories that have been at that path.
    root: str


class Start(NamedTuple):
    """Where a session began."""

    session: str
    launch: str
    original: str  # where it was before it entered a worktree
    folder: str  # the folder of its transcript


def purge_trace(name: str) -> str:
    """What is kept of a purged project's path or session, so that its past is not read again."""
    return f"project {fingerprint(name):x}"


class Placing:
    def __init__(self, db: Connection) -> None:
        self._checkouts = projects.checkouts(db)
        self._purges = marks.erased_at(db)
        self._folders: dict[str, str] = {}
        self._places: dict[tuple[str, Start], Place] = {}
        # Many sessions share a directory, and the disk is asked about each only once.
        self._repository_of, self._stamp_of = cache(repository_of), cache(stamp_of)
        self._project_of_session = cache(partial(projects.of_session, db))

    def note_folder(self, folder: str, project: str) -> None:
        """Transcripts in one folder that nothing else places go to the project of the first."""
        self._folders.setdefault(folder, project)

    def place(self, cwd: str, start: Start) -> Place:
        if (cwd, start) not in self._places:
            project, root = self._find(cwd, start)
            self._places[cwd, start] = Place(storable(project), self._stamp(project, start.session), storable(root))
        return self._places[cwd, start]

    def was_purged(self, at: float, *names: str) -> bool:
        return bool(self._purges) and any(at <= self._purges.get(purge_trace(name), -1) for name in names)

    def _find(self, cwd: str, start: Start) -> tuple[str, str]:
        home = self._project_of(start)
        self.note_folder(start.folder, home)
        launch = start.launch
        top = locate(launch)[1] if _exists(launch) else launch
        if _exists(cwd):
            return self._repository_of(cwd) or (home, top)
        worktree = worktree_owner(cwd)[1]
        if cwd == launch or is_under(cwd, launch):
            return home, worktree if is_under(worktree, top) else top
        above = self._repository_above(cwd)
        return above[0] if above else home, worktree or (above[1] if above else cwd)

    def _project_of(self, start: Start) -> str:
        launch = start.launch
        if found := _exists(launch) and self._repository_of(launch):
            return found[0]
        if start.original and start.original != launch:
            return self._project_of(start._replace(launch=start.original))
        if _exists(launch):
            return locate(launch)[0]
        if owner := worktree_owner(launch)[0]:
            return self._project_of(start._replace(launch=owner, original=""))
        return self._vanished(start) or self._folders.get(start.folder) or launch or start.folder

    def _vanished(self, start: Start) -> str:
        """Returns the project of a launch directory that is gone, going by what is stored and what lies above it."""
        launch = start.launch
        if any(each.path == launch for each in self._checkouts):
            return launch
        if seen := self._seen_in(start.session):
            return seen[0].path
        above = [each.path for each in self._checkouts if each.marks and is_under(launch, each.path)]
        gone = [path for path in above if not os.path.isdir(path)]
        return max(gone, key=len) if gone else (self._repository_above(launch) or ("", ""))[0]

    def _seen_in(self, session: str) -> list[projects.Checkout]:
        project_id = self._project_of_session(session) if self._checkouts else projects.UNKNOWN
        return [each for each in self._checkouts if each.project_id == project_id]

    def _stamp(self, project: str, session: str) -> str:
        """If hooks saw the session, they knew which repository lay at the path then."""
        seen = (each.stamp for each in self._seen_in(session) if each.path == project and each.marks)
        return next(seen, self._stamp_of(project) if os.path.isabs(project) else GONE)

    def _repository_above(self, path: str) -> tuple[str, str] | None:
        return self._repository_of(path) if os.path.isabs(path) and "\0" not in path else None


def _exists(directory: str) -> bool:
    return os.path.isabs(directory) and os.path.isdir(directory)
