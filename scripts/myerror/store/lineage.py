"""Lessons that revise one another."""

from __future__ import annotations

from myerror.core.lesson import Lesson
from myerror.store import evidence, lessons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection


def revisions_of(db: Connection, lesson_id: int) -> list[Lesson]:
    return lessons.select(db, "WHERE predecessor_id = ? ORDER BY id", lesson_id)


def family(db: Connection, lesson: Lesson) -> list[Lesson]:
    """The first version of a lesson and every revision that descends from it."""
    while lesson.predecessor_id and (earlier := lessons.get(db, lesson.predecessor_id)):
        lesson = earlier
    members = [lesson]
    for member in members:
        members += revisions_of(db, member.id)
    return members


def inherited_fields(db: Connection, lesson_id: int) -> set[str]:
    query = "SELECT ref FROM evidence WHERE lesson_id = ? AND kind = ? AND ref IS NOT NULL"
    return {name for (name,) in db.execute(query, (lesson_id, evidence.INHERITED))}
