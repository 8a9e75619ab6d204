"""The other projects whose rules an event meets: those around it, and those in which its call acts.

Only what a person recorded reaches that far. An automatic lesson was shown to be true in its own project alone.
"""

from __future__ import annotations

import os

from myerror.app import identity
from myerror.app.workplace import PLAIN, git_directory, is_under, locate, repositories_around, stamp_of
from myerror.core.model import EDIT, PROJECT, READ, SHELL, Call, Lesson
from myerror.core.shell import parse
from myerror.store import lessons, projects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.app.context import Context
    from myerror.core.event import Event
    from myerror.core.shell import Command

_NAME_A_DIRECTORY = frozenset(("-C", "--git-dir", "--work-tree", "--cwd", "--dir", "--directory", "--prefix"))
_WRITE_OPERANDS = frozenset(("cp", "mv", "rm", "sed", "tee", "touch"))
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
    return sum(lesson.live and lesson.scope == PROJECT for lesson in learned)


def outer_ids(ctx: Context, project_id: int, root: str, launch: str = "") -> list[int]:
    found = dict.fromkeys(identity.find(ctx, path) for path, _ in around(root, launch) if ctx.world)
    return [each for each in found if each not in (project_id, projects.UNKNOWN)]


def checks(ctx: Context, event: Event, keys: list[str]) -> list[tuple[Lesson, Call]]:
    """Returns the checks with these keys that an event meets in worktrees beside its own.

    Each comes with the call as it is to see it: from that worktree's top, and with only the commands that act there.
    """
    call = event.call
    if ctx.world is None:  # Today's disk cannot say where a past call acted.
        return []
    acting: dict[tuple[str, str], list[Command]] = {key: [] for key in around(call.root or event.root, event.launch)}
    found = []
    for (path, top), commands in {**_acted_in(call), **acting}.items():
        project_id = identity.find(ctx, path)
        keyed = ctx.routine.guarding(project_id, keys) if project_id != projects.UNKNOWN else []
        if theirs := [lesson for lesson in keyed if lesson.audience == project_id and not lesson.guard().automatic]:
            view = _view(call, top, commands)
            found += [(lesson, view) for lesson in theirs]
    return found


def entered_ids(ctx: Context, event: Event, project_id: int) -> list[int]:
    """Returns the projects in which a call acts, but in or under which its session did not start."""
    call, launch = event.call, event.launch or event.call.root
    acted_in = {(event.project, call.root), *_acted_in(call)}
    paths = sorted(path for path, top in acted_in if launch != top and not is_under(launch, top))
    found = dict.fromkeys(project_id if path == event.project else identity.find(ctx, path) for path in paths)
    return [each for each in found if each != projects.UNKNOWN]


def _acted_in(call: Call) -> dict[tuple[str, str], list[Command]]:
    """Returns each worktree beside its own in which a call acts, with the simple commands that do."""
    paths: dict[str, list[Command]] = {call.command: []} if call.kind in (EDIT, READ) else {}
    for command in parse(call.command).commands if call.kind == SHELL else ():
        for path in _paths_of(command):
            paths.setdefault(path, []).append(command)
    found: dict[tuple[str, str], list[Command]] = {}
    for path in [path for path in paths if path and "\0" not in path][:_MOST_PATHS]:
        for place in repositories_around(os.path.realpath(os.path.join(call.cwd, os.path.expanduser(path)))):
            if place[1] != call.root:
                found.setdefault(place, []).extend(paths[path])
    return found


def _paths_of(command: Command) -> list[str]:
    """Returns where a simple command runs and what it writes, as seen from where the call started."""
    directory, words = command.directory, command.argv
    if directory is None:
        return []
    written = [target for operator, target in command.redirects if ">" in operator and not target.startswith("/dev/")]
    if command.program in _WRITE_OPERANDS:
        written += words[1:]
    paths = [_from(directory, path) for path in written if "/" in path]
    for word, following in zip(words, [*words[1:], ""]):
        name, _, value = word.partition("=")
        if name in _NAME_A_DIRECTORY:
            directory = _from(directory, value or following)
    return [directory, *paths]


def _from(directory: str, path: str) -> str:
    return os.path.join(directory, os.path.expanduser(path))


def _view(call: Call, top: str, acting: list[Command]) -> Call:
    """With `acting`, every other simple command but a change of directory becomes `:`, padded to its length."""
    view = Call("")
    for name in Call.__slots__:
        setattr(view, name, getattr(call, name))
    view.root = top
    for command in parse(call.command).commands if acting else ():
        if command not in acting and command.words and command.program not in ("cd", "pushd", "popd"):
            start, end = command.spans[0]
            view.command = view.command[:start] + ":".ljust(end - start) + view.command[end:]
    return view
