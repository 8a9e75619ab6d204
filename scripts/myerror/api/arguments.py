"""A caller's values, checked and redacted before they go any further."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Union

from myerror.api.values import Lesson
from myerror.app.context import Context
from myerror.app.tasks import Failure
from myerror.core.event import MAX_COMMAND_LENGTH
from myerror.core.inputs import InputError, lesson_number, storable
from myerror.core.redaction.inline_code import Elision
from myerror.store.evidence import HARMED, HELPED

Named = Union[Lesson, str, int]  # a lesson, or its id

_LONGEST_NAME = 200


def text(value: object, argument: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{argument} must be text, not {type(value).__name__}")
    return storable(value)


def name(ctx: Context, value: object, argument: str) -> str:
    if len(given := text(value, argument)) > _LONGEST_NAME:
        raise InputError(f"{argument} is a short name, of at most {_LONGEST_NAME} characters")
    return " ".join(ctx.settings.redact(given).split())


def failure(ctx: Context, error: str | BaseException, command: str, cause: str) -> Failure:
    if isinstance(error, BaseException):
        # On one line, the name of its type stays with whichever part of the message tells the most.
        error = f"{type(error).__name__}: {' '.join(ctx.settings.redact(storable(str(error))).split())}"
    if len(text(command, "command")) > MAX_COMMAND_LENGTH:
        raise InputError(f"command is over {MAX_COMMAND_LENGTH // 1024} KB")
    redact = ctx.settings.redact
    elision = Elision(storable(command), text(error, "error"))
    return Failure(elision.without_echoes(redact(storable(error))), redact(elision.command), name(ctx, cause, "cause"))


def attributed(helped: Iterable[Named], harmed: Iterable[Named]) -> dict[int, str]:
    helping, harming = _numbers(helped), _numbers(harmed)
    if helping & harming:
        raise InputError("a lesson cannot have both helped and harmed in one task")
    return {**dict.fromkeys(helping, HELPED), **dict.fromkeys(harming, HARMED)}


def _numbers(named: Iterable[Named]) -> set[int]:
    if isinstance(named, str) or not isinstance(named, Iterable):
        raise InputError("helped and harmed are lists of lessons, or of their ids")
    return {lesson_number(each.id if isinstance(each, Lesson) else each) for each in named}
