"""Turning a correction that passed a gate into a lesson."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.delivery import holds_in
from myerror.app.learning import arming, capture, facts, recurrence
from myerror.core import lifecycle
from myerror.core.event import Event
from myerror.core.model import CONFIDENCE, EVERYWHERE, GLOBAL, GUARD_LIFETIME, NO_REPAIR, OPEN, TRIAL, Lesson
from myerror.core.repairs.advice import make_safe
from myerror.core.repairs.gates import AutomaticLesson
from myerror.store import candidates, evidence, ledger, lessons
from myerror.store.candidates import OpenFailure

_NEW, _KNOWN = "new", "known"


def learn(ctx: Context, event: Event, failure: OpenFailure, fix: str, proposal: AutomaticLesson) -> str:
    """Returns what `take_back` needs."""
    known = _already_known(ctx, proposal, failure)
    here = [lesson for lesson in known if lesson.audience in (failure.project_id, EVERYWHERE)]
    elsewhere = [lesson for lesson in known if lesson.live and proposal.portable]
    if here:
        # One that was forgotten, refuted or quarantined stays so until a person restores it.
        lesson = max(here, key=lambda each: each.live)
        if lesson.live:
            _renew(ctx, event, failure, lesson, proposal, "renewed", "the same correction was seen again")
    elif elsewhere:
        lesson = elsewhere[0]
        lesson.scope = GLOBAL
        if lesson.state == TRIAL:
            lifecycle.move(lesson, "activated")
        _renew(ctx, event, failure, lesson, proposal, "made_global", "a second project learned the same repair")
    else:
        lesson = _new_lesson(ctx, event, failure, fix, proposal)
        facts.save_with_fix(ctx, lesson, event.at)
    recurrence.activate_if_due(ctx, event, lesson)
    capture.note_recovery(ctx, event, failure.candidate_id, lesson.id)
    evidence.add(
        ctx.db,
        lesson.id,
        evidence.CORRECTED,
        event.at,
        ref=failure.call.id,
        project_id=failure.project_id,
        session=event.session,
        value=failure.candidate_id,
    )
    return f"{lesson.id} {_KNOWN if here or elsewhere else _NEW}"


def take_back(ctx: Context, failure: OpenFailure) -> None:
    """The fix turned out to come from the same batch as the failure."""
    number, novelty = failure.undo.split()
    evidence.remove(ctx.db, int(number), evidence.CORRECTED, failure.call.id)
    if novelty == _KNOWN or evidence.counts(ctx.db, int(number)).get(evidence.CORRECTED):
        return
    facts.take_fix_back(ctx, int(number))
    candidate = candidates.get(ctx.db, failure.candidate_id)
    if candidate:
        candidate.state, candidate.fix, candidate.lesson_id = OPEN, None, None
        candidates.save(ctx.db, candidate)


def _already_known(ctx: Context, proposal: AutomaticLesson, failure: OpenFailure) -> list[Lesson]:
    """Another project's lesson that would not hold here cannot stand for this one."""
    known = [lesson for lesson in lessons.with_identity(ctx.db, proposal.identity) if lesson.automatic]
    known += _reworded(ctx, proposal, failure.call.root)
    return [lesson for lesson in known if not lesson.live or holds_in(ctx, lesson, failure.project_id)]


def _reworded(ctx: Context, proposal: AutomaticLesson, root: str) -> list[Lesson]:
    """Lessons that say the same now, but keep the identity of the unsafe repair that they were stored with."""
    if proposal.repair != NO_REPAIR:
        return []
    found = lessons.ever_with_signature(ctx.db, ctx.settings.redact(proposal.signature))
    for lesson in found:  # It may have been judged by looser rules than today's.
        make_safe(lesson, root)
    same = (proposal.guard.trigger, NO_REPAIR)
    return [lesson for lesson in found if lesson.automatic and (lesson.guard_trigger, lesson.repair) == same]


def _new_lesson(ctx: Context, event: Event, failure: OpenFailure, fix: str, proposal: AutomaticLesson) -> Lesson:
    lesson = Lesson(
        project_id=failure.project_id,
        source=proposal.source,
        confidence=CONFIDENCE["medium"],
        title=proposal.title,
        cause=proposal.cause,
        rule=proposal.rule,
        tags=proposal.tags,
        wrong=failure.call.command,
        fix=fix,
        repair=proposal.repair,
        identity=proposal.identity,
        verified=proposal.verified,
        signature=ctx.settings.redact(proposal.signature),
        created_at=event.at,
        matched_at=event.at,
    )
    lesson.set_guard(proposal.guard, event.at + GUARD_LIFETIME)
    arming.arm(ctx, lesson, failure.call, failure.at)
    return lesson


def _renew(
    ctx: Context,
    event: Event,
    failure: OpenFailure,
    lesson: Lesson,
    proposal: AutomaticLesson,
    action: str,
    reason: str,
) -> None:
    if event.at >= lesson.created_at:  # a scan of older history must not wind the guard back
        before = lesson.guard()
        lesson.set_guard(proposal.guard, max(lesson.guard_expires_at or 0, event.at + GUARD_LIFETIME))
        arming.arm(ctx, lesson, failure.call, failure.at, before)
    lesson.matched_at = max(lesson.matched_at, event.at)
    ledger.save(ctx.db, lesson, max(event.at, lesson.created_at), action, reason)
