"""Putting lessons and candidates out of use."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.lookup import candidate_named, lesson_named
from myerror.app.opening import back_up
from myerror.core.candidate import DISMISSED, Candidate
from myerror.core.lesson import SUPERSEDED, Lesson
from myerror.store import backups, candidates, ledger
from myerror.store import db as database


def forget(ctx: Context, typed_id: object, now: float) -> Lesson:
    with database.writing(ctx.db):
        lesson = lesson_named(ctx, typed_id)
        if lesson.state != SUPERSEDED:
            lesson.state = SUPERSEDED
            ledger.save(ctx.db, lesson, now, "forgotten")
            backups.note_forgotten(ctx.directory, lesson.id)
    back_up(ctx)
    return lesson


def dismiss(ctx: Context, typed_id: object) -> Candidate:
    with database.writing(ctx.db):
        candidate = candidate_named(ctx, typed_id)
        candidate.state = DISMISSED
        candidates.save(ctx.db, candidate)
    return candidate
