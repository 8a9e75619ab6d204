"""The end of a model turn tells which calls were made together, and so were no corrections of each other."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.events import upkeep
from myerror.core.decision import Decision
from myerror.core.event import Event
from myerror.store import open_failures


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    """Claude is told nothing."""


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    for failure in open_failures.of_agent(ctx.db, event.session, event.agent):
        if not failure.fixed_by:
            continue
        if failure.call.id in event.call_ids and failure.fixed_by in event.call_ids:
            from myerror.app.learning.auto_learning import take_back

            take_back(ctx, failure)
            open_failures.set_fixed_by(ctx.db, failure.id, None)
        else:
            open_failures.remove(ctx.db, failure.id)
    upkeep.refresh_idle_markers(ctx, event.at)
