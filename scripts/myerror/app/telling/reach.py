"""Where a global lesson does not hold."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.lesson import Lesson
from myerror.store import marks


def holds_in(ctx: Context, lesson: Lesson, project_id: int) -> bool:
    """What other projects learned is not generalised to one where the "mistake" has already worked."""
    if lesson.project_id == project_id or not (lesson.automatic and lesson.guard_json):
        return True
    key = lesson.guard().spec.get("worked_key")
    return not (key and marks.has_worked(ctx.db, project_id, key))
