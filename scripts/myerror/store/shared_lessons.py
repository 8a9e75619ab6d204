"""Which lessons came in or went out, and under what key. The key is kept as a number, which a purge leaves alone."""

from __future__ import annotations

from myerror.core.model import IMPORTED, INACTIVE, Lesson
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
ORIGIN = "imported_from_path"  # value: the key of the path of the capsule that it came from
IN_RULES = "exported_to_rules"  # value: the key of its line in a rules file

# Kinds of evidence; value: an edition. Only editions after the first are recorded as shared.
SHARED_EDITION = "shared_edition"
WITHDRAWN_EDITION = "withdrawn_edition"

_KINDS = (EXPORTED, FROM_A_FILE, FROM_THE_TEAM, FOUND_HARMFUL)
_KEY = "printf('%016x', value)"
_TIES = f"FROM evidence WHERE kind IN ({marks(len(_KINDS))})"


def tie(db: Connection, lesson_id: int, kind: str, key: str, project_id: int, at: float) -> None:
    evidence.add(db, lesson_id, kind, at, ref=f"{project_id} {key}", project_id=project_id, value=int(key, 16))


def by_key(db: Connection, project_id: int) -> dict[str, int]:
    """Lessons that this project imported or exported, whatever has become of them."""
    return dict(db.execute(f"SELECT {_KEY}, lesson_id {_TIES} AND project_id = ? ORDER BY id", (*_KINDS, project_id)))


def of_kind(db: Connection, kind: str, project_id: int | None = None) -> dict[str, int]:
    """Lessons by key, for one kind of tie, in one project or in all."""
    query = (
        f"SELECT {_KEY}, lesson_id FROM evidence WHERE kind = ? AND coalesce(?, project_id) = project_id ORDER BY id"
    )
    return dict(db.execute(query, (kind, project_id)))


def keys_of(db: Connection, lesson_id: int) -> list[str]:
    """Oldest first."""
    rows = db.execute(f"SELECT {_KEY} {_TIES} AND lesson_id = ? ORDER BY id", (*_KINDS, lesson_id))
    return list(dict.fromkeys(key for (key,) in rows))


def note_edition(db: Connection, lesson_id: int, kind: str, edition: int, project_id: int, at: float) -> None:
    evidence.add(db, lesson_id, kind, at, ref=f"{project_id} {edition}", project_id=project_id, value=edition)


def editions(db: Connection, kind: str, project_id: int) -> dict[int, int]:
    """The latest edition that was shared or withdrawn in this project, by lesson."""
    query = "SELECT lesson_id, max(value) FROM evidence WHERE kind = ? AND project_id = ? GROUP BY lesson_id"
    return dict(db.execute(query, (kind, project_id)))


def latest_from_a_team(db: Connection) -> int:
    """A number that changes whenever a team's lesson is imported."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM evidence WHERE kind = ?", (FROM_THE_TEAM,)).fetchone()[0])


def that_came(db: Connection, kind: str, key: str | None = None) -> set[int]:
    query = f"SELECT lesson_id FROM evidence WHERE kind = :kind AND (:key IS NULL OR {_KEY} = :key)"
    return {lesson_id for (lesson_id,) in db.execute(query, {"kind": kind, "key": key})}


def waiting_in(db: Connection, project_id: int) -> list[Lesson]:
    return lessons.select(db, "WHERE project_id = ? AND state = ? AND NOT purged ORDER BY id", project_id, INACTIVE)


def guarded_imports(db: Connection, project_id: int) -> list[Lesson]:
    """Imported lessons whose guard is on, or may be turned on."""
    found = lessons.select(db, "WHERE project_id = ? AND source = ? AND guard_json != ''", project_id, IMPORTED)
    return [lesson for lesson in found if lesson.live or lesson.state == INACTIVE]
