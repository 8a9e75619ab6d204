"""Bringing in other people's lessons, inactive and without the trust that they had, and putting them to use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from myerror.app import identity
from myerror.app.context import Context, lesson_named
from myerror.app.lifecycle import revisions
from myerror.app.sharing.withdrawals import Withdrawals, held_by_key
from myerror.app.upkeep import back_up
from myerror.core.inputs import InputError, shortened
from myerror.core.keys import fingerprint
from myerror.core.model import CONFIDENCE, GLOBAL, IMPORTED, INACTIVE, Guard, Lesson
from myerror.core.repairs.advice import make_safe
from myerror.core.sharing import guards
from myerror.core.sharing.portable_lesson import LessonFile, PortableLesson
from myerror.core.times import DAY
from myerror.store import db as database
from myerror.store import evidence, ledger, lessons

_UNVERIFIED = "Not verified here. Its source says: "
_LONGEST_TITLE = 300
_MOST_COST_ON_ONE_KEY = 100  # a hook tries every guard on a program, each time that the program runs


@dataclass
class Imported:
    added: list[Lesson] = field(default_factory=list)
    already_known: int = 0
    guards_left_out: int = 0
    stopped: list[Lesson] = field(default_factory=list)  # their authors withdrew them


def bring_in(ctx: Context, file: LessonFile, project: str, now: float, *, from_team: bool, path: str = "") -> Imported:
    """Store a file's new lessons, all or none. `path` is the real path of any other file than the team's."""
    result = Imported()
    # Drafted before the lock is taken, because hooks wait for that.
    drafts = [_Draft(ctx, portable, now) for portable in file.lessons]
    with database.writing(ctx.db):
        project_id = identity.ensure(ctx, project, now)
        tied = evidence.shared_by_key(ctx.db, project_id)
        withdrawals = Withdrawals(ctx, project_id, None if from_team else path)
        result.stopped = withdrawals.stop(file.withdrawn, now)
        known = {**held_by_key(ctx, project_id, file.lessons), **tied}
        budget = _GuardBudget(lessons.guarded_imports(ctx.db, project_id))
        for draft in drafts:
            portable, lesson = draft.portable, draft.lesson
            if twin := known.get(draft.key) or known.get(portable.key):
                if draft.key not in tied:  # or purging the twin would let it back in
                    evidence.tie(ctx.db, twin, evidence.FROM_A_FILE, draft.key, project_id, now)
                if returned := withdrawals.bring_back(portable, twin, now):
                    result.added.append(returned)
                else:
                    result.already_known += 1
                continue
            if draft.guard and budget.admits(draft.guard):
                lesson.set_guard(draft.guard, now + portable.guard_days * DAY if portable.guard_days else None)
            elif portable.guard:
                result.guards_left_out += 1
            make_safe(lesson, said_to_be_automatic=portable.automatic)
            lesson.project_id = project_id
            if portable.is_global and not from_team:  # What a repository commits never reaches other projects.
                lesson.scope = GLOBAL
            lesson.predecessor_id = _predecessor(ctx, portable, project_id, tied)
            ledger.save(ctx.db, lesson, now, "imported", f"it came from {file.origin}")
            evidence.tie(ctx.db, lesson.id, _how(portable, from_team=from_team), draft.key, project_id, now)
            withdrawals.note_arrival(portable, lesson.id, now)
            known[draft.key] = known[portable.key] = lesson.id
            result.added.append(lesson)
    if result.added or result.stopped:
        back_up(ctx)
    return result


class _GuardBudget:
    def __init__(self, guarded: list[Lesson]) -> None:
        self._spent: Counter[str] = Counter()
        for lesson in guarded:
            self.admits(lesson.guard())

    def admits(self, guard: Guard) -> bool:
        self._spent[guard.key] += guards.cost(guard)
        return self._spent[guard.key] <= _MOST_COST_ON_ONE_KEY


class _Draft:
    def __init__(self, ctx: Context, portable: PortableLesson, now: float) -> None:
        self.key = portable.id or portable.key  # as the file has it, whatever is redacted here
        portable.rewrite(ctx.settings.redact)
        self.portable = portable
        self.guard: Guard | None = guards.rebuilt(portable.guard, ctx.settings.redact) if portable.guard else None
        self.lesson = lesson = Lesson(state=INACTIVE, source=IMPORTED)
        texts = portable.texts
        lesson.confidence = CONFIDENCE["low" if portable.harmful else _level_of(portable)]
        lesson.title, lesson.rule = shortened(texts["title"], _LONGEST_TITLE), texts["rule"]
        lesson.cause, lesson.tags, lesson.subject = texts["cause"] or texts["title"], texts["tags"], texts["subject"]
        lesson.verified = texts["verified"] and _UNVERIFIED + texts["verified"].removeprefix(_UNVERIFIED)
        lesson.wrong, lesson.fix = texts["wrong"] or None, texts["fix"] or None
        lesson.signature = texts["signature"] or lesson.title
        remedy = (self.guard and self.guard.replacement) or lesson.rule
        lesson.repair = " ".join(remedy.casefold().split())
        lesson.identity = fingerprint(IMPORTED, self.key)
        lesson.created_at = lesson.matched_at = now


def _level_of(portable: PortableLesson) -> str:
    """A rule must be in the briefing, as it was for its author."""
    if portable.stated or "when" in (portable.guard or ()):
        return "high"
    return portable.confidence if portable.confidence in CONFIDENCE else "medium"


def _predecessor(ctx: Context, portable: PortableLesson, project_id: int, tied: dict[str, int]) -> int | None:
    """Find the lesson that this one revises. It must have been shared in this project, and apply nowhere else."""
    earlier = (lessons.get(ctx.db, tied[key]) for key in (*portable.replaces, portable.unguarded_key) if key in tied)
    local = (lesson for lesson in earlier if lesson and lesson.audience == project_id)
    return next((lesson.id for lesson in local if lesson.live or lesson.state == INACTIVE), None)


def _how(portable: PortableLesson, *, from_team: bool) -> str:
    if portable.harmful:
        return evidence.FOUND_HARMFUL
    return evidence.FROM_THE_TEAM if from_team else evidence.FROM_A_FILE


@dataclass
class Accepted:
    lesson: Lesson
    is_new: bool
    replaced: Lesson | None = None


def acceptable(ctx: Context, project_id: int) -> list[Lesson]:
    """Return the waiting lessons, except those that their own source found harmful."""
    harmful = evidence.that_came(ctx.db, evidence.FOUND_HARMFUL)
    return [lesson for lesson in lessons.waiting_in(ctx.db, project_id) if lesson.id not in harmful]


def accept(
    ctx: Context, typed_ids: Sequence[object], now: float, *, scope: str | None, confidence: float | None
) -> list[Accepted]:
    """Put the named lessons to use, all or none."""
    with database.writing(ctx.db):
        named = {lesson.id: lesson for lesson in (lesson_named(ctx, typed) for typed in typed_ids)}
        # Oldest first, so that a revision finds its predecessor in use, and replaces it.
        accepted = [_accept_one(ctx, named[number], now, scope, confidence) for number in sorted(named)]
    if any(each.is_new for each in accepted):
        back_up(ctx)
    return accepted


def _accept_one(ctx: Context, lesson: Lesson, now: float, scope: str | None, confidence: float | None) -> Accepted:
    if lesson.live:
        return Accepted(lesson, is_new=False)
    if lesson.state != INACTIVE:
        raise InputError(f"{lesson.label} is {lesson.state}, and only an inactive lesson can be accepted")
    if lesson.guard_expires_at is not None:  # Its lifetime starts now, and not when it arrived.
        lesson.guard_expires_at += now - lesson.matched_at
    lesson.matched_at = now
    lesson.scope, lesson.confidence = scope or lesson.scope, confidence or lesson.confidence
    ledger.move(ctx.db, lesson, now, "accepted", "a person accepted the import")
    return Accepted(lesson, is_new=True, replaced=_replace_predecessors(ctx, lesson, now))


def _replace_predecessors(ctx: Context, lesson: Lesson, now: float) -> Lesson | None:
    """Supersede the earlier versions, accepted or not, and return the one that was in use."""
    earlier = revisions.predecessor_of(ctx, lesson)
    while earlier and earlier.state == INACTIVE:
        revisions.step_aside(ctx, earlier, lesson, now)
        earlier = revisions.predecessor_of(ctx, earlier)
    served = revisions.served_instead(ctx, lesson) if lesson.predecessor_id else None
    if served:
        revisions.step_aside(ctx, served, lesson, now)
    return served
