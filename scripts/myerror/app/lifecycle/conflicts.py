"""Finding the lessons that disagree, and settling which one stays."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.app.lifecycle import standing
from myerror.app.lifecycle.changes import Change, change_lesson, note_from
from myerror.core.conflict import Conflict
from myerror.core.errors import InputError
from myerror.core.lesson import ACTIVE, Lesson
from myerror.store import conflicts, ledger, lessons


def conflicts_in(ctx: Context, project_id: int) -> list[Conflict]:
    """Lessons that share both a subject and a trigger are listed once."""
    found: dict[tuple[int, ...], Conflict] = {}
    for shared, column in (("subject", conflicts.SUBJECT), ("trigger", conflicts.TRIGGER)):
        for group in conflicts.groups(ctx.db, project_id, column):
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
            kept.state = ACTIVE  # or Claude would be told neither
        kept.matched_at = max(kept.matched_at, now)
        ledger.save(ctx.db, kept, now, "resolved", f"kept over {', '.join(r.label for r in rivals)}: {observation}")
        for rival in rivals:
            standing.put_away(ctx, rival, now, f"{kept.label} was kept: {observation}")

    return change_lesson(ctx, typed_id, apply)
