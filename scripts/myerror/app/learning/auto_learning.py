"""Turning a correction that passed a gate into a lesson, or adding it to the one lesson that its trigger has."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.delivery import holds_in
from myerror.app.learning import arming, capture, facts, recurrence, refuting
from myerror.app.workplace import repositories_around
from myerror.core import lifecycle
from myerror.core.event import Event
from myerror.core.model import (
    CONFIDENCE,
    EVERYWHERE,
    GLOBAL,
    GUARD_LIFETIME,
    NO_REPAIR,
    OPEN,
    QUARANTINED,
    TRIAL,
    Guard,
    Lesson,
)
from myerror.core.repairs import refusals, rivals
from myerror.core.repairs.advice import make_safe, without_values
from myerror.core.repairs.gates import AutomaticLesson
from myerror.store import candidates, evidence, ledger, lessons, pairs, projects
from myerror.store.candidates import OpenFailure

_NEW, _KNOWN = "new", "known"


def learn(ctx: Context, event: Event, failure: OpenFailure, fix: str, proposal: AutomaticLesson) -> str:
    """Returns what `take_back` needs."""
    fix = without_values(fix, failure.call.root) if proposal.is_of_a_job else fix
    lesson = _standing_for(ctx, proposal, failure) or _from_another_project(ctx, proposal, failure)
    if lesson is None:
        lesson = _new_lesson(ctx, event, failure, fix, proposal)
        facts.save_with_fix(ctx, lesson, event.at)
        undo = f"{lesson.id} {_NEW}"
    else:
        _add_to(ctx, event, failure, fix, proposal, lesson)
        undo = f"{lesson.id} {_KNOWN}"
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
    return undo


def take_back(ctx: Context, failure: OpenFailure) -> None:
    """The fix turned out to come from the same batch as the failure."""
    number, novelty = failure.undo.split()
    evidence.remove(ctx.db, int(number), evidence.CORRECTED, failure.call.id)
    pairs.remove(ctx.db, failure.call.id)
    capture.note_refusal(ctx, failure.candidate_id, refusals.SAME_BATCH)
    if novelty == _KNOWN:
        _take_repair_back(ctx, int(number), failure.at)
        return
    if evidence.counts(ctx.db, int(number)).get(evidence.CORRECTED):
        return
    facts.take_fix_back(ctx, int(number))
    candidate = candidates.get(ctx.db, failure.candidate_id)
    if candidate:
        candidate.state, candidate.fix, candidate.lesson_id = OPEN, None, None
        candidates.save(ctx.db, candidate)


def _take_repair_back(ctx: Context, lesson_id: int, failed_at: float) -> None:
    entries = ledger.of_lesson(ctx.db, lesson_id)
    changes = [
        at for at, entry in enumerate(entries) if entry.at >= failed_at and entry.action in ("merged", "restored")
    ]
    if changes and changes[0]:
        ledger.save(ctx.db, entries[changes[0] - 1].lesson, entries[-1].at, "taken_back", refusals.SAME_BATCH)


def _standing_for(ctx: Context, proposal: AutomaticLesson, failure: OpenFailure) -> Lesson | None:
    """The lesson that this project has about the mistake, in any state."""
    known = []
    for lesson in lessons.with_trigger(ctx.db, failure.project_id, proposal.guard.trigger):
        if not lesson.automatic or lesson.is_fact or lesson.purged:
            continue
        make_safe(lesson, failure.call.root)  # It may have been judged by looser rules than today's.
        is_same = lesson.repair == proposal.repair
        if lesson.state == QUARANTINED and not is_same:  # It was the repair that did harm.
            continue
        # One project's way must not replace, or be barred by, what the whole machine has learned.
        is_shared = lesson.audience == EVERYWHERE and not proposal.is_of_the_shell
        if is_shared and not (is_same or (lesson.live and proposal.repair == NO_REPAIR)):
            continue
        if not lesson.live or holds_in(ctx, lesson, failure.project_id):
            known.append(lesson)
    return max(known, key=lambda each: (each.live, each.repair == proposal.repair, each.precedence), default=None)


def _from_another_project(ctx: Context, proposal: AutomaticLesson, failure: OpenFailure) -> Lesson | None:
    for lesson in lessons.with_identity(ctx.db, proposal.identity) if proposal.portable else ():
        holds = lesson.automatic and lesson.live and holds_in(ctx, lesson, failure.project_id)
        if holds and not _share_a_clone(ctx, lesson.project_id, failure.project_id):
            return lesson
    return None


def _share_a_clone(ctx: Context, one_id: int, other_id: int) -> bool:
    """A submodule's output comes from the same source as its repository's, so it is no second witness."""
    paths = projects.paths(ctx.db)
    one, other = ({main for main, _ in repositories_around(paths.get(each, "/"))} for each in (one_id, other_id))
    return not one.isdisjoint(other)


def _new_lesson(ctx: Context, event: Event, failure: OpenFailure, fix: str, proposal: AutomaticLesson) -> Lesson:
    lesson = Lesson(
        project_id=failure.project_id,
        confidence=CONFIDENCE["medium"],
        signature=ctx.settings.redact(proposal.signature),
        created_at=event.at,
        matched_at=event.at,
    )
    if proposal.is_of_the_shell:
        lesson.scope = GLOBAL
    _take_words(lesson, failure, fix, proposal)
    lesson.set_guard(proposal.guard, event.at + GUARD_LIFETIME)
    arming.arm(ctx, lesson, failure.call, failure.at)
    return lesson


def _take_words(lesson: Lesson, failure: OpenFailure, fix: str, proposal: AutomaticLesson) -> None:
    lesson.source, lesson.title, lesson.cause = proposal.source, proposal.title, proposal.cause
    lesson.rule, lesson.tags, lesson.verified = proposal.rule, proposal.tags, proposal.verified
    lesson.wrong, lesson.fix = failure.call.command, fix
    lesson.repair, lesson.identity = proposal.repair, proposal.identity


def _add_to(
    ctx: Context, event: Event, failure: OpenFailure, fix: str, proposal: AutomaticLesson, lesson: Lesson
) -> None:
    action, reason = "renewed", "the same mistake was corrected again"
    if not lesson.live:
        # One that was forgotten, retired by hand or quarantined stays so until a person restores it.
        if (refuting.retired_at(ctx, lesson) or event.at) >= event.at:
            capture.note_refusal(ctx, failure.candidate_id, refusals.STOPPED)
            return
        action, reason = "restored", "its mistake and a fix were seen again"
        lifecycle.move(lesson, action)
    elif lesson.audience not in (failure.project_id, EVERYWHERE):
        action, reason = "made_global", "a second project learned the same repair"
        lesson.scope = GLOBAL
        if lesson.state == TRIAL:
            lifecycle.move(lesson, "activated")
    if proposal.is_of_the_shell:
        lesson.scope = GLOBAL
    if event.at >= lesson.created_at:  # A scan of older history must not wind the guard back.
        repair, before = lesson.repair, lesson.guard()
        guard = _merged(lesson, failure, fix, proposal)
        lesson.set_guard(guard, max(lesson.guard_expires_at or 0, event.at + GUARD_LIFETIME))
        arming.arm(ctx, lesson, failure.call, failure.at, before)
        if action == "renewed" and lesson.repair != repair:
            action, reason = "merged", "another repair of the same mistake was seen"
            evidence.take_out_of_contexts(ctx.db, lesson.id)
    lesson.matched_at = max(lesson.matched_at, event.at)
    ledger.save(ctx.db, lesson, max(event.at, lesson.created_at), action, reason)


def _merged(lesson: Lesson, failure: OpenFailure, fix: str, proposal: AutomaticLesson) -> Guard:
    """Gives the lesson the words of the better repair, and returns its guard. Of two as good, the newer is better."""
    old, new = lesson.mistake, proposal.guard.mistake
    if not (old and new) or _worth(lesson.guard()) > _worth(proposal.guard):
        return lesson.guard()
    is_inferred = "general" in new["repair"]  # as `uv run python` is from `uv run pytest`
    if lesson.repair == proposal.repair and is_inferred and "general" not in old["repair"]:
        return lesson.guard()
    if lesson.repair != proposal.repair:
        _take_words(lesson, failure, fix, proposal)
    if proposal.repair == NO_REPAIR:
        return proposal.guard
    spec = rivals.merged(new, old)
    lesson.rule = rivals.rule_for(rivals.repairs_of(spec))
    return Guard(spec)


def _worth(guard: Guard) -> int:
    """A repair that can be applied says more than one in words, which says more than none."""
    repairs = rivals.repairs_of(guard.mistake) if guard.mistake else []
    return 0 if not repairs else 1 if repairs[0]["how"] == "advice" else 2
