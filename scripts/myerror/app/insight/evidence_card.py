"""The evidence behind a lesson, as data: `why` prints it, and the report page shows it."""

from __future__ import annotations

from dataclasses import dataclass

from myerror.app.context import Context
from myerror.app.lifecycle import outcomes, revisions
from myerror.core.event import DENIED
from myerror.core.model import Lesson
from myerror.core.statistics import chance_of_harm
from myerror.store import evidence, ledger, lessons, reports

_FIRING_OUTCOMES = ("confirmed", "refuted", "unverified", evidence.PENDING, DENIED)
_PAIRS = (evidence.TRIAL_BROKE, evidence.TRIAL_KEPT, evidence.TRIAL_FIXED, evidence.TRIAL_STILL_FAILING)


@dataclass(frozen=True)
class Outcome:
    at: float
    kind: str  # helped, harmed or wrong
    note: str  # empty when a hook saw it


@dataclass(frozen=True)
class Card:
    """The counts cover the lesson's whole life; `chance_of_harm` only the time since it was last restored."""

    lesson: Lesson
    since: float  # when it came into its present state
    reason: str  # and why
    excerpt: str  # the error line or the correction behind it
    corrections: int  # times that the failure and then the fix were seen
    deliveries: int
    last_delivered_at: float | None
    repeats: int
    repeats_after_delivery: int
    firings: dict[str, int]  # confirmed, refuted, unverified, pending, denied
    catches: reports.Catches
    helped: int
    harmed: int
    outcomes: list[Outcome]
    trials: dict[str, int]  # broke, kept, fixed, still_failing
    chance_of_harm: float | None  # that it harms over 5% of its uses; None until it has harmed
    predecessor: Lesson | None
    revisions: list[Lesson]
    rivals: list[Lesson]  # in the project that learned it


def card_for(ctx: Context, lesson: Lesson) -> Card:
    db = ctx.db
    counts, fired = evidence.counts(db, lesson.id), reports.firing_outcomes(db, lesson.id)
    arrival = _arrival(ledger.of_lesson(db, lesson.id))
    judged = reports.evidence_notes(
        db, lesson.id, (evidence.HELPED, evidence.HARMED, evidence.WRONG, outcomes.FIX_FAILED)
    )
    views = outcomes.record_of(ctx, lesson).views
    rivals = lessons.rivals(db, lesson, lesson.project_id) if lesson.live else []
    return Card(
        lesson=lesson,
        since=arrival.at,
        reason=arrival.note or arrival.action,
        excerpt=reports.first_excerpt(db, lesson.id),
        corrections=counts.get(evidence.CORRECTED, 0),
        deliveries=counts.get(evidence.DELIVERED, 0),
        last_delivered_at=reports.last_delivered_at(db, lesson.id),
        repeats=counts.get(evidence.REPEAT, 0),
        repeats_after_delivery=reports.flagged(db, lesson.id, evidence.REPEAT),
        firings={outcome: fired.get(outcome, 0) for outcome in _FIRING_OUTCOMES},
        catches=reports.catches_of(db, lesson.id),
        helped=counts.get(evidence.HELPED, 0),
        harmed=counts.get(evidence.HARMED, 0) + counts.get(outcomes.FIX_FAILED, 0),
        outcomes=[
            Outcome(at, evidence.HARMED if kind == outcomes.FIX_FAILED else kind, note) for at, kind, note in judged
        ],
        trials={kind.removeprefix("trial_"): counts.get(kind, 0) for kind in _PAIRS},
        chance_of_harm=max((chance_of_harm(*view) for view in views if view[0]), default=None),
        predecessor=revisions.predecessor_of(ctx, lesson),
        revisions=lessons.revisions_of(db, lesson.id),
        rivals=[each for each in rivals if not (each.automatic and lesson.automatic)],
    )


def _arrival(entries: list[ledger.Entry]) -> ledger.Entry:
    arrival = entries[0]
    for entry in entries:
        gained_its_fix = arrival.lesson.is_fact and not entry.lesson.is_fact
        if gained_its_fix or entry.lesson.state != arrival.lesson.state or entry.action == revisions.FORGOTTEN:
            arrival = entry
    return arrival
