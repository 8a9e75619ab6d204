"""What a lesson does to a call that it matches."""

from __future__ import annotations

from myerror.core.event import DENIED, SHADOWED, WAIVED
from myerror.core.model import SHELL, Call, Lesson
from myerror.core.settings import Settings
from myerror.core.shell import parse

ALLOW_COMMENT = "my-error:allow"


def action_for(lesson: Lesson, call: Call, settings: Settings, *, can_reply: bool) -> str:
    """`can_reply` is false when the call has already run, as in a scan."""
    if not (can_reply and settings.enforces(automatic=lesson.automatic)):
        return SHADOWED
    return WAIVED if lesson.guard().automatic and _asks_to_run(call) else DENIED


def _asks_to_run(call: Call) -> bool:
    return call.kind == SHELL and any(text.split()[:1] == [ALLOW_COMMENT] for text in parse(call.command).comments)
