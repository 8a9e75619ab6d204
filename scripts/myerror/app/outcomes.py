"""A lesson helped, or harmed."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.confidence import after_outcome
from myerror.core.lesson import Lesson
from myerror.store import evidence, ledger


def record(
    ctx: Context,
    lesson: Lesson,
    outcome: str,
    at: float,
    *,
    ref: str | None,
    project_id: int | None = None,
    session: str = "",
    note: str = "",
) -> bool:
    """Whether it counted: an outcome counts once for each `ref`. Call it inside a write transaction."""
    if not evidence.add(ctx.db, lesson.id, outcome, at, ref=ref, project_id=project_id, session=session, note=note):
        return False
    lesson.confidence = after_outcome(lesson.confidence, helped=outcome == evidence.HELPED)
    lesson.matched_at = max(lesson.matched_at, at)
    ledger.save(ctx.db, lesson, at, outcome, note)
    return True
