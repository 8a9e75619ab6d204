"""Judging one success as the correction of one failure, by what this project has seen before."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.learning import capture, refuting
from myerror.core.diagnose.diagnosis import diagnose
from myerror.core.diagnose.failure import signature_of
from myerror.core.event import Event
from myerror.core.inputs import lost_text
from myerror.core.keys import WORKED, clue_name
from myerror.core.model import Call, Lesson
from myerror.core.repairs import refusals
from myerror.core.repairs.gates import AutomaticLesson, Precedents, Verdict, judge
from myerror.store import candidates, evidence, lessons, marks, notes, pairs
from myerror.store.candidates import OpenFailure

_SAYS_NOTHING = (refusals.ANOTHER_JOB, refusals.NO_SUCCESS, refusals.NO_FAILURE, refusals.NOT_COMMANDS)


def learn_from(ctx: Context, event: Event, failure: OpenFailure, same_batch: bool | None = None) -> bool:
    """Whether the event's call is a correction of this failure. `same_batch` is given if it is already known."""
    verdict, success = _judged(ctx, event, failure)
    lesson, refusal = verdict.lesson, verdict.refusal
    if refusal in _SAYS_NOTHING:
        return False
    if same_batch is None and (lesson or verdict.mark):
        same_batch = _same_batch(ctx, event, failure)
    if same_batch:  # The model had not seen the failure.
        capture.note_refusal(ctx, failure.candidate_id, refusals.SAME_BATCH)
        return lesson is not None
    if verdict.mark:
        pairs.add(ctx.db, verdict.mark, failure.call.id, failure.project_id, event)
    if lesson and not ctx.settings.gate_is_on(lesson.source):
        lesson, refusal = None, refusals.GATE_IS_OFF
    elif lesson and _was_purged(ctx, event, lesson):
        lesson, refusal = None, refusals.STOPPED
    capture.note_refusal(ctx, failure.candidate_id, refusal)
    if lesson is None:
        return False
    from myerror.app.learning import auto_learning

    undo = auto_learning.learn(ctx, event, failure, success.command, lesson)
    if same_batch is None:  # The end of the batch may yet tell.
        candidates.set_fixed_by(ctx.db, failure.id, success.id, undo)
        ctx.wake(notes.BATCH)
    else:
        candidates.close_failure(ctx.db, failure.id)
    return True


def _judged(ctx: Context, event: Event, failure: OpenFailure) -> tuple[Verdict, Call]:
    past = _StoredPrecedents(ctx, event, failure)
    # Most successes answer nothing, and need not be redacted to show it. A failure that lost some text is another
    # matter: it can only be compared with a success that lost the same.
    if not lost_text(failure.call.command):
        verdict = judge(failure.call, event.call, effects=failure.effects, past=past, world=ctx.world)
        if not (verdict.lesson or verdict.mark):
            return verdict, event.call
    success = capture.scrubbed(ctx.settings, event.call, answering=failure.call)
    success.output = event.call.output  # It is read by the gates, and never stored.
    return judge(failure.call, success, effects=failure.effects, past=past, world=ctx.world), success


def _was_purged(ctx: Context, event: Event, lesson: AutomaticLesson) -> bool:
    from myerror.app.lifecycle import erased

    return any(erased.holds_lesson(ctx, event, identity) for identity in lesson.identities)


def _same_batch(ctx: Context, event: Event, failure: OpenFailure) -> bool | None:
    if event.batch and failure.batch:
        return event.batch == failure.batch
    return ctx.conversation.same_batch(failure.call.id, event.call.id) if ctx.conversation else None


class _StoredPrecedents(Precedents):
    """A scan must not count what happened only after the event that it is replaying.

    A success that was weighed against a lesson has been dealt with, and does not keep that lesson from returning.
    """

    def __init__(self, ctx: Context, event: Event, failure: OpenFailure) -> None:
        self._ctx, self._event, self._failure = ctx, event, failure

    def has_worked(self, key: str) -> bool:
        if not marks.has_worked(self._ctx.db, self._failure.project_id, key):
            return False
        if min(self._times([clue_name(WORKED, key)]), default=0.0) > self._event.at:
            return False
        return not any(lesson.mistake and lesson.mistake.get("worked_key") == key for lesson in self._weighed())

    def has_shown(self, clues: list[str]) -> bool:
        return any(at <= self._event.at for at in self._times(clues)) and not self._weighed()

    def saw_in_another_session(self, mark: int, since_clues: list[str]) -> bool:
        seen = pairs.times_in_other_sessions(self._ctx.db, mark, self._failure.project_id, self._event.session)
        if not seen:
            return False
        return not any(max(seen) < at <= self._event.at for at in self._times(since_clues)) or bool(self._weighed())

    def _times(self, clues: list[str]) -> list[float]:
        return self._ctx.routine.clue_times(self._failure.project_id, clues)

    def _weighed(self) -> list[Lesson]:
        ctx, diagnosis = self._ctx, diagnose(self._failure.call)
        return [
            lesson
            for signature in {diagnosis.signature, *map(signature_of, diagnosis.findings)}
            for lesson in lessons.ever_with_signature(ctx.db, ctx.settings.redact(signature))
            if lesson.automatic and self._failure.project_id == lesson.project_id
            if refuting.retired_at(ctx, lesson) or (lesson.live and evidence.refuted_at(ctx.db, lesson.id))
        ]
