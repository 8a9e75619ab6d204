"""Claude has finished its answer: ask it to review what it got wrong, once a session for each kind of candidate."""

from __future__ import annotations

from myerror.app.context import Context, refresh_idle_markers
from myerror.core.event import ATTENDED, FRONT_END, UNATTENDED, Decision, Event
from myerror.core.model import FAILURE
from myerror.store import reviews

_MOST_CANDIDATES = 3
_PATIENCE = 3  # After this many reviews that recorded nothing, only failures that came back are worth a turn.
# In an unattended session the review's reply would replace a script's result.
_ASKED_WHEN = {"attended": (ATTENDED,), "always": (ATTENDED, FRONT_END, UNATTENDED), "off": ()}


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    if event.text not in _ASKED_WHEN[ctx.settings.values["stop_review"]]:
        return
    due = reviews.awaiting(ctx.db, event.session)
    if any(each.kind == FAILURE for each in due) and reviews.fruitless(ctx.db, project_id) >= _PATIENCE:
        due = [each for each in due if each.kind != FAILURE or reviews.seen_elsewhere(ctx.db, each, event.session)]
    if due := due[:_MOST_CANDIDATES]:
        from myerror.core.framing import review_request

        decision.context = review_request(due)
        decision.to_review = [candidate.id for candidate in due]


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    ctx.routine.note_turn(event.session, project_id, event.at)
    for candidate_id in decision.to_review:
        reviews.note_asked(ctx.db, candidate_id)
        reviews.use_up(ctx.db, event.session, candidate_id)
    refresh_idle_markers(ctx, event.at)
