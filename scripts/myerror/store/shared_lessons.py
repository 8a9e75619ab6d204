"""Which lessons came in or went out, and under what key. The rows hold no text, so a purge leaves them."""

from __future__ import annotations

from myerror.core.lesson import INACTIVE, Lesson
from myerror.store import evidence, lessons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

# Kinds of evidence. ref: the lesson's key.
EXPORTED = "exported"
IMPORTED = "imported"  # value: how it came
FROM_A_FILE, FROM_THE_TEAM, FOUND_HARMFUL = range(3)


def tie(db: Connection, lesson_id: int, kind: str, key: str, project_id: int, at: float, how: int = 0) -> bool:
    """Whether it is new."""
    return evidence.add(db, lesson_id, kind, at, ref=key, project_id=project_id, value=how)


def by_key(db: Connection, project_id: int) -> dict[str, int]:
    """Lessons that this project imported or exported, whatever has become of them."""
    query = "SELECT ref, lesson_id FROM evidence WHERE kind IN (?, ?) AND project_id = ? ORDER BY id"
    return dict(db.execute(query, (IMPORTED, EXPORTED, project_id)))


def exported_keys(db: Connection) -> set[str]:
    return {key for (key,) in db.execute("SELECT ref FROM evidence WHERE kind = ?", (EXPORTED,))}


def keys_of(db: Connection, lesson_id: int) -> list[str]:
    query = "SELECT DISTINCT ref FROM evidence WHERE lesson_id = ? AND kind IN (?, ?) ORDER BY ref"
    return [key for (key,) in db.execute(query, (lesson_id, IMPORTED, EXPORTED))]


def that_came(db: Connection, how: int) -> set[int]:
    rows = db.execute("SELECT lesson_id FROM evidence WHERE kind = ? AND value = ?", (IMPORTED, how))
    return {lesson_id for (lesson_id,) in rows}


def waiting_in(db: Connection, project_id: int) -> list[Lesson]:
    return lessons.select(db, "WHERE project_id = ? AND state = ? AND NOT purged ORDER BY id", project_id, INACTIVE)


def guarded_imports(db: Connection, project_id: int) -> list[Lesson]:
    """Imported lessons whose guard is on, or may be turned on."""
    found = lessons.select(db, "WHERE project_id = ? AND source = ? AND guard_json != ''", project_id, IMPORTED)
    return [lesson for lesson in found if lesson.live or lesson.state == INACTIVE]
