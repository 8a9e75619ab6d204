"""What an automatic lesson says here and now, and whether it is worth saying unasked."""

from __future__ import annotations

import os

from myerror.core.model import Guard, Lesson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.app.context import Context
    from myerror.core.event import Event
    from myerror.core.model import World
    from myerror.core.specs import RepairSpec


def as_of_now(ctx: Context, event: Event, lesson: Lesson) -> Lesson:
    """The lesson without repairs whose program has gone, and for a call with only the repair of that call's package.

    If anything changes it is a copy, which must never be saved.
    """
    stored = lesson.guard_json  # Looking for the keys in its text spares most lessons the imports.
    if not (('"programs":' in stored or '"rivals":' in stored) and lesson.automatic and lesson.mistake):
        return lesson
    from myerror.core.guards import sightings
    from myerror.core.repairs import rivals
    from myerror.core.shell.places import place

    root, known = event.call.root or event.root, rivals.repairs_of(lesson.mistake)
    found = sightings(lesson.guard(), event.call) if known[1:] else []
    repairs = [rivals.nearest(known, place(event.call, found[0][0]) or ".")] if found else known
    repairs = [each for each in repairs if not (ctx.world and root and _has_gone(each, root, ctx.world))]
    if repairs == known:
        return lesson
    from myerror.core.repairs.advice import statement_of

    copy = Lesson(**vars(lesson))
    copy.rule = rivals.rule_for(repairs) if repairs else statement_of(lesson.cause, lesson.guard_trigger)
    copy.set_guard(Guard(rivals.with_repairs(lesson.mistake, repairs)), lesson.guard_expires_at)
    return copy


def is_trivial(lesson: Lesson) -> bool:
    """It says only that one very command fails, or it is an old one about a path that a drifted shell missed."""
    spec = lesson.mistake if lesson.automatic else None
    if spec and spec["kind"] == "exact" and not lesson.edit:
        return True
    if spec is None or spec["cause"] not in ("path_not_found", "git_pathspec") or spec.get("place") == ".":
        return False
    return "place" in spec.get("fix", {}) and lesson.wrong is not None and not _went_there_itself(lesson)


def _went_there_itself(lesson: Lesson) -> bool:
    return (lesson.wrong or "").startswith("cd ") and not lesson.guard_trigger.startswith("cd ")


def _has_gone(repair: RepairSpec, root: str, world: World) -> bool:
    return not all(
        world.exists(os.path.join(root, os.path.expanduser(program))) if "/" in program else world.on_path(program)
        for program in repair.get("programs", ())
    )
