"""Lessons made fit to leave this machine."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from myerror.app.context import Context
from myerror.app.lookup import lesson_named
from myerror.app.opening import back_up
from myerror.app.sharing.holdings import parcel_of
from myerror.core.errors import InputError
from myerror.core.lesson import IMPORTED, Lesson
from myerror.core.sharing import capsule, guards
from myerror.core.sharing.home_paths import HomePaths
from myerror.core.sharing.parcel import Parcel
from myerror.store import db as database
from myerror.store import evidence, lessons, projects, shared_lessons

_TALLIED = {"helped": evidence.HELPED, "harmed": evidence.HARMED, "repeats": evidence.REPEAT}


class Export:
    def __init__(self, ctx: Context, project: str, paths: HomePaths, now: float) -> None:
        self._ctx, self._project, self._paths, self._now = ctx, project, paths, now
        self._project_id = projects.find(ctx.db, project)
        self._sent: dict[int, str] = {}  # keys, by lesson
        self.guards_left_out = 0

    def in_use(self) -> list[Lesson]:
        return [lesson for lesson in lessons.visible_in(self._ctx.db, self._project_id) if lesson.live]

    def for_the_team(self) -> list[Lesson]:
        """Not what other projects taught, nor what came from the team, who may have taken it out since."""
        theirs = shared_lessons.that_came(self._ctx.db, shared_lessons.FROM_THE_TEAM)
        return [each for each in self.in_use() if each.project_id == self._project_id and each.id not in theirs]

    def named(self, typed_ids: Sequence[str]) -> list[Lesson]:
        found = {lesson.id: lesson for lesson in (lesson_named(self._ctx, typed) for typed in typed_ids)}
        for lesson in found.values():
            if not lesson.live:
                raise InputError(f"{lesson.label} is {lesson.state}, and only lessons in use are exported")
        return list(found.values())

    def parcel(self, lesson: Lesson) -> Parcel:
        parcel = parcel_of(lesson)
        # Settings may have gained a pattern since the lesson was stored.
        parcel.rewrite(lambda text: self._paths.removed(self._ctx.settings.redact(text)))
        if lesson.guard_expires_at is not None and lesson.guard_expires_at <= self._now:
            parcel.guard = None
        if parcel.guard:
            parcel.guard = guards.portable(parcel.guard, self._paths, self._ctx.settings.redact)
            self.guards_left_out += parcel.guard is None
        parcel.replaces = self._replaced_keys(lesson)
        return parcel

    def capsule(self, chosen: list[Lesson], existing: Sequence[Any] = ()) -> dict[str, Any]:
        """The `existing` entries stay as they are, except for those that this user has since put out of use."""
        made = {}
        for lesson in chosen:
            parcel = self.parcel(lesson)
            made[parcel.key] = parcel, capsule.entry(parcel, self._tally(lesson))
            self._sent[lesson.id] = parcel.key
        tied = shared_lessons.by_key(self._ctx.db, self._project_id)
        for parcel, entry in zip(capsule.parcels(list(existing)), existing):
            if not self._withdrawn(parcel.key, tied):
                made[parcel.key] = parcel, entry
        replaced = {key for parcel, _ in made.values() for key in parcel.replaces if key != parcel.key}
        return capsule.sealed([entry for key, (_, entry) in made.items() if key not in replaced])

    def remember(self) -> None:
        """So that the user is not told of their own lessons. An export stands even if this cannot be written."""
        ctx = self._ctx
        tied = shared_lessons.by_key(ctx.db, self._project_id)
        unknown = [(lesson_id, key) for lesson_id, key in self._sent.items() if key not in tied]
        if not unknown:
            return
        try:
            with database.writing(ctx.db):
                project_id = projects.ensure(ctx.db, self._project)
                for lesson_id, key in unknown:
                    shared_lessons.tie(ctx.db, lesson_id, shared_lessons.EXPORTED, key, project_id, self._now)
        except database.Error as error:
            if not (database.is_busy(error) or database.is_disk_trouble(error)):
                raise
        else:
            back_up(ctx)

    def _withdrawn(self, key: str, tied: dict[str, int]) -> bool:
        """Whether it is this user's own lesson, and is now out of use or reads otherwise."""
        lesson = lessons.get(self._ctx.db, tied[key]) if key in tied else None
        if lesson is None or lesson.source == IMPORTED:
            return False
        return not lesson.live or self._sent.get(lesson.id, key) != key

    def _replaced_keys(self, lesson: Lesson) -> list[str]:
        keys: list[str] = []
        earlier: Lesson | None = lesson
        while earlier and earlier.predecessor_id:
            keys += shared_lessons.keys_of(self._ctx.db, earlier.predecessor_id)
            earlier = lessons.get(self._ctx.db, earlier.predecessor_id)
        return keys

    def _tally(self, lesson: Lesson) -> dict[str, object]:
        """No deliveries or firings: they change with every session, and so would the file."""
        counts = evidence.counts(self._ctx.db, lesson.id)
        outcomes = {name: counts.get(kind, 0) for name, kind in _TALLIED.items()}
        return {"source": lesson.source, "state": lesson.state, **outcomes}
