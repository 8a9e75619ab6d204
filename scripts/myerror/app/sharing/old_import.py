"""Bringing in the user's own lessons from my-error 0.5: active, each in its project, and each only once."""

from __future__ import annotations

import os
from collections.abc import Container
from dataclasses import dataclass, field

from myerror.app import identity
from myerror.app.context import Context
from myerror.app.events import notices
from myerror.app.learning import arming, teaching
from myerror.app.placing import Placing, Start
from myerror.app.sharing.old_notice import notice_key
from myerror.app.upkeep import back_up
from myerror.core.event import Decision
from myerror.core.keys import fingerprint
from myerror.core.model import GLOBAL, IMPORTED, NO_REPAIR, Call, Guard, Lesson
from myerror.core.redaction import purged_text
from myerror.core.sharing import old_lessons
from myerror.core.sharing.old_lessons import Drafted, OldLesson
from myerror.store import db as database
from myerror.store import ledger, lessons, marks, old_store, projects

_SETTLED = "lesson of 0.5"  # The mark outlasts a purge, so nothing that the user removed comes back.
_LESSONS_PER_TRANSACTION = 50  # Hooks wait for the lock.


@dataclass
class Carried:
    path: str
    added: list[Lesson] = field(default_factory=list)
    already_known: int = 0
    out_of_use: int = 0  # 0.5 had superseded them, or they were its own test data.
    opted_out: int = 0
    guards_left_out: list[tuple[Lesson, str]] = field(default_factory=list)


def bring_in(ctx: Context, path: str, opted_out: Container[str], now: float) -> Carried:
    result, placing, held = Carried(path), Placing(ctx.db), _Held(ctx)
    found = old_lessons.lessons_in(old_store.tables(path))
    waiting = []
    for old in found:
        if not old.is_active:
            result.out_of_use += 1
        elif marks.was_seen(ctx.db, _SETTLED, old.key):
            result.already_known += 1
        elif not old.is_global and (old.root in opted_out or placing.was_purged(old.created_at or 0, old.root)):
            result.opted_out += 1
        else:
            waiting.append(old)
    for start in range(0, len(waiting), _LESSONS_PER_TRANSACTION):
        some = waiting[start : start + _LESSONS_PER_TRANSACTION]
        drafts = [(old, old_lessons.drafted(old, ctx.settings.redact, now)) for old in some]
        with database.writing(ctx.db):
            for old, draft in drafts:
                if marks.see(ctx.db, _SETTLED, old.key):
                    project_id = _project_of(ctx, old, placing, opted_out, now)
                    _store(ctx, old, draft, project_id, held, result, now)
                else:
                    result.already_known += 1
    with database.writing(ctx.db):
        for old in found:
            if not old.is_active:  # An earlier copy of the store may still have it in use.
                marks.see(ctx.db, _SETTLED, old.key)
        told = Decision()  # The notice of this store may still be waiting for a session that the user sees.
        told.notices[notice_key(path)] = ""
        notices.save(ctx, told)
    if result.added:
        back_up(ctx)
    return result


def _project_of(ctx: Context, old: OldLesson, placing: Placing, opted_out: Container[str], now: float) -> int:
    """A root that is gone is placed as a past session's is. If nothing places it, `projects --merge` can adopt it."""
    if old.is_global and (not old.root or old.root in opted_out or placing.was_purged(0, old.root)):
        return projects.NO_PROJECT
    root = old.root or os.path.join(os.sep, "unknown project of my-error 0.5")
    return identity.ensure(ctx, placing.place(root, Start("", root, "", root)).project, now)


class _Held:
    """The rules that our own store has, or had until the user removed them."""

    def __init__(self, ctx: Context) -> None:
        self._purged = set(marks.erased_at(ctx.db))
        self._rules: dict[tuple[int, str], list[Lesson]] = {}
        for lesson in lessons.everything(ctx.db):
            self.add(lesson)

    def add(self, lesson: Lesson) -> None:
        self._rules.setdefault(self._key(lesson), []).append(lesson)

    def covers(self, lesson: Lesson) -> bool:
        twins = self._rules.get(self._key(lesson), ())
        is_held = any(not twin.live or lesson.guard_trigger in ("", twin.guard_trigger) for twin in twins)
        return is_held or (bool(self._purged) and purged_text.of_point(lesson.rule) in self._purged)

    @staticmethod
    def _key(lesson: Lesson) -> tuple[int, str]:
        return lesson.audience, " ".join(lesson.rule.casefold().rstrip(".!").split())


def _store(
    ctx: Context, old: OldLesson, draft: Drafted, project_id: int, held: _Held, result: Carried, now: float
) -> None:
    for lesson in draft.lessons:
        lesson.project_id = project_id
        if held.covers(lesson):
            result.already_known += 1
            continue
        if lesson.source == IMPORTED:
            lesson.repair = NO_REPAIR if lesson.repair == NO_REPAIR else lesson.fix or lesson.rule
            lesson.identity = fingerprint(IMPORTED, old.key)
            _arm(ctx, lesson, old.root, now)
        else:
            teaching.set_keys(lesson)
        ledger.save(ctx.db, lesson, now, "imported", "it came from my-error 0.5")
        held.add(lesson)
        result.added.append(lesson)
    result.guards_left_out += [(draft.lessons[0], reason) for reason in draft.left_out if draft.lessons[0].id]


def _arm(ctx: Context, lesson: Lesson, root: str, now: float) -> None:
    """0.5 had the guard on, so it holds for the files as they are now, until they change or history shows a cure."""
    if lesson.mistake is None:
        return
    arming.arm(ctx, lesson, Call(lesson.wrong or "", cwd=root, root=root), now)
    armed = lesson.guard().armed
    if lesson.scope == GLOBAL or not os.path.isdir(root):  # No one project's files stand for it.
        armed["states"] = []
    else:
        armed["seen"] = lesson.created_at
    lesson.set_guard(Guard(lesson.guard().spec), lesson.guard_expires_at)
