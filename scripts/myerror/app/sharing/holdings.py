"""Which shared lessons a project has already."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.lesson import NO_REPAIR, Lesson
from myerror.core.sharing.guards import described
from myerror.core.sharing.parcel import PROOF, WORDS, Parcel
from myerror.core.sharing.trimming import trim
from myerror.store import lessons


def parcel_of(lesson: Lesson) -> Parcel:
    parcel = Parcel(**{name: getattr(lesson, name) or "" for name in (*WORDS, *PROOF)})
    parcel.guard = described(lesson.guard()) if lesson.guard_json else None
    parcel.guard_expires = lesson.guard_expires_at is not None
    if lesson.repair == NO_REPAIR:  # its fix is the command that must not be advised
        parcel.texts["fix"] = ""
    parcel.tally = {"source": lesson.source}
    return parcel


def held_by_key(ctx: Context, project_id: int, offered: list[Parcel]) -> dict[str, int]:
    """Lessons in any state, so that what was forgotten stays so. A guarded lesson covers its unguarded twin."""
    rules = {parcel.texts["rule"] for parcel in offered}
    held: dict[str, int] = {}
    for lesson in lessons.visible_in(ctx.db, project_id):
        if lesson.rule in rules:
            parcel = parcel_of(lesson)
            keys = [parcel.unguarded_key, parcel.key]
            trim(parcel)
            held |= dict.fromkeys([*keys, parcel.key], lesson.id)
    return held
