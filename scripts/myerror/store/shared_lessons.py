"""Which lessons came in or went out, and under what key. The key is kept as a number, which a purge leaves alone."""

from __future__ import annotations

from myerror.core.lesson import IMPORTED, INACTIVE, Lesson
from myerror.store import evidence, lessons
from myerror.store.db import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

# Kinds of evidence; value: the key.
EXPORTED = "exported"
FROM_A_FILE = "imported"
FROM_THE_TEAM = "imported_from_team"
FOUND_HARMFUL = "imported_though_harmful"

_KINDS = (EXPORTED, FROM_A_FILE, FROM_THE_TEAM, FOUND_HARMFUL)
_KEY = "printf('%016x', value)"
_TIES = f"FROM evidence WHERE kind IN ({marks(len(_KINDS))})"


def tie(db: Connection, lesson_id: int, kind: str, key: str, project_id: int, at: float) -> None:
    evidence.add(db, lesson_id, kind, at, ref=f"{project_id} {key}", project_id=project_id, value=int(key, 16))


def by_key(db: Connection, project_id: int) -> dict[str, int]:
    """Lessons that this project imported or exported, whatever has become of them."""
    return dict(db.execute(f"SELECT {_KEY}, lesson_id {_TIES} AND project_id = ? ORDER BY id", (*_KINDS, project_id)))


def exported_keys(db: Connection) -> set[str]:
    return {key for (key,) in db.execute(f"SELECT {_KEY} FROM evidence WHERE kind = ?", (EXPORTED,))}


def keys_of(db: Connection, lesson_id: int) -> list[str]:
    return sorted({key for (key,) in db.execute(f"SELECT {_KEY} {_TIES} AND lesson_id = ?", (*_KINDS, lesson_id))})


def that_came(db: Connection, kind: str) -> set[int]:
    return {lesson_id for (lesson_id,) in db.execute("SELECT lesson_id FROM evidence WHERE kind = ?", (kind,))}


def waiting_in(db: Connection, project_id: int) -> list[Lesson]:
    return lessons.select(db, "WHERE project_id = ? AND state = ? AND NOT purged ORDER BY id", project_id, INACTIVE)


def guarded_imports(db: Connection, project_id: int) -> list[Lesson]:
    """Imported lessons whose guard is on, or may be turned on."""
    found = lessons.select(db, "WHERE project_id = ? AND source = ? AND guard_json != ''", project_id, IMPORTED)
    return [lesson for lesson in found if lesson.live or lesson.state == INACTIVE]
