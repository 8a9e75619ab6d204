"""Each match of a guard, the experiments that judge them, and the days of use that date them.

They hold no text, so they outlive a purge.
"""

from __future__ import annotations

from myerror.core.event import NATURAL, SHADOWED, Event
from myerror.core.model import Lesson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

PENDING = "pending"


def add(
    db: Connection, event: Event, project_id: int, lesson: Lesson, action: str, outcome: str, *, after_delivery: bool
) -> bool:
    """Whether it is new."""
    query = """INSERT OR IGNORE INTO firings (call_id, lesson_id, source, project_id, session, origin, action, at,
        after_delivery, missed_recall, outcome) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    where = (event.call.id, lesson.id, lesson.source, project_id, event.session, event.origin)
    missed_recall = lesson.deliverable and not after_delivery
    return db.execute(query, (*where, action, event.at, after_delivery, missed_recall, outcome)).rowcount == 1


def outcomes_of_call(db: Connection, call_id: str) -> dict[int, str]:
    return dict(db.execute("SELECT lesson_id, outcome FROM firings WHERE call_id = ?", (call_id,)))


def settle(db: Connection, call_id: str, lesson_id: int, outcome: str, at: float) -> None:
    query = "UPDATE firings SET outcome = ?, settled_at = ? WHERE call_id = ? AND lesson_id = ?"
    db.execute(query, (outcome, at, call_id, lesson_id))


def outcome_counts(db: Connection) -> dict[tuple[int, int, str], int]:
    """By project, lesson and outcome."""
    rows = db.execute("SELECT project_id, lesson_id, outcome, count(*) FROM firings GROUP BY 1, 2, 3")
    return {(project_id, lesson_id, outcome): count for project_id, lesson_id, outcome, count in rows}


def settled_in_shadow(db: Connection, gate: str, since: float, until: float) -> list[tuple[float, str, bool]]:
    """(When it settled, outcome, whether its lesson had been delivered), from natural use in all projects."""
    query = """SELECT settled_at, outcome, after_delivery FROM firings
        WHERE source = ? AND origin = ? AND action = ? AND at >= ? AND settled_at <= ?"""
    return db.execute(query, (gate, NATURAL, SHADOWED, since, until)).fetchall()


def any_natural_between(db: Connection, since: float, until: float) -> bool:
    query = "SELECT 1 FROM firings WHERE origin = ? AND at BETWEEN ? AND ? LIMIT 1"
    return db.execute(query, (NATURAL, since, until)).fetchone() is not None


def experiment_starts(db: Connection) -> list[float]:
    return [started_at for (started_at,) in db.execute("SELECT started_at FROM experiments ORDER BY id")]


def start_first_experiment(db: Connection, at: float) -> None:
    db.execute("INSERT OR IGNORE INTO experiments VALUES (1, ?)", (at,))


def start_experiment(db: Connection, at: float) -> None:
    db.execute("INSERT INTO experiments (started_at) VALUES (?)", (at,))


def latest_days(db: Connection) -> list[tuple[int, float, bool]]:
    """(Id, reading, whether its upkeep is done) of the last two days, the newer first."""
    return db.execute("SELECT id, at, tidied FROM days ORDER BY id DESC LIMIT 2").fetchall()


def first_days(db: Connection, count: int) -> list[float]:
    return [at for (at,) in db.execute("SELECT at FROM days ORDER BY id LIMIT ?", (count,))]


def add_day(db: Connection, at: float) -> None:
    db.execute("INSERT INTO days (at) VALUES (?)", (at,))


def note_tidied(db: Connection, day_id: int) -> None:
    db.execute("UPDATE days SET tidied = 1 WHERE id = ?", (day_id,))
