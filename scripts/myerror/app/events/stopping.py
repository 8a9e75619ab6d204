"""Claude has finished its answer: ask it, once a session, to review what it got wrong."""

from __future__ import annotations

from myerror.app.context import Context, refresh_idle_markers
from myerror.core.event import ATTENDED, FRONT_END, UNATTENDED, Decision, Event
from myerror.store import candidates, projects

_MOST_CANDIDATES = 3
# In an unattended session the review's reply would replace a script's result.
_ASKED_WHEN = {"attended": (ATTENDED,), "always": (ATTENDED, FRONT_END, UNATTENDED), "off": ()}


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    if event.text not in _ASKED_WHEN[ctx.settings.values["stop_review"]]:
        return
    due = candidates.awaiting_review(ctx.db, event.session, _MOST_CANDIDATES)
    if due and not projects.review_was_asked(ctx.db, event.session):
        from myerror.core.framing import review_request

        decision.context = review_request(due)
        decision.to_review = [candidate.id for candidate in due]


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    ctx.routine.note_turn(event.session, project_id, event.at)
    for candidate_id in decision.to_review:
        candidates.note_review_asked(ctx.db, candidate_id)
        projects.note_review_asked(ctx.db, event.session)
    refresh_idle_markers(ctx, event.at)
