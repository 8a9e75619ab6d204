"""Telling which project a checkout belongs to when it is first seen, has moved or has changed, and recording that."""

from __future__ import annotations

import json
import os
import time

from myerror.app import repository_marks
from myerror.app.workplace import GONE, LOOSE_BIRTH, PLAIN, inode_of, locate, repository_of, stamp_of, worktree_owner
from myerror.store import projects
from myerror.store.projects import Checkout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

    from myerror.app.repository_marks import Marks


class _Sighting:
    """What lies at a path now, and the recorded checkouts that belong with it."""

    def __init__(self, db: Connection, path: str) -> None:
        self.stamp = stamp_of(path)
        self.marks = marks = repository_marks.read(path)
        recorded = projects.checkouts(db)
        self.itself: list[Checkout] = []  # This very git directory, wherever it was seen.
        self.clones: list[Checkout] = []
        at_path = [each for each in recorded if each.path == path]
        if marks:
            known = [(each, json.loads(each.marks)) for each in recorded if each.marks]
            self.itself = [each for each, old in known if _is_same(path, marks, each, old)]
            # A change of origin joins no two projects: it may be a slip, and a merge cannot be undone.
            if not any(old["origin"] for each, old in known if each in self.itself):
                clones = [each for each, old in known if _is_clone(marks, old) and each not in self.itself]
                self.clones = sorted(clones, key=lambda each: each.project_id)[:1]
            # A path that was merged into a project does not hand it to the next repository there.
            seen_on_disk = {each.project_id for each in recorded if each.stamp not in (GONE, projects.UNSEEN)}
            repositories = {each.project_id for each, _ in known}
            self.by_path = [
                each
                for each in at_path
                if each.project_id not in (repositories if each.stamp == PLAIN else seen_on_disk)
            ]
        elif self.stamp == GONE:
            self.by_path = at_path[:1]
        else:  # A folder keeps its project when it loses its `.git`. A new folder in a repository's place does not.
            folder = inode_of(path) if os.access(path, os.R_OK) and os.listdir(path) else ""
            self.by_path = [e for e in at_path if not e.marks or json.loads(e.marks)["folder"] == folder][:1]

    @property
    def project_ids(self) -> list[int]:
        return list(dict.fromkeys(each.project_id for each in (*self.itself, *self.by_path, *self.clones)))


def _is_same(path: str, new: Marks, checkout: Checkout, old: Marks) -> bool:
    """Whether two sightings are of one git directory. No mark is enough alone: an inode is used again after a deletion,
    a move to another disk changes it, an archive rounds times, and a remote may be changed."""
    same_inode, same_birth = new["inode"] == old["inode"], new["birth"] == old["birth"]
    other_log, other_origin = _differ(new["log"], old["log"]), _differ(new["origin"], old["origin"])
    if same_inode and same_birth:
        return not (other_log and other_origin)
    # Without a firm time of birth, the inode at the same path has to stand in for it.
    stayed = same_inode and path == checkout.path and new["birth"].startswith(LOOSE_BIRTH)
    if new["log"] and new["log"] == old["log"]:
        alike = same_birth or stayed or not other_origin
    else:
        alike = (same_birth or stayed) and not (other_log or other_origin)
    return alike and not _is_still_there(checkout, path)


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one != other


def _is_still_there(checkout: Checkout, new_path: str) -> bool:
    """If it is, the one at the new path is a copy, which may be the start of something else."""
    there = None if checkout.path == new_path else repository_marks.read(checkout.path)
    return there is not None and there["birth"] == json.loads(checkout.marks)["birth"]


def _is_clone(new: Marks, old: Marks) -> bool:
    as_origin = repository_marks.as_origin
    return old["origin"] == as_origin(new) or (bool(new["origin"]) and new["origin"] in (old["origin"], as_origin(old)))


def are_one_repository(path: str, other_path: str) -> bool:
    one, other = repository_marks.read(path), repository_marks.read(other_path)
    as_origin = repository_marks.as_origin
    return one is not None and other is not None and (as_origin(one) == as_origin(other) or _is_clone(one, other))


def projects_at(db: Connection, path: str) -> list[int]:
    """Returns the projects that the directory at a path belongs to, the surest first. Several are really one."""
    return _Sighting(db, path).project_ids


def record(db: Connection, path: str, now: float) -> int:
    """Records what lies at a path, and returns its project, which is added if there is none."""
    seen = _Sighting(db, path)
    project_id, *others = sorted(seen.project_ids) or [projects.add(db, path)]
    _join(db, others, project_id, now)
    for each in seen.itself + (seen.by_path if seen.marks else []):
        if each.path == path:
            projects.remove_checkout(db, each)
        elif seen.marks:  # Its old path still places old transcripts, but its old origin must draw no other clone.
            marks = json.dumps({**json.loads(each.marks), "origin": seen.marks["origin"]})
            projects.put_checkout(db, Checkout(each.path, each.stamp, project_id, marks, each.seen_at))
    projects.put_checkout(db, Checkout(path, seen.stamp, project_id, json.dumps(seen.marks) if seen.marks else "", now))
    if seen.stamp != GONE and not lies_at(db, project_id, projects.paths(db)[project_id]):
        projects.rename(db, project_id, path)
    return project_id


def lies_at(db: Connection, project_id: int, path: str) -> bool:
    return os.path.isdir(path) and project_id in projects_at(db, path)


def _join(db: Connection, others: list[int], project_id: int, now: float) -> None:
    if others:
        from myerror.app.merging import absorb  # It is rarely needed, and loads much.

        absorb(db, others, project_id, now)


def survey(db: Connection, now: float, seconds: float) -> None:
    """Looks at the paths of projects that are stored by their path alone, as schema 1 stored all."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and (unseen := projects.unseen(db)):
        project_id, path = unseen
        owner = _owner_of(path)
        record(db, path, now)
        if owner != path:
            first, *others = dict.fromkeys([record(db, owner, now), *projects_at(db, path)])
            _join(db, others, first, now)
        if projects.unseen(db) == unseen:  # Another project took its path, and it waits to be merged by hand.
            projects.put_checkout(db, Checkout(path, GONE, project_id, "", 0))


def _owner_of(path: str) -> str:
    """Returns the path of the project that a stored path is part of. A vanished folder may have been a repository of
    its own, so only one that is named as a worktree goes to the repository above it."""
    if os.path.isdir(path):
        return path if repository_marks.read(path) else locate(path)[0]
    owner = worktree_owner(path)[0]
    return (repository_of(owner) or (owner, owner))[0] if owner else path
