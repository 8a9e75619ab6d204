"""Reading the record of mistakes as a whole."""

from __future__ import annotations

from sqlite3 import Connection
from typing import NamedTuple

from myerror.store.pruning import MONDAY


class Mistake(NamedTuple):
    at: float
    session: str
    kind: str
    cause: str
    candidate_id: int


def by_pattern(db: Connection, project_id: int | None) -> dict[tuple[int, str], list[Mistake]]:
    """Oldest first, under (project, signature). None stands for every project."""
    query = f"""SELECT project_id, signature, {", ".join(Mistake._fields)} FROM mistakes
        WHERE project_id = coalesce(?, project_id) AND signature != '' ORDER BY at, id"""
    found: dict[tuple[int, str], list[Mistake]] = {}
    for project, signature, *mistake in db.execute(query, (project_id,)):
        found.setdefault((project, signature), []).append(Mistake(*mistake))
    return found


def pattern_spelt_like(db: Connection, project_id: int, name: str) -> str | None:
    """The name of a pattern or a lesson's pattern that differs at most in case. An exact match comes first."""
    query = """SELECT signature FROM (
            SELECT signature FROM mistakes WHERE project_id = :project
            UNION SELECT signature FROM lessons WHERE audience IN (0, :project)
        ) WHERE signature = :name COLLATE NOCASE ORDER BY signature != :name"""
    row = db.execute(query, {"project": project_id, "name": name}).fetchone()
    return str(row[0]) if row else None


def per_week(db: Connection, until: float) -> list[tuple[str, str, int]]:
    """(The week's Monday, cause, times). A record without a time belongs to no week."""
    query = f"SELECT {MONDAY}, cause, count(*) FROM mistakes WHERE at > 0 AND at <= ? GROUP BY 1, 2"
    return db.execute(query, (until,)).fetchall()


def calls_per_week(db: Connection, task: str, until: float) -> dict[str, int]:
    query = f"""SELECT week, sum(times) FROM (
        SELECT {MONDAY} AS week, count(*) AS times FROM calls WHERE task = :task AND at > 0 AND at <= :until GROUP BY 1
        UNION ALL SELECT week, count FROM call_totals
        WHERE task = :task AND week != '' AND week <= date(:until, 'unixepoch', 'localtime')) GROUP BY 1"""
    return dict(db.execute(query, {"task": task, "until": until}))


def total(db: Connection) -> int:
    return int(db.execute("SELECT count(*) + (SELECT total(count) FROM mistake_totals) FROM mistakes").fetchone()[0])
