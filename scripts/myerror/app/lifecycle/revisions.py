"""A lesson that takes another's place, and gives it back. Call these inside a write transaction."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.errors import InputError
from myerror.core.lesson import IMPORTED, INACTIVE, RETIRED, SUPERSEDED, TRIAL, Lesson
from myerror.store import backups, evidence, idle, ledger, lessons, lineage, timeline

FORGOTTEN = "forgotten"  # the ledger's word for `forget`, which no rollback undoes


def start(ctx: Context, revision: Lesson, predecessor: Lesson, now: float, *, keep_scope: bool) -> str:
    """Returns a warning, if the revision loses something that its author may have wanted."""
    if never_accepted(ctx, predecessor):
        raise InputError(f"{predecessor.label} was imported and never accepted; accept it, or learn a new lesson")
    if served := served_instead(ctx, predecessor):
        raise InputError(f"{served.label} is served in place of {predecessor.label}; revise that one")
    revision.state, revision.predecessor_id = TRIAL, predecessor.id
    if keep_scope:
        revision.scope, revision.project_id = predecessor.scope, predecessor.project_id
    inherited = _inherited(revision, predecessor)
    vars(revision).update({name: getattr(predecessor, name) for name in inherited})
    ledger.save(ctx.db, revision, now, "learned", f"it revises {predecessor.label}")
    for name in inherited:
        evidence.add(ctx.db, revision.id, evidence.INHERITED, now, ref=name)
    loses_guard = predecessor.live and predecessor.guard_json and not revision.guard_json
    step_aside(ctx, predecessor, revision, now)
    if loses_guard:
        return (
            f"{predecessor.label}'s guard is off, as it may not fit the new rule. "
            f"To guard this one, revise {revision.label} with --guard-pattern."
        )
    return ""


def _inherited(revision: Lesson, predecessor: Lesson) -> list[str]:
    """What lets a revision be found where its predecessor was."""
    names = ["signature", *(name for name in ("subject", "tags") if not getattr(revision, name))]
    # Under another rule the old guard could deny what is now right; an automatic one would lose its way out.
    if predecessor.guard_json and not (
        revision.guard_json or predecessor.automatic or revision.rule != predecessor.rule
    ):
        names += ["guard_json", "guard_trigger", "guard_expires_at", "repair", "identity"]
    return [name for name in names if getattr(predecessor, name)]


def step_aside(ctx: Context, predecessor: Lesson, revision: Lesson, at: float) -> None:
    if predecessor.state != SUPERSEDED:
        predecessor.state = SUPERSEDED
        ledger.save(ctx.db, predecessor, at, "superseded", f"{revision.label} is served in its place")


def roll_back(ctx: Context, revision: Lesson, at: float, reason: str) -> None:
    """Retire a revision, and leave its predecessor as it was before it was replaced."""
    if revision.live:
        revision.state = RETIRED
        ledger.save(ctx.db, revision, at, "rolled_back", reason)
    predecessor = predecessor_of(ctx, revision)
    while predecessor and (state := state_before_replacement(ctx, predecessor)):
        bring_back(ctx, predecessor, state, at, "reinstated", f"{revision.label} was rolled back")
        # An import that was never accepted was never served: the one before it was.
        predecessor = predecessor_of(ctx, predecessor) if state == INACTIVE else None


def bring_back(ctx: Context, lesson: Lesson, state: str, at: float, action: str, note: str) -> None:
    lesson.state, lesson.matched_at = state, max(lesson.matched_at, at)
    ledger.save(ctx.db, lesson, at, action, note)
    evidence.take_out_of_contexts(ctx.db, lesson.id)  # a running session may since have been told otherwise
    ctx.wake(idle.FILE_GUARDS, idle.EDITS)
    if ctx.directory:
        backups.note_remembered(ctx.directory, lesson.id)


def predecessor_of(ctx: Context, lesson: Lesson) -> Lesson | None:
    return lessons.get(ctx.db, lesson.predecessor_id) if lesson.predecessor_id else None


def served_instead(ctx: Context, lesson: Lesson) -> Lesson | None:
    """Of the versions of a lesson, at most one is live."""
    return next((other for other in lineage.family(ctx.db, lesson) if other.live and other.id != lesson.id), None)


def state_before_replacement(ctx: Context, lesson: Lesson) -> str | None:
    """None unless a revision, and nothing else, keeps this lesson out of use."""
    if lesson.state != SUPERSEDED or lesson.purged:
        return None
    for entry in reversed(timeline.of_lesson(ctx.db, lesson.id)):
        if entry.action == FORGOTTEN:
            break
        if entry.lesson.state != SUPERSEDED:
            return entry.lesson.state
    return None


def never_accepted(ctx: Context, lesson: Lesson) -> bool:
    if lesson.state == INACTIVE:
        return True
    return lesson.source == IMPORTED and not any(entry.lesson.live for entry in timeline.of_lesson(ctx.db, lesson.id))
