"""Where a global lesson does not hold."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.model import EVERYWHERE, Lesson
from myerror.store import lessons, marks

_PURGED = "purged mistake"


def holds_in(ctx: Context, lesson: Lesson, project_id: int) -> bool:
    """What other projects learned does not reach one that has its own answer: there the "mistake" has worked, or a
    lesson about it was forgotten, retired, quarantined or purged."""
    if lesson.project_id == project_id or not (lesson.automatic and lesson.guard_json):
        return True
    key = lesson.guard().spec.get("worked_key")
    if key and marks.has_worked(ctx.db, project_id, key):
        return False
    if any(marks.was_seen(ctx.db, _PURGED, str(each), lesson.guard_trigger) for each in (project_id, EVERYWHERE)):
        return False
    return not lessons.stopped_twins(ctx.db, lesson, project_id)


def note_purged(ctx: Context, lesson: Lesson) -> None:
    """A purged lesson keeps no text, so its mistake is remembered by a fingerprint."""
    if lesson.guard_trigger:
        marks.see(ctx.db, _PURGED, str(lesson.audience), lesson.guard_trigger)
