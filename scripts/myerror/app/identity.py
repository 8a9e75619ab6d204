"""Which stored project lies at a path. Hooks, commands, `scan` and the API all ask here.

A checkout that has not changed since it was last seen is known by its stamp, which takes a few stats. Any other goes
to `recognition`.
"""

from __future__ import annotations

from myerror.app.workplace import stamp_of
from myerror.store import db as database
from myerror.store import projects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.app.context import Context


def find(ctx: Context, path: str, stamp: str = "") -> int:
    """Returns the id of the project at a path from `locate`, or UNKNOWN, and writes nothing.

    `stamp` says what lay at the path at an earlier time. Without it, today's disk does.
    """
    found = ctx.routine.project_id(path, stamp or stamp_of(path))
    if found != projects.UNKNOWN:
        return found
    from myerror.app import recognition

    return next(iter(recognition.projects_at(ctx.db, path)), projects.UNKNOWN)


def ensure(ctx: Context, path: str, now: float, stamp: str = "") -> int:
    """Like `find`, but records the checkout, and adds its project if need be. Call it inside a write transaction."""
    found = ctx.routine.project_id(path, stamp or stamp_of(path))
    if found != projects.UNKNOWN:
        return found
    from myerror.app import recognition

    ctx.routine.forget_projects()
    return recognition.record(ctx.db, path, now)


def catch_up(ctx: Context, paths: list[str], now: float, seconds: float = float("inf")) -> None:
    """Records known projects that have moved to these paths or changed, and spends up to `seconds` on projects that are
    stored by their path alone. It adds no project, and leaves a database that cannot be written for a later time."""
    changed = [path for path in paths if ctx.routine.project_id(path, stamp_of(path)) == projects.UNKNOWN]
    if not (changed or projects.unseen(ctx.db)):
        return
    from myerror.app import recognition

    changed = [path for path in changed if recognition.projects_at(ctx.db, path)]
    if not (changed or projects.unseen(ctx.db)):
        return
    try:
        with database.without_waiting(ctx.db), database.writing(ctx.db):
            recognition.survey(ctx.db, now, seconds)
            for path in changed:
                recognition.record(ctx.db, path, now)
    except database.Error as error:
        if not (database.is_busy(error) or database.is_disk_trouble(error)):
            raise


def are_one(path: str, other: str) -> bool:
    """Whether two paths from `locate` hold one project, going by the disk alone."""
    from myerror.app import recognition

    return path == other or recognition.are_one_repository(path, other)
