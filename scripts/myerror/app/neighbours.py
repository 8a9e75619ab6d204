"""The other projects whose rules an event meets: those around it, and those in which its call acts.

Only what a person recorded reaches that far. An automatic lesson was shown to be true in its own project alone.
"""

from __future__ import annotations

import os
from functools import lru_cache

from myerror.app import identity
from myerror.app.workplace import PLAIN, git_directory, is_under, locate, repositories_around, stamp_of
from myerror.core.model import EDIT, PROJECT, READ, SHELL, Call, Lesson
from myerror.store import lessons, projects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.app.context import Context
    from myerror.core.event import Event

_MOST_PATHS = 40


def around(root: str, launch: str = "") -> list[tuple[str, str]]:
    """Returns the path and top of each project that holds a worktree: repositories, and where the session started."""
    found = repositories_around(os.path.dirname(root)) if root else []
    if launch and launch != root and is_under(root, os.path.realpath(launch)):
        found.append(locate(launch))
    return [place for place in dict.fromkeys(found) if place[1] != root]


def stranded_at_home(ctx: Context, project: str) -> int:
    """Returns how many lessons a repository at the home directory holds, if `project` is a plain folder under it.

    Stores of schema 1 took every such folder for that repository, so some of them may have been learned here.
    """
    home = os.path.realpath(os.path.expanduser("~"))
    if not (is_under(project, home) and git_directory(home) and stamp_of(project) == PLAIN):
        return 0
    learned = lessons.learned_in(ctx.db, identity.find(ctx, home))
    return sum(lesson.live and lesson.scope == PROJECT and not lesson.is_fact for lesson in learned)


def outer_ids(ctx: Context, project_id: int, root: str, launch: str = "") -> list[int]:
    found = dict.fromkeys(identity.find(ctx, path) for path, _ in around(root, launch) if ctx.world)
    return [each for each in found if each not in (project_id, projects.UNKNOWN)]


def checks(ctx: Context, event: Event, keys: list[str]) -> dict[str, list[Lesson]]:
    """Returns the checks with these keys that an event meets in worktrees beside its own, by the worktree's top."""
    found: dict[str, list[Lesson]] = {}
    if ctx.world is None:  # Today's disk cannot say where a past call acted.
        return found
    for path, top in (*around(event.call.root or event.root, event.launch), *_acted_in(event.call)):
        project_id = identity.find(ctx, path)
        keyed = ctx.routine.guarding(project_id, keys) if project_id != projects.UNKNOWN else []
        if theirs := [lesson for lesson in keyed if lesson.audience == project_id and not lesson.guard().automatic]:
            found[top] = theirs
    return found


def entered_ids(ctx: Context, event: Event, project_id: int) -> list[int]:
    """Returns the projects in which a call acts, but in or under which its session did not start."""
    call, launch = event.call, event.launch or event.call.root
    acted_in = {(event.project, call.root), *_acted_in(call)}
    paths = sorted(path for path, top in acted_in if launch != top and not is_under(launch, top))
    found = dict.fromkeys(project_id if path == event.project else identity.find(ctx, path) for path in paths)
    return [each for each in found if each != projects.UNKNOWN]


@lru_cache(maxsize=1)  # Rules, guards and the briefing each ask about the same call.
def _acted_in(call: Call) -> list[tuple[str, str]]:
    """Returns the path and top of each worktree beside its own in which a call acts."""
    others = [path for path in dict.fromkeys(reach_of(call)) if path != call.cwd and "\0" not in path][:_MOST_PATHS]
    places = (place for path in others for place in repositories_around(os.path.realpath(os.path.expanduser(path))))
    return [place for place in dict.fromkeys(places) if place[1] != call.root]


def reach_of(call: Call) -> list[str]:
    """Returns the directories in which a call acts, and its files. It loads no more than this call needs."""
    if not call.command:
        return []
    if call.kind in (EDIT, READ):
        return [call.command]
    if call.kind == SHELL:
        from myerror.core.shell.anatomy import may_reach_beyond
        from myerror.core.shell.places import absolute

        script = call.script
        if not (script.group_redirects or any(map(may_reach_beyond, script.commands))):
            return [path for command in script.commands if (path := absolute(call, command))]
    from myerror.core.triggers.steps import steps_of

    return [path for step in steps_of(call) for path in step.reach()]
