"""Finding the lessons that a backup has and the database has lost, as when an older file was copied over it."""

from __future__ import annotations

from myerror.core.lesson import GATES, Lesson
from myerror.store import lessons, projects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

_LESSONS = """SELECT id, created_at, title, source, purged,
    (SELECT coalesce(max(id), 0) FROM ledger WHERE lesson_id = lessons.id) FROM lessons ORDER BY id"""
_LAST_ID = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'lessons'"


def lost(db: Connection, backup: Connection) -> list[tuple[Lesson, str, bool]]:
    """(The lesson as the backup has it, its project's path, whether the database holds an earlier form of it)."""
    here = {row[0]: row for row in db.execute(_LESSONS)}
    named = {(created_at, title) for _, created_at, title, *_ in here.values()}
    last_id, paths = db.execute(_LAST_ID).fetchone()[0], projects.paths(backup)
    found = []
    for number, created_at, title, source, purged, last_change in backup.execute(_LESSONS).fetchall():
        row = here.get(number)
        known = row is not None and (row[1] == created_at or row[2] == title)
        if row and known:
            missing = row[5] < last_change and not row[4]
        else:
            # A hook takes back an automatic lesson without a trace, but its id stays used.
            taken_back = source in GATES and row is None and number <= last_id
            missing = not (purged or taken_back or (created_at, title) in named)
        if missing and (lesson := lessons.get(backup, number)):
            found.append((lesson, paths.get(lesson.project_id, ""), known))
    return found
