"""What a person may do with a stored project: merge it into another, or erase it."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from fnmatch import fnmatchcase

from myerror.app import identity, merging, recognition
from myerror.app.context import Context
from myerror.app.placing import purge_trace
from myerror.app.upkeep import back_up
from myerror.app.workplace import git_directory_at, repository_of
from myerror.core.inputs import InputError, storable
from myerror.core.model import GLOBAL, Lesson
from myerror.store import backups, erase, ledger, lessons, marks, projects
from myerror.store import db as database


@dataclass(frozen=True)
class Merged:
    paths: list[str]  # of the projects that were merged
    lessons: int
    passed_over: list[str]  # other repositories on this disk that a glob matched


@dataclass(frozen=True)
class Purged:
    path: str
    lessons: int
    kept: list[Lesson]  # global lessons that were learned there
    elsewhere: list[str]  # the other paths at which it was seen


def merge(ctx: Context, typed_paths: list[str], new_path: str, now: float) -> Merged:
    """Merges all of them, or none. A path that belongs to the project already changes nothing."""
    with database.writing(ctx.db):
        new_id = identity.ensure(ctx, new_path, now)
        chosen, passed_over = set(), set()
        for typed in typed_paths:
            named = _named(ctx, typed, new_id)
            matched = {} if named != projects.UNKNOWN else _matching(ctx, typed)
            chosen |= {named, *(number for path, number in matched.items() if not git_directory_at(path))}
            passed_over |= set(matched.values())
        names = projects.paths(ctx.db)
        old_ids = sorted(chosen - {new_id, projects.UNKNOWN})
        moved = merging.absorb(ctx.db, old_ids, new_id, now)
    back_up(ctx)
    return Merged([names[each] for each in old_ids], moved, sorted(names[e] for e in passed_over - chosen - {new_id}))


def _absolute(typed: str) -> str:
    if not typed:
        raise InputError("a project's path cannot be empty")
    return storable(os.path.abspath(os.path.expanduser(typed)))


def _named(ctx: Context, typed: str, current: int = projects.UNKNOWN) -> int:
    """Returns the project with this name or top. Any other path inside a repository names only the current one."""
    path = _absolute(typed)
    real = os.path.realpath(path)
    project, top = repository_of(real) or (real, real)
    on_disk = identity.find(ctx, project)
    recorded = (each.project_id for each in projects.checkouts(ctx.db) if each.path in (path, real))
    found = (
        on_disk if top == real and os.path.isdir(real) else projects.UNKNOWN,
        *(projects.named(ctx.db, each) for each in (path, real)),
        *recorded,
        on_disk if on_disk == current else projects.UNKNOWN,
    )
    return next((each for each in found if each != projects.UNKNOWN), projects.UNKNOWN)


def _matching(ctx: Context, typed: str) -> dict[str, int]:
    patterns = {_absolute(typed), os.path.realpath(_absolute(typed))}
    recorded = reversed(projects.checkouts(ctx.db))
    found = {each.path: each.project_id for each in recorded if any(fnmatchcase(each.path, p) for p in patterns)}
    if not found:
        raise _not_recorded(typed)
    return found


def _not_recorded(typed: str) -> InputError:
    return InputError(f"no project is recorded at {_absolute(typed)}; `my-error projects` lists them")


def purge(ctx: Context, typed: str, now: float) -> Purged:
    """It can be run again, which finishes a purge that was interrupted."""
    path = os.path.realpath(_absolute(typed))
    done, paths = Purged(path, 0, [], []), {path}
    with database.writing(ctx.db):
        project_id = _named(ctx, typed)
        if project_id != projects.UNKNOWN:
            paths |= {each.path for each in projects.checkouts(ctx.db) if each.project_id == project_id}
            done = _erase(ctx, project_id, paths, now)
        elif purge_trace(path) not in marks.erased_at(ctx.db):
            raise _not_recorded(typed)
    spelled = {text for each in paths for text in (each, json.dumps(each)[1:-1])}
    erase.remove_copies(ctx.directory)
    erase.remove_waiting_files(ctx.directory, now, lambda text: any(each in text for each in spelled))
    erase.rebuild(ctx.db, ctx.directory)
    back_up(ctx)
    return done


def _erase(ctx: Context, project_id: int, paths: set[str], now: float) -> Purged:
    name, learned = projects.paths(ctx.db)[project_id], lessons.learned_in(ctx.db, project_id)
    kept = [lesson for lesson in learned if lesson.scope == GLOBAL and lesson.live]
    for lesson in learned:
        if lesson in kept:
            erase.rewrite_snapshots(ctx.db, lesson.id, _without_its_project)
            ledger.save(ctx.db, _without_its_project(lesson), now, "trimmed", "its project was purged")
        else:
            ledger.discard(ctx.db, lesson.id)
            backups.note_forgotten(ctx.directory, lesson.id)
    sessions = projects.remove(ctx.db, project_id)
    erase.remove_watermarks(ctx.db, paths, sessions)
    erase.mask_paths(ctx.db, paths - {each.path for each in projects.checkouts(ctx.db)})
    marks.add_erased(ctx.db, map(purge_trace, paths | sessions), now)
    erased = sum(not (lesson.is_fact or lesson in kept) for lesson in learned)
    return Purged(name, erased, [lesson for lesson in kept if not lesson.is_fact], sorted(paths - {name}))


def _without_its_project(lesson: Lesson) -> Lesson:
    lesson.project_id, lesson.wrong, lesson.fix = projects.NO_PROJECT, None, None
    return lesson


def is_gone(ctx: Context, project_id: int) -> bool:
    """Whether no path at which the project was seen holds it now."""
    paths = {each.path for each in projects.checkouts(ctx.db) if each.project_id == project_id}
    return not any(recognition.lies_at(ctx.db, project_id, path) for path in paths)


def is_displaced(ctx: Context, project_id: int) -> bool:
    """Whether something else lies at a path at which a project that is gone was seen."""
    return any(os.path.isdir(each.path) for each in projects.checkouts(ctx.db) if each.project_id == project_id)
