"""The one path that every event takes, from a hook, from `scan` or from `demo`: decide by reading, then save.

Each use case is imported only when its event comes, because a hook pays for every import.
"""

from __future__ import annotations

from myerror.app import identity
from myerror.app.context import Context
from myerror.app.events import ruling
from myerror.core.event import (
    AFTER_CALL,
    AGENT_START,
    BATCH_END,
    BEFORE_CALL,
    IN_REJECTION,
    PROMPT,
    SCAN,
    SESSION_START,
    STOP,
    Decision,
    Event,
)
from myerror.core.model import EDIT, POWERSHELL, SHELL
from myerror.store import evidence, notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class UseCase(Protocol):
        def decide(self, ctx: Context, event: Event, project_id: int, decision: Decision) -> None: ...

        def save(self, ctx: Context, event: Event, project_id: int, decision: Decision) -> None: ...


# The use case for each kind of event and, where that matters, of call.
_MODULES = {
    (SESSION_START, None): "session_start",
    (AGENT_START, None): "session_start",
    (PROMPT, None): "prompting",
    (BEFORE_CALL, None): "guarding",
    (AFTER_CALL, SHELL): "after_call",
    (AFTER_CALL, EDIT): "after_call",
    (AFTER_CALL, POWERSHELL): "powershell_results",
    (AFTER_CALL, None): "other_results",
    (BATCH_END, None): "batch_end",
    (STOP, None): "stopping",
}
_loaded: dict[tuple[str, str], UseCase] = {}


def decide(ctx: Context, event: Event, *, rules_only: bool = False) -> Decision:
    decision, project_id = Decision(), identity.find(ctx, event.project, event.stamp)
    if ctx.can_reply and event.channel != IN_REJECTION:  # A comment starts no turn.
        ruling.decide(ctx, event, project_id, decision)
    if not (rules_only or decision.denial):
        _use_case(event).decide(ctx, event, project_id, decision)
    if decision.notices or (event.is_watched and not rules_only and _may_show_held_notices(ctx, event)):
        from myerror.app.events import notices

        notices.decide(ctx, event, decision)
    return decision


def needs_saving(event: Event, decision: Decision) -> bool:
    return bool(decision.fired or decision.ruled) or (event.kind != BEFORE_CALL and _leaves_a_trace(event, decision))


def save(ctx: Context, event: Event, decision: Decision) -> None:
    """Call it inside a write transaction."""
    project_id = identity.ensure(ctx, event.project, event.at, event.stamp)
    if event.origin != SCAN:
        evidence.start_first_experiment(ctx.db, event.at)
    for ruled in decision.ruled:
        evidence.add_rule_firing(ctx.db, event, project_id, ruled)
    if _leaves_a_trace(event, decision):
        _use_case(event).save(ctx, event, project_id, decision)
    if decision.notices:
        from myerror.app.events import notices

        notices.save(ctx, decision)
    if decision.delivered or decision.matched:
        from myerror.app import delivery

        delivery.record(ctx, event, project_id, decision)


def handle(ctx: Context, event: Event) -> Decision:
    """Both steps, for a caller that already holds the write lock."""
    decision = decide(ctx, event)
    if needs_saving(event, decision):
        save(ctx, event, decision)
    return decision


def _may_show_held_notices(ctx: Context, event: Event) -> bool:
    is_seen = event.kind in (SESSION_START, PROMPT)
    return is_seen and bool(ctx.session_notes) and notes.holds_notices(ctx.session_notes)


def _leaves_a_trace(event: Event, decision: Decision) -> bool:
    return decision.concerns_facts or event.kind != AFTER_CALL or (AFTER_CALL, event.call.kind) in _MODULES


def _use_case(event: Event) -> UseCase:
    kinds = event.kind, event.call.kind
    if kinds not in _loaded:
        name = _MODULES.get(kinds) or _MODULES[event.kind, None]
        _loaded[kinds] = __import__(f"myerror.app.events.{name}", fromlist=["decide"])
    return _loaded[kinds]
