"""Taking every project's lessons to another machine, where each waits in its own project until it is accepted."""

from __future__ import annotations

import json
import os

from myerror.app import identity, repository_marks
from myerror.app.context import Context
from myerror.app.sharing.exporting import Export
from myerror.app.sharing.importing import Imported, bring_in
from myerror.app.workplace import GONE, locate
from myerror.core.model import CONFIDENCE, GLOBAL
from myerror.core.sharing.portable_lesson import Home, LessonFile, PortableLesson
from myerror.core.sharing.trimming import HomePaths
from myerror.store import db as database
from myerror.store import lessons, projects


def everything(ctx: Context, now: float) -> tuple[list[PortableLesson], int]:
    """Returns the lessons in use in all projects, and how many guards were left out."""
    home, names = os.path.expanduser("~"), projects.paths(ctx.db)
    origins = {
        each.project_id: json.loads(each.marks)["origin"] for each in reversed(projects.checkouts(ctx.db)) if each.marks
    }
    found: dict[str, PortableLesson] = {}
    exports: dict[int, Export] = {}
    for lesson in lessons.everything(ctx.db):
        if not lesson.live:
            continue
        path = names.get(lesson.project_id, home)
        if lesson.project_id not in exports:
            exports[lesson.project_id] = Export(ctx, path, HomePaths(home, [path], os.path.realpath(home)), now)
        (portable,) = exports[lesson.project_id].portable_lessons([lesson])
        portable = found.setdefault(portable.id, portable)
        portable.confidence = min(CONFIDENCE, key=lambda level: abs(CONFIDENCE[level] - lesson.confidence))
        if lesson.scope == GLOBAL:
            portable.is_global = True
        else:
            from_home = HomePaths(home, [], os.path.realpath(home)).removed(path)
            portable.homes.append(Home(from_home, origins.get(lesson.project_id, "")))
    return list(found.values()), sum(export.guards_left_out for export in exports.values())


def bring_home(ctx: Context, file: LessonFile, current: str, now: float, path: str) -> Imported:
    """Imports each lesson into the projects that it names, and any other into the current one."""
    homes = dict.fromkeys(home for portable in file.lessons for home in portable.homes)
    places = {home: _place_of(ctx, home, current, is_only=len(homes) == 1) for home in homes}
    parts = {current: LessonFile(file.origin, [])}
    parts[current].withdrawn = file.withdrawn
    for portable in file.lessons:
        for place in (
            [current] if portable.is_global or not portable.homes else {places[each] for each in portable.homes}
        ):
            parts.setdefault(place, LessonFile(file.origin, [])).lessons.append(portable)
    total = Imported()
    for place, part in parts.items():
        result = bring_in(ctx, part, place, now, from_team=False, path=path)
        total.added += result.added
        total.stopped += result.stopped
        total.already_known += result.already_known
        total.guards_left_out += result.guards_left_out
    return total


def _place_of(ctx: Context, home: Home, current: str, *, is_only: bool) -> str:
    """Returns the path of its project here. One that is not here yet is recorded, so that its clone will be known."""
    path = os.path.abspath(os.path.expanduser(home.path.replace("\0", "")))
    known = [each.path for each in projects.checkouts(ctx.db) if each.marks and os.path.isdir(each.path)]
    origins = {each: marks["origin"] for each in (current, path, *known) if (marks := repository_marks.read(each))}
    if home.origin and (clone := next((each for each in origins if origins[each] == home.origin), None)):
        return clone

    def may_be_it(place: str) -> bool:
        return not (home.origin and origins.get(place))

    if os.path.isdir(path) and may_be_it(path):
        return locate(path)[0]
    if may_be_it(current) and (os.path.basename(current) == os.path.basename(path) or (is_only and current in origins)):
        return current
    if os.path.isdir(path):  # Another repository lies there.
        path = f"{path} ({home.origin:.8})"
    if home.origin and identity.find(ctx, path) == projects.UNKNOWN:
        marks_of_a_clone = json.dumps({"folder": "", "inode": "", "birth": "", "log": "", "origin": home.origin})
        with database.writing(ctx.db):
            projects.put_checkout(
                ctx.db, projects.Checkout(path, GONE, projects.add(ctx.db, path), marks_of_a_clone, 0)
            )
    return path
