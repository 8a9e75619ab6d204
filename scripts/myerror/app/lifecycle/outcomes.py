"""A lesson helped, or harmed, and what follows from that."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.lifecycle import revisions
from myerror.core.lifecycle import Record, after_outcome, next_step
from myerror.core.model import Lesson
from myerror.store import evidence, ledger

FIX_FAILED = "fix_failed"  # This is a harm that is shown, but not held against a person's lesson.
BY_PROGRAM = "by_program"  # A program recorded the lesson, through the Python API.


def observe(
    ctx: Context, lesson: Lesson, outcome: str, at: float, *, ref: str, project_id: int, session: str, may_demote: bool
) -> None:
    """Record an outcome that a hook saw or a program reported, rather than one that the user gave as feedback."""
    if outcome == evidence.HARMED and not may_demote:
        evidence.add(ctx.db, lesson.id, FIX_FAILED, at, ref=ref, project_id=project_id, session=session)
    else:
        record(ctx, lesson, outcome, at, ref=ref, project_id=project_id, session=session)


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
    reconsider(ctx, lesson, at)
    return True


def reconsider(ctx: Context, lesson: Lesson, at: float) -> None:
    """Apply the harm gate and the rules for revisions to the evidence so far. Call it inside a write transaction."""
    due = next_step(lesson, record_of(ctx, lesson))
    if due is None:
        return
    step, reason = due
    if step == "rolled_back":
        revisions.roll_back(ctx, lesson, at, reason)
    else:
        ledger.move(ctx.db, lesson, at, step, reason)


def record_of(ctx: Context, lesson: Lesson) -> Record:
    found = Record()
    for kind, session in evidence.since_restored(ctx.db, lesson.id):
        if kind in (evidence.HELPED, evidence.HARMED, evidence.TRIAL_BROKE):
            found.harmful.append(kind != evidence.HELPED)
        if kind == evidence.HELPED:
            found.helped_in.add(session)
        found.broke += kind == evidence.TRIAL_BROKE
        found.kept += kind == evidence.TRIAL_KEPT
        found.restored |= kind == evidence.RESTORED
    return found
