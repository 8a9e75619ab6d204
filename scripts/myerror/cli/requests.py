"""Lessons as they are given on standard input."""

from __future__ import annotations

from collections.abc import Callable

from myerror.cli import reading
from myerror.core.inputs import InputError
from myerror.core.lesson_request import LessonRequest, request_from

_MAX_STDIN_BYTES = 256 * 1024 * 1024


def piped_json() -> object:
    """Read the lessons. An object may lack its braces, as Claude Code asks approval for a heredoc that holds `{"`."""
    text = reading.standard_input(_MAX_STDIN_BYTES)
    return reading.parsed_json(f"{{{text}}}" if text.lstrip().startswith('"') else text, "standard input")


def requests_in(items: object, read: Callable[[object], LessonRequest] = request_from) -> list[LessonRequest]:
    if not isinstance(items, list):
        return [read(items)]
    if not items:
        raise InputError("the array on standard input holds no lesson")
    requests = []
    for number, item in enumerate(items, 1):
        try:
            requests.append(read(item))
        except InputError as error:
            raise InputError(f"lesson {number}: {error}") from None
    return requests
