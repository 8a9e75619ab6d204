"""What a person decides about a lesson: feedback, retiring, restoring, forgetting and settling a conflict."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from myerror.app.context import Context, candidate_named, lesson_named
from myerror.app.lifecycle import outcomes, revisions
from myerror.app.upkeep import back_up
from myerror.core import lifecycle
from myerror.core.inputs import InputError, shortened, storable
from myerror.core.model import (
    DISMISSED,
    INACTIVE,
    RETIRED,
    SUPERSEDED,
    TRIAL,
    Candidate,
    Lesson,
)
from myerror.core.times import DAY
from myerror.store import backups, candidates, evidence, ledger, lessons
from myerror.store import db as database

_LONGEST_NOTE = 2000


@dataclass(frozen=True)
class Change:
    lesson: Lesson
    entries: list[ledger.Entry]  # what the ledger gained, for any lesson; empty if nothing changed
    could_return: Lesson | None  # the predecessor that a rollback would bring back, if no version is in use


def change_lesson(ctx: Context, typed_id: object, apply: Callable[[Lesson], None]) -> Change:
    with database.writing(ctx.db):
        lesson, position = lesson_named(ctx, typed_id), ledger.end(ctx.db)
        apply(lesson)
        change = Change(lesson, ledger.after(ctx.db, position), _could_return(ctx, lesson))
    back_up(ctx)
    return change


def note_from(ctx: Context, typed: str) -> str:
    """A person's remark, fit to store."""
    return shortened(ctx.settings.redact(storable(typed)).strip(), _LONGEST_NOTE)


def _could_return(ctx: Context, lesson: Lesson) -> Lesson | None:
    predecessor = None if lesson.live else revisions.predecessor_of(ctx, lesson)
    waiting = predecessor and revisions.state_before_replacement(ctx, predecessor)
    return predecessor if waiting and not revisions.served_instead(ctx, lesson) else None


def retire(ctx: Context, typed_id: object, now: float, remark: str = "") -> Change:
    reason = note_from(ctx, remark) or "it is no longer needed"
    return change_lesson(ctx, typed_id, lambda lesson: put_away(ctx, lesson, now, reason))


def put_away(ctx: Context, lesson: Lesson, now: float, reason: str) -> None:
    if lesson.state != RETIRED:
        ledger.move(ctx.db, lesson, now, "retired", reason)


def roll_back(ctx: Context, typed_id: object, now: float, remark: str = "") -> Change:
    def apply(lesson: Lesson) -> None:
        predecessor, served = revisions.predecessor_of(ctx, lesson), revisions.served_instead(ctx, lesson)
        if served and served.id > lesson.id:
            raise InputError(f"{served.label} is served in place of {lesson.label}; roll that one back")
        if predecessor is None:
            raise InputError(f"{lesson.label} revises no lesson; `my-error retire {lesson.label}` stops it")
        if predecessor.purged:
            raise InputError(f"its predecessor was purged; `my-error retire {lesson.label}` stops it")
        if not lesson.live and (served or not revisions.state_before_replacement(ctx, predecessor)):
            raise InputError(f"{lesson.label} is {lesson.state} already, and has no place to give back")
        revisions.roll_back(ctx, lesson, now, note_from(ctx, remark) or "a person asked for it")

    return change_lesson(ctx, typed_id, apply)


def restore(ctx: Context, typed_id: object, now: float, *, activate: bool = False) -> Change:
    def apply(lesson: Lesson) -> None:
        if revisions.never_accepted(ctx, lesson):
            if lesson.state == INACTIVE:
                raise InputError(f"{lesson.label} was imported; `my-error accept {lesson.label}` activates it")
            revisions.bring_back(ctx, lesson, INACTIVE, now, "restored", "it is still to be accepted")
            return
        if not lesson.live:
            _start_afresh(ctx, lesson, now)
        elif not (activate and lesson.state == TRIAL):
            raise InputError(f"{lesson.label} needs no restoring: its state is {lesson.state}")
        if activate:
            ledger.move(ctx.db, lesson, now, "activated", "a person vouched for it")

    return change_lesson(ctx, typed_id, apply)


def _start_afresh(ctx: Context, lesson: Lesson, now: float) -> None:
    served = revisions.served_instead(ctx, lesson)
    if served and served.id != lesson.predecessor_id:
        way = "rollback" if served.id > lesson.id else "retire"
        raise InputError(f"{served.label} is served in place of {lesson.label}; run `my-error {way} {served.label}`")
    evidence.add(ctx.db, lesson.id, evidence.RESTORED, now)
    lesson.confidence = max(lesson.confidence, ledger.of_lesson(ctx.db, lesson.id)[0].lesson.confidence)
    if lesson.guard_expires_at is not None and lesson.guard_expires_at <= now:
        lesson.guard_expires_at = revisions.extended_expiry(lesson, now)
    revisions.bring_back(ctx, lesson, TRIAL, now, "restored", "it is judged by what happens from here on")
    if served:
        revisions.step_aside(ctx, served, lesson, now)


def give_feedback(
    ctx: Context, typed_id: object, kind: str, now: float, *, session: str = "", remark: str = ""
) -> Change:
    """`kind` is HELPED, HARMED or WRONG. `session` is empty outside Claude Code."""
    note = f"feedback: {note_from(ctx, remark)}" if remark.strip() else "feedback"
    # In a session this is the outcome that a hook may have seen too. Outside, each counts, and a day is one session.
    ref, session = (f"{session}/", session) if session else (None, f"day {now // DAY:.0f}")

    def apply(lesson: Lesson) -> None:
        if kind != evidence.WRONG:
            outcomes.record(ctx, lesson, kind, now, ref=ref, session=session, note=note)
            return
        evidence.add(ctx.db, lesson.id, kind, now, ref=ref, session=session, note=note)
        reason = f"it is wrong ({note})"
        if lesson.predecessor_id and lesson.live:
            revisions.roll_back(ctx, lesson, now, reason)
        else:
            put_away(ctx, lesson, now, reason)

    return change_lesson(ctx, typed_id, apply)


def forget(ctx: Context, typed_id: object, now: float) -> Change:
    """Forgetting a revision does not bring its predecessor back, and no rollback brings back what was forgotten."""

    def apply(lesson: Lesson) -> None:
        if lesson.state != SUPERSEDED or revisions.state_before_replacement(ctx, lesson):
            ledger.move(ctx.db, lesson, now, revisions.FORGOTTEN)
            backups.note_forgotten(ctx.directory, lesson.id)

    return change_lesson(ctx, typed_id, apply)


def dismiss(ctx: Context, typed_id: object) -> Candidate:
    with database.writing(ctx.db):
        candidate = candidate_named(ctx, typed_id)
        candidate.state = DISMISSED
        candidates.save(ctx.db, candidate)
    back_up(ctx)
    return candidate


def conflicts_in(ctx: Context, project_id: int) -> list[Conflict]:
    """Lessons that share both a subject and a trigger are listed once. Automatic ones alone are no conflict."""
    found: dict[tuple[int, ...], Conflict] = {}
    for shared, column in (("subject", lessons.SUBJECT), ("trigger", lessons.TRIGGER)):
        for group in lessons.in_conflict(ctx.db, project_id, column):
            if not all(each.automatic for each in group):
                found.setdefault(tuple(each.id for each in group), Conflict(shared, getattr(group[0], column), group))
    return [found[ids] for ids in sorted(found)]


def resolve(ctx: Context, typed_id: object, observation: str, project_id: int, now: float) -> Change:
    """Keep this lesson, and retire its rivals. A global lesson's rivals are those in `project_id`."""
    observation = note_from(ctx, observation)
    if not observation:
        raise InputError("--observation must say what changed, or what showed that this lesson is the right one")

    def apply(kept: Lesson) -> None:
        rivals = lessons.rivals(ctx.db, kept, kept.audience or project_id) if kept.live else []
        if not rivals:
            raise InputError(f"{kept.label} is in no conflict here; `my-error conflicts` lists them")
        if not kept.deliverable and any(rival.deliverable for rival in rivals):
            lifecycle.move(kept, "activated")  # Otherwise Claude would be told neither.
        kept.matched_at = max(kept.matched_at, now)
        ledger.save(ctx.db, kept, now, "resolved", f"kept over {', '.join(r.label for r in rivals)}: {observation}")
        for rival in rivals:
            put_away(ctx, rival, now, f"{kept.label} was kept: {observation}")

    return change_lesson(ctx, typed_id, apply)


@dataclass(frozen=True)
class Conflict:
    shared: str  # "subject" or "trigger"
    about: str
    lessons: list[Lesson]  # oldest first

    @property
    def served(self) -> Lesson | None:
        return max((each for each in self.lessons if each.deliverable), key=lambda each: each.precedence, default=None)
