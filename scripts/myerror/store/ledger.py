"""The one way to write a lesson: its row, its place in the word index and a snapshot, in the caller's transaction."""

from __future__ import annotations

from myerror.core import jsontext
from myerror.core.lesson import FIELDS, Lesson
from myerror.store import lessons, word_index
from myerror.store.db import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

_COLUMNS = (*FIELDS[1:], "audience", "served", "guard_key")
_INSERT = f"INSERT INTO lessons ({', '.join(_COLUMNS)}) VALUES ({marks(len(_COLUMNS))})"
_UPDATE = f"UPDATE lessons SET ({', '.join(_COLUMNS)}) = ({marks(len(_COLUMNS))}) WHERE id = ?"


def save(db: Connection, lesson: Lesson, at: float, action: str, note: str = "") -> None:
    """A lesson without an id is added, and gets one."""
    before = lessons.get(db, lesson.id) if lesson.id else None
    _write(db, lesson, before)
    db.execute(
        "INSERT INTO ledger (lesson_id, at, action, note, snapshot) VALUES (?, ?, ?, ?, ?)",
        (lesson.id, at, action, note, snapshot(lesson)),
    )


def snapshot(lesson: Lesson) -> str:
    return jsontext.dumps({name: getattr(lesson, name) for name in FIELDS})


def from_snapshot(text: str) -> Lesson:
    lesson = Lesson()
    vars(lesson).update(jsontext.loads(text))
    return lesson


def discard(db: Connection, lesson_id: int) -> None:
    """Remove a lesson that should never have been learned, without a trace."""
    word_index.remove(db, lesson_id)
    db.execute("DELETE FROM lessons WHERE id = ?", (lesson_id,))
    for table in ("ledger", "evidence", "firings", "in_context"):
        db.execute(f"DELETE FROM {table} WHERE lesson_id = ?", (lesson_id,))


def _write(db: Connection, lesson: Lesson, before: Lesson | None) -> None:
    guard_key = lesson.guard().key if lesson.guard_json and lesson.live else None
    values = (*[getattr(lesson, name) for name in FIELDS[1:]], lesson.audience, lesson.deliverable, guard_key)
    if before:
        db.execute(_UPDATE, (*values, lesson.id))
    else:
        lesson.id = db.execute(_INSERT, values).lastrowid or 0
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
