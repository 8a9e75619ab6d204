"""Making one project of several, so that a lesson that each of them learned becomes one too."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.core.model import GLOBAL, INACTIVE, PROJECT, REVIEWED, Lesson
from myerror.store import evidence, ledger, lessons, projects


def absorb(db: Connection, old_ids: list[int], new_id: int, now: float) -> int:
    """Gives a project all that the others hold, and returns how many lessons moved. Call it in a write transaction."""
    homes = {lesson.id: old_id for old_id in old_ids for lesson in lessons.learned_in(db, old_id)}
    for old_id in old_ids:
        for lesson in lessons.learned_in(db, old_id):
            lesson.project_id = new_id
            ledger.save(db, lesson, now, "moved", "its project was merged into another")
    projects.move_records(db, old_ids, new_id)
    alike: dict[object, list[Lesson]] = {}
    for lesson in lessons.learned_in(db, new_id):
        if _is_global_by_mistake(db, lesson):
            lesson.scope = PROJECT
            ledger.save(db, lesson, now, "moved", "the projects that learned it are one")
        if not (lesson.purged or lesson.revision_on_trial):
            said = lesson.identity if lesson.automatic else " ".join(lesson.rule.casefold().rstrip(".!").split())
            alike.setdefault((lesson.audience, said), []).append(lesson)
    for twins in alike.values():
        if len({homes.get(lesson.id) for lesson in twins}) > 1:
            _keep_one(db, twins, now)
    return len(homes)


def _is_global_by_mistake(db: Connection, lesson: Lesson) -> bool:
    """Whether it became global because a second project learned it, and that project is now its own."""
    return (
        lesson.automatic
        and lesson.scope == GLOBAL
        and any(entry.action == "made_global" for entry in ledger.of_lesson(db, lesson.id))
        and evidence.projects_with(db, lesson.id, evidence.CORRECTED) == {lesson.project_id}
    )


def _keep_one(db: Connection, twins: list[Lesson], now: float) -> None:
    """An automatic lesson that the user forgot in one of the projects stays forgotten."""
    in_use = [lesson for lesson in twins if lesson.live or lesson.state == INACTIVE]
    forgotten = [lesson for lesson in twins if lesson.automatic and not lesson.live and _was_forgotten(db, lesson)]
    if not in_use:
        return
    kept = forgotten[0] if forgotten else max(in_use, key=lambda lesson: _worth(db, lesson))
    for twin in in_use:
        if twin is not kept and (twin.automatic or twin.guard_json in ("", kept.guard_json)):
            ledger.move(db, twin, now, "superseded", f"{kept.label} says the same, and their projects were merged")
            evidence.hand_over(db, twin.id, kept.id)


def _was_forgotten(db: Connection, lesson: Lesson) -> bool:
    actions = [entry.action for entry in ledger.of_lesson(db, lesson.id) if entry.action != "moved"]
    return actions[-1:] == ["forgotten"]


def _worth(db: Connection, lesson: Lesson) -> tuple[float, ...]:
    lasts_until = lesson.guard_expires_at or float("inf")
    is_revised = bool(lessons.revisions_of(db, lesson.id))
    is_own = lesson.source == REVIEWED
    return lesson.live, lesson.deliverable, bool(lesson.guard_json), is_own, is_revised, lasts_until, -lesson.id
