"""Recording lessons that a person, or Claude on their behalf, has reviewed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from myerror.app import identity
from myerror.app.context import Context, candidate_named, lesson_named
from myerror.app.delivery import relevant
from myerror.app.learning import corrections
from myerror.app.lifecycle import revisions
from myerror.app.upkeep import back_up
from myerror.app.workplace import from_its_top
from myerror.core import lifecycle
from myerror.core.corrections.similar import same_rule, says_no_more, telling_words
from myerror.core.inputs import InputError
from myerror.core.keys import reviewed_identity
from myerror.core.lesson_request import GUARD_KEYS, TRIGGER_KEYS, LessonRequest
from myerror.core.model import (
    ACTIVE,
    CONFIDENCE,
    CORRECTION,
    DENY,
    PROJECT,
    REVIEWED,
    RULE_KEY,
    TRIAL,
    Candidate,
    Guard,
    Lesson,
)
from myerror.core.triggers.form import acts_alike, joined_with, texts_in
from myerror.store import candidates, ledger, lessons
from myerror.store import db as database

SAID_AGAIN = "the user said it again"
_MOST_NEAR = 4
_FREE_TEXT = ("title", "cause", "rule", "verified", "tags", "subject", "pattern", "replacement", "quote", "written_in")
_SECRET_IN_TEXT = "What looked like a secret was left out of the text. Say where it is kept, not what it is."
_SECRET_IN_GUARD = "No guard or trigger was added: it holds a secret, which is never stored. Match the words before it."


class NotOnlyAddingError(InputError):
    """The lesson would displace or weaken another, or bind the user too far, and the caller may only add."""


@dataclass
class Taught:
    lesson: Lesson
    is_new: bool
    warning: str = ""
    related: Sequence[Lesson] = ()  # Other rules on the same thing, which a new one may be meant to replace.


def teach(
    ctx: Context, requests: list[LessonRequest], project: str, now: float, *, add_only: bool = False
) -> list[Taught]:
    """Stores all of them, or none. With `add_only`, one that would displace or weaken a lesson is refused."""
    taught = []
    with database.writing(ctx.db):
        project_id = identity.ensure(ctx, project, now)
        unanswered = [each for each in candidates.open_in(ctx.db, project_id) if each.kind == CORRECTION]
        for number, request in enumerate(requests, 1):
            try:
                taught.append(_teach_one(ctx, request, project_id, now, add_only=add_only))
                _attach_candidates(ctx, request, taught[-1].lesson, unanswered)
            except InputError as error:
                raise type(error)(f"lesson {number}: {error}" if len(requests) > 1 else str(error)) from None
    back_up(ctx)
    return taught


def changes_no_lesson(ctx: Context, request: LessonRequest, project_id: int, now: float) -> bool:
    """Whether teaching this would add a lesson, or only say one again. It stores nothing."""
    request, _ = redacted(ctx, request)
    lesson = drafted(replace(request, candidate_id=""), None, project_id, now)
    known = _already_known(ctx, lesson)
    if known is None:
        return _outranked_by(ctx, lesson, project_id) is None
    renewed = _renewal(known, lesson, request, now)
    return (renewed.guard_json, renewed.written_in) == (known.guard_json, known.written_in) and not _is_weaker(
        renewed, known
    )


def _teach_one(ctx: Context, request: LessonRequest, project_id: int, now: float, *, add_only: bool) -> Taught:
    request, warning = redacted(ctx, request)
    candidate = None if request.candidate is None else candidate_named(ctx, request.candidate)
    if request.predecessor is not None:
        predecessor = lesson_named(ctx, request.predecessor)
        if add_only:
            raise NotOnlyAddingError(f"this would replace {predecessor.label}")
        request = request.completed_from(predecessor)
        revision = drafted(request, candidate, project_id, now)
        revisions.start(ctx, revision, predecessor, request, now)
        return Taught(revision, True, warning or _note_on_kept_guard(revision, predecessor))
    lesson = drafted(request, candidate, project_id, now)
    known = _already_known(ctx, lesson)
    if known is None:
        ledger.save(ctx.db, lesson, now, "learned", "it was reviewed")
    else:
        is_reworded = lesson.cause and (known.title, known.cause) != (lesson.title, lesson.cause)
        if not warning and (is_reworded or _plain(known.rule) != _plain(lesson.rule)):
            warning = f"It was known, and keeps its old words. To change them, edit it, or add --revises {known.label}."
        lesson = _renewed(ctx, known, lesson, request, now, add_only=add_only)
    if add_only and lesson.trigger and (lesson.trigger["action"] == DENY or lesson.scope != PROJECT):
        raise NotOnlyAddingError("this would block calls for good, or act in every project")
    if add_only and (outranked := _outranked_by(ctx, lesson, project_id)):
        raise NotOnlyAddingError(f"this shares a subject or a guard with {outranked.label}, and would outrank it")
    return Taught(lesson, known is None, warning, [] if known else _related(ctx, lesson))


def _outranked_by(ctx: Context, lesson: Lesson, project_id: int) -> Lesson | None:
    return next(
        (each for each in lessons.rivals(ctx.db, lesson, project_id) if each.precedence < lesson.precedence), None
    )


def _note_on_kept_guard(revision: Lesson, predecessor: Lesson) -> str:
    if (
        revision.rule == predecessor.rule
        or not revision.guard_json
        or revision.guard_trigger != predecessor.guard_trigger
    ):
        return ""
    return (
        f"It keeps {predecessor.label}'s guard. If that no longer fits, revise {revision.label} with --guard-tool none."
    )


def _attach_candidates(ctx: Context, request: LessonRequest, lesson: Lesson, unanswered: list[Candidate]) -> None:
    """A correction that holds two rules stays with the first, whose pattern it counts toward."""
    answered = [
        each
        for each in unanswered
        if not each.lesson_id and (each.signature == lesson.signature or corrections.answers(lesson, each.excerpt))
    ]
    if request.candidate is not None:
        named = candidate_named(ctx, request.candidate)
        first = lessons.get(ctx.db, named.lesson_id) if named.kind == CORRECTION and named.lesson_id else None
        if not (first and first.live):
            answered.append(next((each for each in unanswered if each.id == named.id), named))
    for each in answered:
        corrections.attach(ctx, each, lesson)
        candidates.save(ctx.db, each)


def redacted(ctx: Context, request: LessonRequest) -> tuple[LessonRequest, str]:
    redact = ctx.settings.redact
    safe = replace(request, **{name: redact(text) for name in _FREE_TEXT if (text := getattr(request, name))})
    matched = [request.guard_pattern, request.guard_unless, *texts_in(request.when), *texts_in(request.unless)]
    if all(redact(text) == text for text in matched if text):
        return safe, "" if safe == request else _SECRET_IN_TEXT
    # Redacted, the pattern would match no real command, or commands that differ only in their secret.
    return replace(safe, **dict.fromkeys((*GUARD_KEYS, *TRIGGER_KEYS), "")), _SECRET_IN_GUARD


def drafted(request: LessonRequest, candidate: Candidate | None, project_id: int, now: float) -> Lesson:
    lesson = Lesson(
        project_id=project_id,
        scope=request.scope or PROJECT,
        state=TRIAL if request.revises else ACTIVE,
        source=REVIEWED,
        title=request.title,
        cause=request.cause,
        rule=request.rule,
        tags=request.tags,
        subject=request.subject,
        verified=request.verified,
        quote=request.quote,
        written_in=from_its_top(request.written_in),
        confidence=CONFIDENCE[request.confidence or "high"],
        signature=request.pattern or request.title,
        created_at=now,
        matched_at=now,
    )
    if guard := request.guard():
        lesson.set_guard(guard, request.guard_expiry(now))
    set_keys(lesson)
    if candidate:
        _take_evidence(lesson, candidate)
    return lesson


def set_keys(lesson: Lesson) -> None:
    """Sets the keys by which a reviewed lesson's twins and rivals are found."""
    remedy = (lesson.check and lesson.check.replacement) or lesson.rule
    lesson.repair = " ".join(remedy.casefold().split())
    lesson.identity = reviewed_identity(lesson.title, lesson.guard_trigger, lesson.repair)


def _take_evidence(lesson: Lesson, candidate: Candidate) -> None:
    if not (lesson.verified or lesson.quote or lesson.written_in or candidate.recovered):
        reason = "is a correction, not a proof" if candidate.kind == CORRECTION else "was never seen to recover"
        raise InputError(f"{candidate.label} {reason}; add --verified TEXT, the evidence that the fix works")
    if candidate.kind != CORRECTION:
        lesson.signature, lesson.wrong, lesson.fix = candidate.signature, candidate.command, candidate.fix
        if candidate.recovered:
            lesson.verified = lesson.verified or f"{candidate.label} failed, and was later seen to succeed."
    elif candidate.signature != candidate.excerpt and not candidate.lesson_id:  # It was logged under a name.
        lesson.signature = candidate.signature


def _already_known(ctx: Context, lesson: Lesson) -> Lesson | None:
    """The lesson in use that has this rule, and this guard or none. Another rule is always another lesson."""
    near = [
        *lessons.with_identity(ctx.db, lesson.identity),
        *(
            other
            for other in lessons.with_signature(ctx.db, lesson.project_id, lesson.signature)
            if not (other.guard_json and lesson.guard_json)
        ),
    ]
    twins = (each for each in near if _plain(each.rule) == _plain(lesson.rule) and each.audience == lesson.audience)
    known = next((each for each in twins if each.live and each.source == REVIEWED), None)
    return known or next((each for each in _near_rules(ctx, lesson) if _is_said_again(each, lesson)), None)


def _is_said_again(stored: Lesson, lesson: Lesson) -> bool:
    if same_rule(stored.rule, lesson.rule):
        return True
    moments = _moments(lesson)
    return (
        bool(moments)
        and moments == _moments(stored)
        and says_no_more(lesson.rule, stored.rule, " ".join(texts_in(moments)))
    )


def _moments(lesson: Lesson) -> list[object]:
    return [*lesson.trigger["when"], lesson.trigger["unless"]] if lesson.trigger else []


def _near_rules(ctx: Context, lesson: Lesson) -> list[Lesson]:
    """The user's rules that share its trigger, or the most words, with one that they have just stated."""
    if not lesson.quote:
        return []
    triggered = lessons.guarding(ctx.db, lesson.project_id, [RULE_KEY]) if lesson.trigger else []
    alike = [each.id for each in triggered if _moments(each) == _moments(lesson)][-_MOST_NEAR:]
    worded = (each for each, _ in relevant(ctx.db, lesson.rule, lesson.project_id, _MOST_NEAR))
    found = (lessons.get(ctx.db, each) for each in dict.fromkeys((*alike, *worded)))
    return [
        each
        for each in found
        if each and each.id != lesson.id and each.live and each.is_instruction and each.audience == lesson.audience
    ]


def _related(ctx: Context, lesson: Lesson) -> list[Lesson]:
    about = telling_words(lesson.rule)
    earlier = (each for each in _near_rules(ctx, lesson) if each.created_at < lesson.created_at)
    return [
        each
        for each in earlier
        if 2 * len(about & telling_words(each.rule)) > len(about)
        or (lesson.trigger and _moments(each) == _moments(lesson))
    ]


def _plain(rule: str) -> list[str]:
    return rule.casefold().rstrip(".!").split()


def _renewed(
    ctx: Context, known: Lesson, again: Lesson, request: LessonRequest, now: float, *, add_only: bool
) -> Lesson:
    renewed = _renewal(known, again, request, now)
    if add_only and _is_weaker(renewed, known):
        raise NotOnlyAddingError(f"this would change the confidence, subject or guard of {known.label}")
    if not renewed.deliverable:  # A restored lesson was waiting for this.
        lifecycle.move(renewed, "activated")
    renewed.matched_at = now
    ledger.save(ctx.db, renewed, now, "renewed", SAID_AGAIN if request.quote else "it was taught again")
    return renewed


def _renewal(stored: Lesson, again: Lesson, request: LessonRequest, now: float) -> Lesson:
    """Teaching a lesson again changes only what the request names, and extends its guard."""
    known = copy(stored)
    if request.confidence:
        known.confidence = again.confidence
    elif request.quote:  # What the user has had to say twice belongs in every briefing.
        known.confidence = max(known.confidence, again.confidence)
    known.quote, known.written_in = known.quote or again.quote, again.written_in or known.written_in
    if again.guard_json and known.guard_trigger in ("", again.guard_trigger):
        _renew_guard(known, again, request, now)
    if again.tags and again.tags not in known.tags:
        known.tags = f"{known.tags}, {again.tags}".strip(", ")
    known.subject = again.subject or known.subject
    return known


def _renew_guard(known: Lesson, again: Lesson, request: LessonRequest, now: float) -> None:
    guard, expires_at = again.guard(), again.guard_expires_at
    if known.trigger and again.trigger:
        whole = request.completed_from(known).guard() or guard
        guard = Guard.of_rule(joined_with(known.trigger, whole.acts or again.trigger))
    elif known.guard_json and not again.trigger:
        guard = replace(request, guard_class=request.guard_class or known.guard().guard_class).guard() or guard
    if known.guard_json:
        expires_at = expires_at if request.guard_ttl_days else revisions.extended_expiry(known, now)
    known.set_guard(guard, expires_at)
    known.identity, known.repair = again.identity, again.repair


def _is_weaker(lesson: Lesson, before: Lesson) -> bool:
    if lesson.confidence < min(before.confidence, CONFIDENCE["high"]) or before.subject not in ("", lesson.subject):
        return True
    expires_sooner = (lesson.guard_expires_at or math.inf) < (before.guard_expires_at or math.inf)
    if before.trigger and lesson.trigger:
        return expires_sooner or not acts_alike(before.trigger, lesson.trigger)
    return bool(before.guard_json) and (expires_sooner or lesson.guard().spec != before.guard().spec)
