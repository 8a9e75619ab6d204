"""Which call of `learn` may run without the client's prompt."""

from __future__ import annotations

import time

from myerror.app import identity
from myerror.app.context import Context
from myerror.app.learning import teaching
from myerror.core.corrections import quotes
from myerror.core.inputs import InputError
from myerror.core.lesson_request import LessonRequest, changes_from, request_from
from myerror.core.model import PAUSE, PROJECT, REMIND

_HARMLESS_KEYS = frozenset(
    (
        "rule",
        "quote",
        "when",
        "unless",
        "action",
        "example",
        "written_in",
        "scope",
        "tags",
        "candidate_id",
        "confidence",
    )
)


def needs_no_prompt(ctx: Context, given: object, said: list[str], project: str) -> bool:
    """Whether it is one mild rule for this project, in words that the user has just typed, and changes no lesson.

    `said` has the marks of this turn's messages.
    """
    try:
        request = changes_from(given)
    except InputError:
        return False
    if not (_is_mild(request) and quotes.is_among(request.quote, said)):
        return False
    try:
        request = request_from(given)
    except InputError:
        return True  # The server refuses it with the form that would work, which is not worth the user's click.
    return teaching.changes_no_lesson(ctx, request, identity.find(ctx, project), time.time())


def _is_mild(request: LessonRequest) -> bool:
    return (
        {key for key, value in vars(request).items() if value} <= _HARMLESS_KEYS
        and request.scope in ("", PROJECT)
        and request.action.lower() in ("", REMIND, PAUSE)
        and len(request.rule) <= quotes.LONGEST_RULE
    )
