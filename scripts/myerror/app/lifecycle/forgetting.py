"""Putting lessons and candidates out of use."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.lifecycle import revisions
from myerror.app.lifecycle.changes import Change, change_lesson
from myerror.app.lookup import candidate_named
from myerror.app.opening import back_up
from myerror.core.candidate import DISMISSED, Candidate
from myerror.core.lesson import SUPERSEDED, Lesson
from myerror.store import backups, candidates, ledger
from myerror.store import db as database


def forget(ctx: Context, typed_id: object, now: float) -> Change:
    """Forgetting a revision does not bring its predecessor back, and no rollback brings back what was forgotten."""

    def apply(lesson: Lesson) -> None:
        if lesson.state != SUPERSEDED or revisions.state_before_replacement(ctx, lesson):
            lesson.state = SUPERSEDED
            ledger.save(ctx.db, lesson, now, revisions.FORGOTTEN)
            backups.note_forgotten(ctx.directory, lesson.id)

    return change_lesson(ctx, typed_id, apply)


def dismiss(ctx: Context, typed_id: object) -> Candidate:
    with database.writing(ctx.db):
        candidate = candidate_named(ctx, typed_id)
        candidate.state = DISMISSED
        candidates.save(ctx.db, candidate)
    back_up(ctx)
    return candidate
