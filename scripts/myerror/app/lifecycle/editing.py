"""Changing a lesson in place and at once. The ledger keeps the form that it had."""

from __future__ import annotations

from myerror.app import identity
from myerror.app.context import Context
from myerror.app.learning import teaching
from myerror.app.lifecycle.decisions import Change, change_lesson
from myerror.core import lifecycle
from myerror.core.inputs import InputError
from myerror.core.lesson_request import LessonRequest
from myerror.core.model import GLOBAL, PROJECT, REVIEWED, TRIAL, Lesson
from myerror.store import evidence, ledger

_WORDS = ("title", "cause", "rule")
_COPIED = (*_WORDS, "verified", "tags", "subject", "quote", "written_in", "scope", "confidence")


def edit(ctx: Context, typed_id: object, request: LessonRequest, project: str, now: float) -> tuple[Change, str]:
    """Returns the change, and a warning. A global lesson that becomes a project's goes to `project`."""
    if request.revises or request.candidate_id:
        raise InputError("edit changes one lesson in place; --revises and --candidate-id belong to learn")
    safe, warning = teaching.redacted(ctx, request)
    if (request.mentions_guard, request.mentions_trigger) != (safe.mentions_guard, safe.mentions_trigger):
        raise InputError("that trigger or guard holds a secret, which is never stored; match the words before it")

    def apply(lesson: Lesson) -> None:
        before = ledger.snapshot(lesson)
        if lesson.scope == GLOBAL and safe.scope == PROJECT:
            lesson.project_id = identity.ensure(ctx, project, now)
        _change(lesson, safe, now)
        if ledger.snapshot(lesson) != before:
            lesson.matched_at = now
            ledger.save(ctx.db, lesson, now, "edited", "a person changed it")
            evidence.take_out_of_contexts(ctx.db, lesson.id)  # A running session knows the old form.

    return change_lesson(ctx, typed_id, apply), warning


def _change(lesson: Lesson, request: LessonRequest, now: float) -> None:
    whole = request.completed_from(lesson)
    draft = teaching.drafted(whole, None, lesson.project_id, now)
    has_new_check = whole.mentions_guard or whole.mentions_trigger
    is_rewritten = has_new_check or any(getattr(request, name) for name in _WORDS)
    if has_new_check:
        is_own_lifetime = bool(draft.guard_json) and not lesson.mistake and (lesson.guard_expires_at or 0) > now
        lesson.guard_expires_at = lesson.guard_expires_at if is_own_lifetime else None
        lesson.guard_json, lesson.guard_trigger = draft.guard_json, draft.guard_trigger
    if request.guard_ttl_days:
        if not lesson.guard_json:
            raise InputError(f"{lesson.label} has no guard or trigger, so --guard-ttl-days has no meaning")
        lesson.guard_expires_at = request.guard_expiry(now)
    vars(lesson).update({name: getattr(draft, name) for name in _COPIED if getattr(whole, name)})
    lesson.signature = request.pattern or lesson.signature
    if is_rewritten:
        _take_over(lesson, draft)


def _take_over(lesson: Lesson, draft: Lesson) -> None:
    """What a person has worded is theirs: the plugin no longer rewords it, or holds it back until it recurs."""
    if lesson.automatic:
        lesson.source, lesson.confidence = REVIEWED, max(lesson.confidence, draft.confidence)
        if lesson.state == TRIAL:
            lifecycle.move(lesson, "activated")
    if lesson.source == REVIEWED:
        teaching.set_keys(lesson)
