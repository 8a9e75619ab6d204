"""Reading the ledger: what happened to each lesson, and what was believed at a given time."""

from __future__ import annotations

from myerror.core.lesson import Lesson
from myerror.store import ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

_ENTRIES = "SELECT at, action, note, snapshot FROM ledger"
_SEEN_FROM = "SELECT id FROM lessons WHERE :project IS NULL OR audience IN (0, :project)"


class Entry:
    __slots__ = ("action", "at", "lesson", "note")

    def __init__(self, at: float, action: str, note: str, snapshot: str) -> None:
        self.at = at
        self.action = action
        self.note = note
        self.lesson = ledger.from_snapshot(snapshot)  # as the change left it


def of_lesson(db: Connection, lesson_id: int) -> list[Entry]:
    """In the order of writing."""
    return [Entry(*row) for row in db.execute(f"{_ENTRIES} WHERE lesson_id = ? ORDER BY id", (lesson_id,))]


def of_project(db: Connection, project_id: int | None) -> list[Entry]:
    """For one project and the global lessons, or for all. Oldest first."""
    query = f"{_ENTRIES} WHERE lesson_id IN ({_SEEN_FROM}) ORDER BY at, id"
    return [Entry(*row) for row in db.execute(query, {"project": project_id})]


def position(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM ledger").fetchone()[0])


def after(db: Connection, earlier_position: int) -> list[Entry]:
    return [Entry(*row) for row in db.execute(f"{_ENTRIES} WHERE id > ? ORDER BY id", (earlier_position,))]


def lessons_before(db: Connection, project_id: int | None, moment: float) -> list[Lesson]:
    """The lessons as they stood just before `moment`. A merged project's lessons count as its successor's."""
    query = f"""SELECT snapshot, project_id FROM ledger JOIN lessons ON lessons.id = lesson_id
        WHERE NOT purged AND ledger.id IN (
            SELECT max(id) FROM ledger WHERE at < :moment AND lesson_id IN ({_SEEN_FROM}) GROUP BY lesson_id)
        ORDER BY lesson_id"""
    found = []
    for snapshot, home in db.execute(query, {"project": project_id, "moment": moment}):
        lesson = ledger.from_snapshot(snapshot)
        lesson.project_id = home
        if project_id is None or lesson.audience in (0, project_id):
            found.append(lesson)
    return found
