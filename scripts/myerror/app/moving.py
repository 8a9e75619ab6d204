"""Following a project that was moved or renamed."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.upkeep import back_up
from myerror.core.inputs import InputError
from myerror.store import db as database
from myerror.store import ledger, lessons, projects


def merge(ctx: Context, old_path: str, new_path: str, now: float) -> int:
    """Returns how many lessons moved."""
    with database.writing(ctx.db):
        old_id = projects.find(ctx.db, old_path)
        if old_id == projects.UNKNOWN:
            raise InputError(f"no project is recorded at {old_path}; `my-error projects` lists them")
        if old_path == new_path:
            raise InputError(f"{old_path} is this project; run the command in the project's new place")
        new_id = projects.ensure(ctx.db, new_path)
        moved = lessons.learned_in(ctx.db, old_id)
        for lesson in moved:
            lesson.project_id = new_id
            ledger.save(ctx.db, lesson, now, "moved", "its project was merged into another")
        projects.move_records(ctx.db, old_id, new_id)
    back_up(ctx)
    return len(moved)
