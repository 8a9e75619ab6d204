"""What a lesson does to a call that it matches."""

from __future__ import annotations

from myerror.core.event import AFTER_CALL, ALLOW_COMMENT, DENIED, HEEDED, OVERRIDDEN, SHADOWED, STOP, WAIVED, Event
from myerror.core.keys import fingerprint
from myerror.core.model import IMPORTED, PAUSE, READ, REMIND, SHELL, Call, Lesson
from myerror.core.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.triggers.matching import Hit
    from myerror.core.triggers.session import SessionState

NOTHING = ""


def action_for(
    lesson: Lesson,
    event: Event,
    settings: Settings,
    state: SessionState | None = None,
    hit: Hit | None = None,
    *,
    can_reply: bool = True,
    has_denied: bool = False,
) -> str:
    """A guard follows the mode, and a rule, which comes with its `state` and `hit`, acts in either.

    `can_reply` is false if the call has already run, as in a scan. `has_denied` is about this fact in this session.
    For a call that repeats a paused one, it says whether that pause was HEEDED or OVERRIDDEN. The call then runs.
    """
    if not can_reply:
        return SHADOWED
    trigger = lesson.trigger
    if state is None or trigger is None or hit is None:
        is_automatic = lesson.automatic or (lesson.source == IMPORTED and lesson.mistake is not None)
        if not settings.enforces(automatic=is_automatic):
            return SHADOWED
        if lesson.is_fact and not _fact_may_deny(lesson, event.call, settings, has_denied=has_denied):
            return SHADOWED
        return WAIVED if lesson.guard().automatic and _asks_to_run(event.call) else DENIED
    if event.kind == STOP:
        return NOTHING if state.is_quiet(lesson.id, hit.mark) else PAUSE
    is_read_ahead = event.call.kind == READ and hit.is_ahead
    if trigger["action"] == REMIND or event.kind == AFTER_CALL or is_read_ahead:
        return NOTHING if state.was_told(lesson.id, event.agent) else REMIND
    return _pause_or_pass(lesson, event, state, hit) if trigger["action"] == PAUSE else trigger["action"]


def mark_of_call(call: Call) -> int:
    """It is equal for a call that is repeated unchanged."""
    return fingerprint(call.tool, call.command.strip(), call.new_text, call.old_text or "")


def _fact_may_deny(fact: Lesson, call: Call, settings: Settings, *, has_denied: bool) -> bool:
    # Only a shell command can carry the comment that lets it run, so any other call is denied once a session.
    if settings.values["facts"] != "deny" or (has_denied and call.kind != SHELL):
        return False
    from myerror.core.mistakes import class_of

    return not class_of(fact.guard().kind).is_left_to_a_hook


def _pause_or_pass(lesson: Lesson, event: Event, state: SessionState, hit: Hit) -> str:
    pause = state.pauses.get((lesson.id, event.agent, hit.mark))
    if state.is_quiet(lesson.id, hit.mark) or (pause and pause.heeded):
        return NOTHING
    if pause is None or event.call.id in pause.calls:
        return PAUSE
    is_unchanged = mark_of_call(event.call) in pause.calls.values()
    # An unchanged call always runs, so Claude is not trapped even if the end of the batch is never reported.
    if event.reports_batches and not (pause.seen or is_unchanged):
        return PAUSE
    return OVERRIDDEN if hit.can_pass or (is_unchanged and not pause.something_ran) else HEEDED


def _asks_to_run(call: Call) -> bool:
    return call.kind == SHELL and any(text.split()[:1] == [ALLOW_COMMENT] for text in call.script.comments)
