"""The end of a batch tells which calls were made together, and so were no corrections of each other."""

from __future__ import annotations

from myerror.app.context import Context, refresh_idle_markers
from myerror.app.learning import pairing
from myerror.core.event import AFTER_CALL, Decision, Event
from myerror.store import marks


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    """Claude is told nothing."""


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    pairing.end_batch(ctx, event)
    if event.refused and ctx.settings.values["facts"] != "off":
        _learn_from_refusals(ctx, event, project_id)
    refresh_idle_markers(ctx, event.at)


def _learn_from_refusals(ctx: Context, batch: Event, project_id: int) -> None:
    from myerror.app.learning import facts, scoring
    from myerror.core.diagnose.diagnosis import IGNORED, Diagnosis

    for call in batch.refused:
        if not marks.has_call(ctx.db, call.id, batch.at):  # Otherwise it ran, and only printed those words.
            event = Event(
                AFTER_CALL, batch.at, batch.project, batch.session, batch.agent, origin=batch.origin, call=call
            )
            scoring.score(ctx, event, project_id, Diagnosis(IGNORED))
            facts.learn(ctx, event, project_id, Diagnosis(IGNORED))
