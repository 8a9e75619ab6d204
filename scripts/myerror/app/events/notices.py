"""One-time notices wait for an event whose message the user can see, such as the first prompt in VS Code."""

from __future__ import annotations

import json
from contextlib import suppress

from myerror.app.context import Context
from myerror.core.event import Decision, Event
from myerror.core.keys import fingerprint
from myerror.store import marks, notes


def decide(ctx: Context, event: Event, decision: Decision) -> None:
    """Takes the notices out of a decision that nobody sees, or adds those that have waited."""
    for key in [key for key in decision.notices if marks.was_seen(ctx.db, "notice", _mark_of(key))]:
        del decision.notices[key]  # It was told after it had waited.
        decision.noted.append(key)
    new = {_mark_of(key): text for key, text in decision.notices.items()}
    if not event.is_watched:
        decision.notices = {}
    if not ctx.session_notes or not (new or event.is_watched):
        return
    with suppress(OSError, ValueError):  # Most notices are found again at the next start.
        held = json.loads(notes.held_notices(ctx.session_notes, event.project) or "{}")
        untold = {mark: text for mark, text in held.items() if not marks.was_seen(ctx.db, "notice", mark)}
        if event.is_watched:
            decision.notices |= {mark: text for mark, text in untold.items() if mark not in new}
            new = {}
        if (waiting := {**untold, **new}) != held:
            notes.hold_notices(ctx.session_notes, event.project, json.dumps(waiting) if waiting else "")


def save(ctx: Context, decision: Decision) -> None:
    """The second mark silences a copy that waits in another project."""
    for key in decision.notices:
        marks.see(ctx.db, "notice", key)
        marks.see(ctx.db, "notice", _mark_of(key))


def _mark_of(key: str) -> str:
    """A key may hold a path, which a note must not keep."""
    return f"held {fingerprint(key)}"
