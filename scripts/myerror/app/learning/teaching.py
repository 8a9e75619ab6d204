"""Recording lessons that a person, or Claude on their behalf, has reviewed."""

from __future__ import annotations

from dataclasses import dataclass, replace

from myerror.app.context import Context
from myerror.app.learning import correcting
from myerror.app.lifecycle import revisions
from myerror.app.lookup import candidate_named, lesson_named
from myerror.app.opening import back_up
from myerror.core.candidate import CORRECTION, Candidate
from myerror.core.errors import InputError
from myerror.core.fingerprint import fingerprint
from myerror.core.lesson import ACTIVE, CONFIDENCE, PROJECT, REVIEWED, Lesson
from myerror.core.lesson_request import LessonRequest
from myerror.store import candidates, idle, ledger, lessons, projects
from myerror.store import db as database

_FREE_TEXT = ("title", "cause", "rule", "verified", "tags", "subject", "pattern", "replacement")
_SECRET_IN_GUARD = "No guard was added: its pattern holds a secret, which is never stored. Match the words before it."


@dataclass
class Taught:
    lesson: Lesson
    is_new: bool
    warning: str = ""


def teach(ctx: Context, requests: list[LessonRequest], project: str, now: float) -> list[Taught]:
    """All of them, or none."""
    taught = []
    with database.writing(ctx.db):
        project_id = projects.ensure(ctx.db, project)
        unanswered = [each for each in candidates.open_in(ctx.db, project_id) if each.kind == CORRECTION]
        for number, request in enumerate(requests, 1):
            try:
                taught.append(_teach_one(ctx, request, project_id, unanswered, now))
            except InputError as error:
                raise InputError(f"lesson {number}: {error}" if len(requests) > 1 else str(error)) from None
        ctx.wake(idle.FILE_GUARDS, idle.EDITS)
    back_up(ctx)
    return taught


def _teach_one(
    ctx: Context, request: LessonRequest, project_id: int, unanswered: list[Candidate], now: float
) -> Taught:
    request, warning = _redacted(ctx, request)
    candidate = None if request.candidate is None else candidate_named(ctx, request.candidate)
    lesson = _drafted(request, candidate, project_id, now)
    known = None
    if request.predecessor is not None:
        predecessor = lesson_named(ctx, request.predecessor)
        lost = revisions.start(ctx, lesson, predecessor, now, keep_scope=not request.scope)
        warning = warning or lost
    elif known := _already_known(ctx, lesson, candidate):
        if known.repair != lesson.repair:
            warning = f"{known.label} already answers this correction. To change it, add --revises {known.label}."
        elif not warning and _wording(known) != _wording(lesson):
            warning = f"It was known, and keeps its old words. To change them, add --revises {known.label}."
        known.confidence = lesson.confidence if request.confidence else known.confidence
        lesson = _renewed(ctx, known, lesson, now)
    else:
        ledger.save(ctx.db, lesson, now, "learned", "it was reviewed")
    answered = [
        each
        for each in unanswered
        if not each.lesson_id and (each.signature == lesson.signature or correcting.answers(lesson, each.excerpt))
    ]
    for each in [*answered, *([candidate] if candidate else [])]:
        correcting.attach(ctx, each, lesson)
        candidates.save(ctx.db, each)
    return Taught(lesson, known is None, warning)


def _redacted(ctx: Context, request: LessonRequest) -> tuple[LessonRequest, str]:
    redact = ctx.settings.redact
    safe = replace(request, **{name: redact(text) for name in _FREE_TEXT if (text := getattr(request, name))})
    if all(redact(text) == text for text in (request.guard_pattern, request.guard_unless) if text):
        return safe, ""
    # Redacted, the pattern would match no real command, or commands that differ only in their secret.
    unguarded = {name: "" for name in vars(safe) if name.startswith("guard_") or name == "replacement"}
    return replace(safe, **unguarded), _SECRET_IN_GUARD


def _drafted(request: LessonRequest, candidate: Candidate | None, project_id: int, now: float) -> Lesson:
    lesson = Lesson()
    lesson.project_id, lesson.scope, lesson.state, lesson.source = (
        project_id,
        request.scope or PROJECT,
        ACTIVE,
        REVIEWED,
    )
    lesson.title, lesson.cause, lesson.rule = request.title, request.cause, request.rule
    lesson.tags, lesson.subject, lesson.verified = request.tags, request.subject, request.verified
    lesson.confidence = CONFIDENCE[request.confidence or "high"]
    lesson.signature = request.pattern or request.title
    lesson.repair = " ".join((request.replacement or request.rule).casefold().split())
    lesson.created_at = lesson.matched_at = now
    lesson.identity = fingerprint(REVIEWED, lesson.title.casefold(), lesson.repair)
    if guard := request.guard():
        lesson.set_guard(guard, request.guard_expiry(now))
        lesson.identity = fingerprint(REVIEWED, guard.trigger, lesson.repair)
    if candidate:
        _take_evidence(lesson, candidate)
    return lesson


def _take_evidence(lesson: Lesson, candidate: Candidate) -> None:
    if not (lesson.verified or candidate.recovered):
        reason = "is a correction, not a proof" if candidate.kind == CORRECTION else "was never seen to recover"
        raise InputError(f"{candidate.label} {reason}; add --verified TEXT, the evidence that the fix works")
    if candidate.kind != CORRECTION:
        lesson.signature, lesson.wrong, lesson.fix = candidate.signature, candidate.command, candidate.fix
        lesson.verified = lesson.verified or f"{candidate.label} failed, and was later seen to succeed."
    elif candidate.signature != candidate.excerpt:  # its pattern has a name already
        lesson.signature = candidate.signature


def _already_known(ctx: Context, lesson: Lesson, candidate: Candidate | None) -> Lesson | None:
    if candidate and candidate.kind == CORRECTION and candidate.lesson_id:
        answer = lessons.get(ctx.db, candidate.lesson_id)
        if answer and answer.live:
            return answer
    same_words = [
        other
        for other in lessons.with_signature(ctx.db, lesson.project_id, lesson.signature)
        if other.rule == lesson.rule and not (other.guard_json and lesson.guard_json)
    ]
    twins = [*lessons.with_identity(ctx.db, lesson.identity), *same_words]
    return next((t for t in twins if t.live and t.source == REVIEWED and t.audience == lesson.audience), None)


def _wording(lesson: Lesson) -> tuple[str, str, str]:
    return lesson.title, lesson.cause, lesson.rule


def _renewed(ctx: Context, known: Lesson, again: Lesson, now: float) -> Lesson:
    if again.guard_json and known.guard_trigger in ("", again.guard_trigger):
        known.set_guard(again.guard(), again.guard_expires_at)
        known.identity, known.repair = again.identity, again.repair
    if again.tags and again.tags not in known.tags:
        known.tags = f"{known.tags}, {again.tags}".strip(", ")
    known.subject = again.subject or known.subject
    known.state = known.state if known.deliverable else ACTIVE  # a restored lesson was waiting for this
    known.matched_at = now
    ledger.save(ctx.db, known, now, "renewed", "it was taught again")
    return known
