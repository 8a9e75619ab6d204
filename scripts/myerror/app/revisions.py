"""A lesson that takes another's place."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.lesson import SUPERSEDED, TRIAL, Lesson
from myerror.store import ledger


def start(ctx: Context, revision: Lesson, predecessor: Lesson, now: float, *, keep_scope: bool) -> None:
    revision.state, revision.predecessor_id = TRIAL, predecessor.id
    revision.signature, revision.subject = predecessor.signature, revision.subject or predecessor.subject
    if keep_scope:
        revision.scope, revision.project_id = predecessor.scope, predecessor.project_id
    ledger.save(ctx.db, revision, now, "learned", f"it revises {predecessor.label}")
    predecessor.state = SUPERSEDED
    ledger.save(ctx.db, predecessor, now, "superseded", f"{revision.label} is served in its place")
