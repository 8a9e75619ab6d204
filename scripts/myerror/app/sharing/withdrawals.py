"""Which shared lessons a project holds, and stopping those that their authors withdrew."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.lifecycle import revisions
from myerror.core.model import IMPORTED, INACTIVE, NO_REPAIR, RETIRED, Lesson
from myerror.core.sharing.guards import described
from myerror.core.sharing.portable_lesson import FIRST_EDITION, PROOF, WORDS, PortableLesson, key_of
from myerror.core.sharing.trimming import trim
from myerror.core.times import DAY
from myerror.store import evidence, ledger, lessons
from myerror.store.evidence import SHARED_EDITION, WITHDRAWN_EDITION

WITHDRAWN = "withdrawn"  # the ledger's word for it
_MOST_NAMED = 10


def portable_copy(lesson: Lesson) -> PortableLesson:
    portable = PortableLesson(**{name: getattr(lesson, name) or "" for name in (*WORDS, *PROOF)})
    portable.guard = described(lesson.check) if lesson.check else None
    if portable.guard and lesson.guard_expires_at is not None:
        portable.guard_days = max(1, round((lesson.guard_expires_at - lesson.created_at) / DAY))
    portable.stated = bool(lesson.quote or lesson.written_in)
    if lesson.repair == NO_REPAIR:  # its fix is the command that must not be advised
        portable.texts["fix"] = ""
    portable.standing = {"source": lesson.source}
    return portable


def held_by_key(ctx: Context, project_id: int, offered: list[PortableLesson]) -> dict[str, int]:
    """Find the offered lessons that are held already, in any state. A guarded lesson covers its unguarded twin."""
    rules = {portable.texts["rule"] for portable in offered}
    held: dict[str, int] = {}
    for lesson in lessons.visible_in(ctx.db, project_id):
        if lesson.rule in rules:
            portable = portable_copy(lesson)
            keys = [portable.unguarded_key, portable.key]
            trim(portable)
            held |= dict.fromkeys([*keys, portable.key], lesson.id)
    return held


def notice(stopped: list[Lesson]) -> str:
    """Say in one line which lessons stopped, without quoting them."""
    labels = ", ".join(lesson.label for lesson in stopped[:_MOST_NAMED])
    if len(stopped) == 1:
        return f"{labels} was withdrawn by its author, and has stopped. `my-error restore {labels}` keeps it for you."
    more = f" and {len(stopped) - _MOST_NAMED:,} more" if len(stopped) > _MOST_NAMED else ""
    return f"{labels}{more} were withdrawn by their authors, and have stopped. `my-error restore ID` keeps one for you."


class Withdrawals:
    """What one capsule may do to the lessons that came from it: the team's, or else the one at `path`."""

    def __init__(self, ctx: Context, project_id: int, path: str | None = None) -> None:
        self._ctx, self._project_id, self._path = ctx, project_id, path
        self._shared = evidence.editions(ctx.db, SHARED_EDITION, project_id)
        self._withdrawn = evidence.editions(ctx.db, WITHDRAWN_EDITION, project_id)
        if path is None:
            self._came = evidence.that_came(ctx.db, evidence.FROM_THE_TEAM)
        else:
            self._came = evidence.that_came(ctx.db, evidence.ORIGIN, key_of(path))

    def due(self, withdrawn: dict[str, int]) -> list[tuple[Lesson, int]]:
        """Lessons and their withdrawn editions, oldest first. Each acts once, so a restored lesson stays."""
        tied = evidence.shared_by_key(self._ctx.db, self._project_id) if withdrawn else {}
        editions = {tied[key]: edition for key, edition in withdrawn.items() if tied.get(key) in self._came}
        found = []
        for number, edition in sorted(editions.items()):
            if self._withdrawn.get(number, 0) < edition >= self._shared.get(number, FIRST_EDITION):
                lesson = lessons.get(self._ctx.db, number)
                found += [(lesson, edition)] if lesson and lesson.source == IMPORTED else []
        return found

    def stop(self, withdrawn: dict[str, int], now: float) -> list[Lesson]:
        """Retire what was withdrawn, and return the lessons that were in use. Call it inside a write transaction."""
        ctx, stopped = self._ctx, []
        for lesson, edition in self.due(withdrawn):
            evidence.note_edition(ctx.db, lesson.id, WITHDRAWN_EDITION, edition, self._project_id, now)
            was_live = lesson.live
            # One that a revision has replaced is retired too, or a rollback would bring it back.
            if was_live or lesson.state == INACTIVE or revisions.state_before_replacement(ctx, lesson):
                ledger.move(ctx.db, lesson, now, WITHDRAWN, "its author withdrew it")
                evidence.take_out_of_contexts(ctx.db, lesson.id)
            if was_live:
                revisions.roll_back(ctx, lesson, now, "its author withdrew it")
                stopped.append(lesson)
        return stopped

    def is_back(self, portable: PortableLesson, lesson_id: int) -> bool:
        """Whether this is a later edition of a lesson that only a withdrawal keeps out of use."""
        if lesson_id not in self._came or not 0 < self._withdrawn.get(lesson_id, 0) < portable.edition:
            return False
        history = ledger.of_lesson(self._ctx.db, lesson_id)
        return history[-1].lesson.state == RETIRED and self._last_move(history) == WITHDRAWN

    @staticmethod
    def _last_move(history: list[ledger.Entry]) -> str:
        moves = [new.action for old, new in zip(history, history[1:]) if old.lesson.state != new.lesson.state]
        return moves[-1] if moves else ""

    def bring_back(self, portable: PortableLesson, lesson_id: int, now: float) -> Lesson | None:
        """Note the edition of a known lesson. If it has come back, it waits to be accepted again, and is returned."""
        if lesson_id in self._came:
            self._note_edition(portable, lesson_id, now)
        lesson = lessons.get(self._ctx.db, lesson_id) if self.is_back(portable, lesson_id) else None
        if lesson:
            revisions.bring_back(self._ctx, lesson, INACTIVE, now, "imported", "its author shared it again")
        return lesson

    def note_arrival(self, portable: PortableLesson, lesson_id: int, now: float) -> None:
        """Record which capsule a new lesson came from, and in which edition."""
        if self._path:
            origin = key_of(self._path)
            evidence.tie(self._ctx.db, lesson_id, evidence.ORIGIN, origin, self._project_id, now)
        self._note_edition(portable, lesson_id, now)

    def _note_edition(self, portable: PortableLesson, lesson_id: int, now: float) -> None:
        if portable.edition > FIRST_EDITION:
            evidence.note_edition(self._ctx.db, lesson_id, SHARED_EDITION, portable.edition, self._project_id, now)
