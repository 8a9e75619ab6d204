"""The one way to write a lesson, and the record of every change that it keeps."""

from __future__ import annotations

import json
import os
from sqlite3 import Connection

from myerror.core import lifecycle
from myerror.core.model import LESSON_FIELDS, Lesson
from myerror.store import lessons, notes, word_index
from myerror.store.db import placeholders

_COLUMNS = (*LESSON_FIELDS[1:], "audience", "served", "guard_key")
_INSERT = f"INSERT INTO lessons ({', '.join(_COLUMNS)}) VALUES ({placeholders(len(_COLUMNS))})"
_UPDATE = f"UPDATE lessons SET ({', '.join(_COLUMNS)}) = ({placeholders(len(_COLUMNS))}) WHERE id = ?"

_ENTRIES = "SELECT at, action, note, snapshot FROM ledger"
_SEEN_FROM = f"SELECT id FROM lessons WHERE (:project IS NULL OR audience IN (0, :project)) AND {lessons.NO_FACT}"


def save(db: Connection, lesson: Lesson, at: float, action: str, note: str = "") -> None:
    """Writes a lesson and its ledger entry. A lesson without an id is added, and gets one."""
    before = lessons.get(db, lesson.id) if lesson.id else None
    _write(db, lesson, before)
    db.execute(
        "INSERT INTO ledger (lesson_id, at, action, note, snapshot) VALUES (?, ?, ?, ?, ?)",
        (lesson.id, at, action, note, snapshot(lesson)),
    )


def move(db: Connection, lesson: Lesson, at: float, name: str, note: str = "", *, to: str = "") -> None:
    """Makes one of `lifecycle.MOVES`, and saves the lesson."""
    lifecycle.move(lesson, name, to)
    save(db, lesson, at, name, note)


def snapshot(lesson: Lesson) -> str:
    return json.dumps({name: getattr(lesson, name) for name in LESSON_FIELDS})


def from_snapshot(text: str) -> Lesson:
    return Lesson(**json.loads(text))


def discard(db: Connection, lesson_id: int) -> None:
    """Removes, without a trace, a lesson that should never have been learned."""
    word_index.remove(db, lesson_id)
    db.execute("DELETE FROM lessons WHERE id = ?", (lesson_id,))
    for table in ("ledger", "evidence", "firings", "in_context"):
        db.execute(f"DELETE FROM {table} WHERE lesson_id = ?", (lesson_id,))
    _wake_hooks(db)  # The list for sh holds its words.


def _wake_hooks(db: Connection) -> None:
    if path := db.execute("PRAGMA database_list").fetchone()[2]:
        notes.wake(os.path.dirname(path), *notes.IDLE_MARKERS)


def _write(db: Connection, lesson: Lesson, before: Lesson | None) -> None:
    guard_key = lesson.check.key if lesson.live and lesson.check else None
    values = (*[getattr(lesson, name) for name in LESSON_FIELDS[1:]], lesson.audience, lesson.deliverable, guard_key)
    if before:
        db.execute(_UPDATE, (*values, lesson.id))
    else:
        lesson.id = db.execute(_INSERT, values).lastrowid or 0
    if guard_key:  # Until it is told otherwise, sh must not skip this check.
        _wake_hooks(db)
    if _indexed(before) == _indexed(lesson):
        return
    if before and before.deliverable:
        word_index.remove(db, lesson.id)
    if lesson.deliverable:
        word_index.add(
            db, lesson.id, lesson.audience, title=lesson.title, cause=lesson.cause, rule=lesson.rule, tags=lesson.tags
        )


def _indexed(lesson: Lesson | None) -> tuple[object, ...]:
    if lesson is None or not lesson.deliverable:
        return ()
    return lesson.audience, lesson.title, lesson.cause, lesson.rule, lesson.tags


class Entry:
    __slots__ = ("action", "at", "lesson", "note")

    def __init__(self, at: float, action: str, note: str, snapshot: str) -> None:
        self.at = at
        self.action = action
        self.note = note
        self.lesson = from_snapshot(snapshot)  # as the change left it


def of_lesson(db: Connection, lesson_id: int) -> list[Entry]:
    """Returns a lesson's entries in the order of writing."""
    return [Entry(*row) for row in db.execute(f"{_ENTRIES} WHERE lesson_id = ? ORDER BY id", (lesson_id,))]


def of_project(db: Connection, project_id: int | None) -> list[Entry]:
    """Returns the entries of one project and the global lessons, or of all, oldest first."""
    query = f"{_ENTRIES} WHERE lesson_id IN ({_SEEN_FROM}) ORDER BY at, id"
    return [Entry(*row) for row in db.execute(query, {"project": project_id})]


def end(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM ledger").fetchone()[0])


def after(db: Connection, earlier_position: int) -> list[Entry]:
    return [Entry(*row) for row in db.execute(f"{_ENTRIES} WHERE id > ? ORDER BY id", (earlier_position,))]


def lessons_before(db: Connection, project_id: int | None, moment: float) -> list[Lesson]:
    """Returns the lessons as they stood just before `moment`. A merged project's lessons count as its successor's."""
    query = f"""SELECT snapshot, project_id FROM ledger JOIN lessons ON lessons.id = lesson_id
        WHERE NOT purged AND ledger.id IN (
            SELECT max(id) FROM ledger WHERE at < :moment AND lesson_id IN ({_SEEN_FROM}) GROUP BY lesson_id)
        ORDER BY lesson_id"""
    found = []
    for snapshot, home in db.execute(query, {"project": project_id, "moment": moment}):
        lesson = from_snapshot(snapshot)
        lesson.project_id = home
        if not lesson.is_fact and (project_id is None or lesson.audience in (0, project_id)):
            found.append(lesson)
    return found
