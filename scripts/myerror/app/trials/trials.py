"""Recording a lesson's paired trials, and acting on them."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.lifecycle import outcomes
from myerror.app.lifecycle.revisions import never_accepted
from myerror.app.lookup import lesson_named
from myerror.app.opening import back_up
from myerror.core.confidence import after_outcome
from myerror.core.errors import InputError
from myerror.core.lesson import GRADUATED, SUPERSEDED, Lesson
from myerror.core.trials.cases import Case, digest
from myerror.core.trials.pairs import BROKE, PROMOTE, Pair, Tally, tally_of
from myerror.store import db as database
from myerror.store import evidence, ledger, trials

_LONGEST_ID = 80


def lesson_to_try(ctx: Context, typed: object) -> Lesson:
    lesson = lesson_named(ctx, typed)
    if never_accepted(ctx, lesson):  # a trial would put its text before a model
        raise InputError(f"{lesson.label} is not accepted yet; read it, then `my-error accept {lesson.label}`")
    if lesson.state == SUPERSEDED:
        raise InputError(f"{lesson.label} was forgotten or replaced; `my-error why {lesson.label}` says which")
    return lesson


def not_yet_counted(ctx: Context, lesson: Lesson, cases: list[Case]) -> list[Case]:
    counted = trials.counted_cases(ctx.db, lesson.id)
    return [case for case in cases if _storable_id(ctx, case.id) not in counted]


def record(ctx: Context, lesson_id: int, pairs: list[Pair], runner: str, at: float) -> list[Pair]:
    """Returns those that were new. The gates wait for `conclude`, or the order of the cases would decide."""
    with database.writing(ctx.db):
        lesson = lesson_named(ctx, lesson_id)  # it may have changed while a pair ran
        counted = trials.counted_cases(ctx.db, lesson_id)
        new = {case: pair for pair in pairs if (case := _storable_id(ctx, pair.case_id)) not in counted}
        for case, pair in new.items():
            trials.add(ctx.db, lesson_id, case, pair.outcome, at, runner)
            if pair.outcome == BROKE:
                lesson.confidence = after_outcome(lesson.confidence, helped=False)
                ledger.save(ctx.db, lesson, at, evidence.HARMED, "it broke a case in a paired trial")
    return list(new.values())


def conclude(ctx: Context, lesson_id: int, at: float) -> tuple[Lesson, Tally]:
    """The lesson as it now stands, and all its pairs."""
    with database.writing(ctx.db):
        tally = tally_of(trials.outcomes(ctx.db, lesson_id))
        lesson = lesson_named(ctx, lesson_id)
        outcomes.reconsider(ctx, lesson, at)
        if tally.decision == PROMOTE and lesson.live and lesson.state != GRADUATED:
            lesson.state = GRADUATED
            ledger.save(ctx.db, lesson, at, "graduated", f"{sum(tally)} paired trials showed it safe and useful")
    back_up(ctx)
    return lesson, tally


def _storable_id(ctx: Context, case_id: str) -> str:
    """An id that reads like a prompt, or holds a secret, is stored as its digest."""
    is_a_name = len(case_id) <= _LONGEST_ID and case_id.isprintable() and " " not in case_id
    return case_id if is_a_name and ctx.settings.redact(case_id) == case_id else digest(case_id)
