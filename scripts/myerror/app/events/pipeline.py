"""The one path that every event takes, from a hook, from `scan` or from `demo`: decide by reading, then save.

Each use case is imported only when its event comes, because a hook pays for every import.
"""

from __future__ import annotations

from myerror.app import identity
from myerror.app.context import Context
from myerror.core.event import (
    AFTER_CALL,
    AGENT_START,
    BATCH_END,
    BEFORE_CALL,
    PROMPT,
    SCAN,
    SESSION_START,
    STOP,
    Decision,
    Event,
)
from myerror.store import evidence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class UseCase(Protocol):
        def decide(self, ctx: Context, event: Event, project_id: int, decision: Decision) -> None: ...

        def save(self, ctx: Context, event: Event, project_id: int, decision: Decision) -> None: ...


_MODULES = {
    SESSION_START: "session_start",
    AGENT_START: "session_start",
    PROMPT: "prompting",
    BEFORE_CALL: "guarding",
    AFTER_CALL: "after_call",
    BATCH_END: "batch_end",
    STOP: "stopping",
}
_loaded: dict[str, UseCase] = {}


def decide(ctx: Context, event: Event) -> Decision:
    decision = Decision()
    _use_case(event.kind).decide(ctx, event, identity.find(ctx, event.project, event.stamp), decision)
    return decision


def needs_saving(event: Event, decision: Decision) -> bool:
    return event.kind != BEFORE_CALL or bool(decision.fired)


def save(ctx: Context, event: Event, decision: Decision) -> None:
    """Call it inside a write transaction."""
    project_id = identity.ensure(ctx, event.project, event.at, event.stamp)
    if event.origin != SCAN:
        evidence.start_first_experiment(ctx.db, event.at)
    _use_case(event.kind).save(ctx, event, project_id, decision)
    if decision.delivered or decision.matched:
        from myerror.app import delivery

        delivery.record(ctx, event, project_id, decision)


def handle(ctx: Context, event: Event) -> Decision:
    """Both steps, for a caller that already holds the write lock."""
    decision = decide(ctx, event)
    if needs_saving(event, decision):
        save(ctx, event, decision)
    return decision


def _use_case(kind: str) -> UseCase:
    if kind not in _loaded:
        _loaded[kind] = __import__(f"myerror.app.events.{_MODULES[kind]}", fromlist=["decide"])
    return _loaded[kind]
