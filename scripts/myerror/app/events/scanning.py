"""Feeding past events through the same pipeline as the hooks."""

from __future__ import annotations

import time
from contextlib import suppress

from myerror.app import identity
from myerror.app.context import Context
from myerror.app.events import pipeline
from myerror.app.learning import arming, scoring
from myerror.app.learning.pairing import RECOVERY_SECONDS
from myerror.core.diagnose.diagnosis import FAILURE, diagnose
from myerror.core.diagnose.known_good import worked_keys
from myerror.core.event import AFTER_CALL, BEFORE_CALL, Event
from myerror.core.keys import lookup_keys
from myerror.core.model import EDIT, SHELL
from myerror.store import candidates, evidence, marks, projects
from myerror.store import db as database
from myerror.store.remembering import RememberingRoutine

_LONGEST_HOLD = 0.1  # inside a hook's patience
_COURTESY = 0.004  # for a waiting hook to take the lock
_COUNTED = (SHELL, EDIT)  # Other kinds of call leave no record.


class Batch:
    def __init__(self) -> None:
        self.events: list[tuple[float, Event]] = []  # each with the time at which it started
        self.watermarks: dict[str, tuple[int, str]] = {}  # true once those events are stored


class Tally:
    def __init__(self) -> None:
        self.calls = 0
        self.failures = 0
        self.skipped = 0
        self.firings: list[tuple[str, int, str]] = []  # call, lesson, outcome

    def add(self, other: Tally) -> None:
        self.calls += other.calls
        self.failures += other.failures
        self.skipped += other.skipped
        self.firings += other.firings


class Replay:
    def __init__(self, store: Context) -> None:
        self.tally = Tally()  # only what was committed
        # It has no world, as today's files cannot judge the past, and no directory, as the past need wake no hook.
        self._ctx = Context("", store.db, store.settings)
        self._ctx.routine = self._routine = RememberingRoutine(store.db)

    def store(self, batch: Batch) -> None:
        """Events that were stored before their watermark are recognised when they are read again."""
        _think_ahead(batch)
        db, remaining = self._ctx.db, batch.events[::-1]
        self._routine.expect(event.call.id for _, event in remaining if event.call.kind in _COUNTED)
        while True:
            part = Tally()
            with database.writing(db):
                deadline = time.monotonic() + _LONGEST_HOLD
                self._routine.begin()
                while remaining and time.monotonic() < deadline:
                    self._replay(*remaining.pop(), part)
                self._routine.end()
                if not remaining:
                    self._close(batch)
            self.tally.add(part)
            if not remaining:
                return
            time.sleep(_COURTESY)

    def finish(self) -> None:
        """Call it after the last batch that will be stored."""
        with database.writing(self._ctx.db):
            arming.catch_up(self._ctx)

    def _close(self, batch: Batch) -> None:
        self._routine.flush()  # A scan that stops before this reads the batch again, and so finds its clues again.
        for path, (position, state) in batch.watermarks.items():
            marks.put_watermark(self._ctx.db, path, position, state)
        if batch.events:  # what is too old to be paired with anything need not keep its output
            candidates.close_failures_before(self._ctx.db, min(batch.events[0][0], time.time()) - RECOVERY_SECONDS)

    def _replay(self, started_at: float, event: Event, tally: Tally) -> None:
        self._routine.catch_up()
        try:
            if event.kind == AFTER_CALL:
                self._replay_call(started_at, event, tally)
            else:
                pipeline.handle(self._ctx, event)
        except (database.Error, OSError):
            raise
        except Exception:  # as in a hook, one strange event must not cost all the others
            tally.skipped += 1

    def _replay_call(self, started_at: float, event: Event, tally: Tally) -> None:
        ctx, call = self._ctx, event.call
        is_counted = call.kind in _COUNTED
        if is_counted and self._routine.has_call(call.id, event.at):
            # It counts only once, but it also bears on what has been learned since from the history before it.
            if (project_id := identity.find(ctx, event.project, event.stamp)) != projects.UNKNOWN:
                scoring.weigh(ctx, event, project_id, diagnose(call))
            return
        before = Event(
            BEFORE_CALL, started_at, event.project, event.session, event.agent, origin=event.origin, call=call
        )
        before.stamp = event.stamp
        fired = pipeline.handle(ctx, before).fired
        diagnosis = pipeline.handle(ctx, event).diagnosis
        if is_counted:
            tally.calls += 1
            tally.failures += diagnosis is not None and diagnosis.result == FAILURE
        if fired:
            outcomes = evidence.outcomes_of_call(ctx.db, call.id)
            tally.firings += [(call.id, lesson_id, outcomes.get(lesson_id, evidence.PENDING)) for lesson_id, _ in fired]


def _think_ahead(batch: Batch) -> None:
    """The rules remember their answers. Asked together, they run faster, and without the write lock."""
    calls = [event.call for _, event in batch.events if event.kind == AFTER_CALL and event.call.kind in _COUNTED]
    with suppress(Exception):  # the pipeline meets the same error, and counts it
        for call in calls:
            lookup_keys(call)
        for call, diagnosis in [(call, diagnose(call)) for call in calls]:
            worked_keys(call, diagnosis)
