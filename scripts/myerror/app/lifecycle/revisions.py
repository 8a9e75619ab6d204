"""A lesson that takes another's place, and gives it back. Call these inside a write transaction."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.inputs import InputError
from myerror.core.model import GUARD_LIFETIME, IMPORTED, INACTIVE, SUPERSEDED, Lesson
from myerror.store import backups, evidence, ledger, lessons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.lesson_request import LessonRequest

FORGOTTEN = "forgotten"  # the ledger's word for `forget`, which no rollback undoes


def start(ctx: Context, revision: Lesson, predecessor: Lesson, request: LessonRequest, now: float) -> None:
    """Serves `revision` in its predecessor's place. It inherits whatever `request` does not change."""
    if never_accepted(ctx, predecessor):
        raise InputError(f"{predecessor.label} was imported and never accepted; accept it, or learn a new lesson")
    if served := served_instead(ctx, predecessor):
        raise InputError(f"{served.label} is served in place of {predecessor.label}; revise that one")
    revision.predecessor_id = predecessor.id
    if not request.scope:
        revision.scope, revision.project_id = predecessor.scope, predecessor.project_id
    if not (request.confidence or predecessor.automatic):  # What the predecessor has lost since is its own.
        versions = (entry.lesson for entry in ledger.of_lesson(ctx.db, predecessor.id))
        revision.confidence = next((each for each in versions if each.live), predecessor).confidence
    inherited = _inherited(revision, predecessor, keep_guard=not (request.mentions_guard or request.mentions_trigger))
    if predecessor.guard_json and (revision.guard_json or "guard_json" in inherited):
        ttl_given = bool(request.guard_ttl_days)
        revision.guard_expires_at = request.guard_expiry(now) if ttl_given else extended_expiry(predecessor, now)
    vars(revision).update({name: getattr(predecessor, name) for name in inherited})
    ledger.save(ctx.db, revision, now, "learned", f"it revises {predecessor.label}")
    for name in inherited:
        evidence.add(ctx.db, revision.id, evidence.INHERITED, now, ref=name)
    step_aside(ctx, predecessor, revision, now)


def extended_expiry(lesson: Lesson, now: float) -> float | None:
    """When a guard that was vouched for again expires. A lifetime that a person gave it stands until it has run out."""
    expiry = lesson.guard_expires_at
    if lesson.guard().automatic:
        return expiry and max(expiry, now + GUARD_LIFETIME)
    return expiry if expiry and expiry > now else None


def _inherited(revision: Lesson, predecessor: Lesson, *, keep_guard: bool) -> list[str]:
    """The fields that are copied whole. Purging the predecessor takes them back."""
    names = ["signature", *(name for name in ("subject", "tags", "quote") if not getattr(revision, name))]
    if predecessor.guard_json and keep_guard:
        names += ["guard_json", "guard_trigger"]
        if revision.rule == predecessor.rule or predecessor.guard().replacement:
            names += ["repair", "identity"]
    return [name for name in names if getattr(predecessor, name)]


def step_aside(ctx: Context, predecessor: Lesson, revision: Lesson, at: float) -> None:
    if predecessor.state != SUPERSEDED:
        ledger.move(ctx.db, predecessor, at, "superseded", f"{revision.label} is served in its place")


def roll_back(ctx: Context, revision: Lesson, at: float, reason: str) -> None:
    """Retire a revision, and leave its predecessor as it was before it was replaced."""
    if revision.live:
        ledger.move(ctx.db, revision, at, "rolled_back", reason)
    predecessor = predecessor_of(ctx, revision)
    while predecessor and (state := state_before_replacement(ctx, predecessor)):
        bring_back(ctx, predecessor, state, at, "reinstated", f"{revision.label} was rolled back")
        # An import that was never accepted was never served: the one before it was.
        predecessor = predecessor_of(ctx, predecessor) if state == INACTIVE else None


def bring_back(ctx: Context, lesson: Lesson, state: str, at: float, action: str, note: str) -> None:
    lesson.matched_at = max(lesson.matched_at, at)
    ledger.move(ctx.db, lesson, at, action, note, to=state)
    evidence.take_out_of_contexts(ctx.db, lesson.id)  # a running session may since have been told otherwise
    if ctx.directory:
        backups.note_remembered(ctx.directory, lesson.id)


def predecessor_of(ctx: Context, lesson: Lesson) -> Lesson | None:
    return lessons.get(ctx.db, lesson.predecessor_id) if lesson.predecessor_id else None


def served_instead(ctx: Context, lesson: Lesson) -> Lesson | None:
    """Of the versions of a lesson, at most one is live."""
    return next((other for other in lessons.family(ctx.db, lesson) if other.live and other.id != lesson.id), None)


def state_before_replacement(ctx: Context, lesson: Lesson) -> str | None:
    """None unless a revision, and nothing else, keeps this lesson out of use."""
    if lesson.state != SUPERSEDED or lesson.purged:
        return None
    for entry in reversed(ledger.of_lesson(ctx.db, lesson.id)):
        if entry.action == FORGOTTEN:
            break
        if entry.lesson.state != SUPERSEDED:
            return entry.lesson.state
    return None


def never_accepted(ctx: Context, lesson: Lesson) -> bool:
    if lesson.state == INACTIVE:
        return True
    return lesson.source == IMPORTED and not any(entry.lesson.live for entry in ledger.of_lesson(ctx.db, lesson.id))
