"""Finding what a person named."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.candidate import Candidate
from myerror.core.errors import InputError
from myerror.core.ids import candidate_label, candidate_number, lesson_label, lesson_number
from myerror.core.lesson import Lesson
from myerror.store import candidates, lessons


def lesson_named(ctx: Context, typed: object, *, even_purged: bool = False) -> Lesson:
    number = lesson_number(typed)
    lesson = lessons.get(ctx.db, number)
    if lesson is None:
        raise InputError(f"there is no lesson {lesson_label(number)}; `my-error lessons` lists them")
    if lesson.purged and not even_purged:
        raise InputError(f"{lesson.label} was purged")
    return lesson


def candidate_named(ctx: Context, typed: object) -> Candidate:
    number = candidate_number(typed)
    candidate = candidates.get(ctx.db, number)
    if candidate is None:
        raise InputError(f"there is no candidate {candidate_label(number)}; `my-error review` lists them")
    return candidate
