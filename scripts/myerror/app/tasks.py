"""Another agent's tasks: the advice that each is given, and how it ended."""

from __future__ import annotations

from dataclasses import dataclass

from myerror.app import delivery, identity, neighbours
from myerror.app.context import Context
from myerror.app.events import prompting
from myerror.app.learning import capture
from myerror.app.learning.teaching import Taught, teach
from myerror.app.lifecycle import outcomes
from myerror.core.agents import Attempt, diagnose_task, read_receipt, receipt_for
from myerror.core.diagnose.diagnosis import FAILURE
from myerror.core.event import AFTER_CALL, PROMPT, Decision, Event
from myerror.core.inputs import InputError, lesson_label
from myerror.core.lesson_request import LessonRequest
from myerror.core.model import ERROR, OTHER, Call, Lesson
from myerror.store import db as database
from myerror.store import evidence, lessons, marks


@dataclass(frozen=True)
class Failure:
    error: str
    command: str
    cause: str


def deliverable_in(ctx: Context, project: str) -> list[Lesson]:
    return [lesson for lesson in lessons.visible_in(ctx.db, identity.find(ctx, project)) if lesson.deliverable]


def learn(ctx: Context, request: LessonRequest, project: str, now: float) -> Taught:
    """Record a program's own lesson, which a program's reports may demote."""
    (taught,) = teach(ctx, [request], project, now)
    if taught.is_new:
        with database.writing(ctx.db):
            evidence.add(ctx.db, taught.lesson.id, outcomes.BY_PROGRAM, now)
    return taught


def advise(ctx: Context, attempt: Attempt, task: str, also: list[int], now: float) -> tuple[str, list[Lesson], str]:
    """The text, its lessons and a receipt. Lessons in `also` rank after those that the task's words recall.

    Each task is a new context, so a lesson is told every time.
    """
    decision = Decision()
    with database.reading(ctx.db):
        project_id = identity.find(ctx, attempt.project)
        near = [lesson for each in also if (lesson := lessons.get(ctx.db, each)) and lesson.deliverable]
        outer = neighbours.outer_ids(ctx, project_id, attempt.project)
        ranked = [*prompting.ranked_for(ctx, task, project_id, now, outer), *near]
        chosen = delivery.choose(ctx, ranked, project_id, prompting.MOST_LESSONS)
    decision.matched = [lesson.id for lesson in chosen]
    delivery.tell(chosen, prompting.BUDGET, decision)
    receipt = receipt_for(attempt, decision.delivered)
    try:
        with database.writing(ctx.db):
            marks.see(ctx.db, "receipt", receipt)
            delivery.record(ctx, _event(PROMPT, attempt, now), identity.ensure(ctx, attempt.project, now), decision)
    except database.Error as error:
        if not database.is_disk_trouble(error):  # on a full or read-only disk, recall still works
            raise
    return decision.context, [lesson for lesson in chosen if lesson.id in decision.delivered], receipt


def record(ctx: Context, attempt: Attempt, failure: Failure | None, now: float) -> str | None:
    """Count a task for its model. Returns the label of a failure's candidate.

    A transient failure is left out altogether: as a task without a mistake, it would pass for a success.
    """
    found = failure and diagnose_task(attempt.task_type, failure.error, failure.command, failure.cause)
    if found and found.result != FAILURE:
        return None
    with database.writing(ctx.db):
        project_id = identity.ensure(ctx, attempt.project, now)
        marks.add_call(ctx.db, attempt.id, project_id, now, attempt.model, attempt.task_type)
        if not (failure and found):
            return None
        event = _event(AFTER_CALL, attempt, now)
        event.call = Call(failure.command, ERROR, kind=OTHER, tool=attempt.task_type, id=attempt.id)
        return capture.keep(ctx, event, project_id, found, event.call, []).label


def report(
    ctx: Context, receipt: str, failure: Failure | None, attributed: dict[int, str], now: float
) -> tuple[bool, str | None]:
    """Whether it counted, and the failure's candidate. Only the lessons in `attributed` get an outcome."""
    with database.writing(ctx.db):
        if not marks.was_seen(ctx.db, "receipt", receipt):
            raise InputError("this store did not issue that receipt; pass the `receipt` of an Advice, unchanged")
        attempt, delivered = read_receipt(receipt)
        if strangers := sorted(attributed.keys() - set(delivered)):
            raise InputError(f"{lesson_label(strangers[0])} was not in this receipt's advice")
        if not marks.see(ctx.db, "reported", attempt.id):
            return False, None
        candidate, project_id = record(ctx, attempt, failure, now), identity.ensure(ctx, attempt.project, now)
        for lesson_id, outcome in attributed.items():
            lesson = lessons.get(ctx.db, lesson_id)
            if lesson and lesson.live:
                may_demote = lesson.automatic or outcomes.BY_PROGRAM in evidence.counts(ctx.db, lesson.id)
                outcomes.observe(
                    ctx,
                    lesson,
                    outcome,
                    now,
                    ref=attempt.id,
                    project_id=project_id,
                    session=attempt.session,
                    may_demote=may_demote,
                )
    return True, candidate


def _event(kind: str, attempt: Attempt, now: float) -> Event:
    return Event(kind, now, attempt.project, attempt.session, agent=attempt.id, model=attempt.model)
