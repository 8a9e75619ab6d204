"""Candidates, each time that one happened, and the recent failures that still wait for their fix."""

from __future__ import annotations

import json
from sqlite3 import Connection

from myerror.core.event import Event
from myerror.core.model import CANDIDATE_FIELDS, CORRECTION, EDIT, FAILURE, OPEN, Call, Candidate
from myerror.store.db import placeholders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from myerror.core.model import Lesson

_COLUMNS = CANDIDATE_FIELDS[1:]
_SELECT = f"SELECT {', '.join(CANDIDATE_FIELDS)} FROM candidates"
_INSERT = f"INSERT INTO candidates ({', '.join(_COLUMNS)}) VALUES ({placeholders(len(_COLUMNS))})"
_UPDATE = f"UPDATE candidates SET ({', '.join(_COLUMNS)}) = ({placeholders(len(_COLUMNS))}) WHERE id = ?"

_EDITED = 1
_MAY_TEACH = f"deterministic AND NOT disturbed & {_EDITED}"
_OPEN_COLUMNS = """id, project_id, candidate_id, at, turn, deterministic, calls_since, disturbed, fixed_by, undo,
    command, ending, output, exit_code, kind, call_id, cwd, root"""


def select(db: Connection, clause: str, *parameters: object) -> list[Candidate]:
    """Returns the rows that an SQL clause picks. Only the store's own modules call it."""
    rows = db.execute(f"{_SELECT} {clause}", parameters)
    return [Candidate(**dict(zip(CANDIDATE_FIELDS, row))) for row in rows]


def get(db: Connection, candidate_id: int) -> Candidate | None:
    found = select(db, "WHERE id = ?", candidate_id)
    return found[0] if found else None


def with_identity(db: Connection, project_id: int, identity: int) -> Candidate | None:
    found = select(db, "WHERE project_id = ? AND identity = ?", project_id, identity)
    return found[0] if found else None


def open_in(db: Connection, project_id: int) -> list[Candidate]:
    return select(db, "WHERE project_id = ? AND state = ? ORDER BY last_at DESC", project_id, OPEN)


def recent_corrections(db: Connection, project_id: int, limit: int) -> list[tuple[int, str]]:
    """Returns the id and the words of each, newest first."""
    query = "SELECT id, excerpt FROM candidates WHERE project_id = ? AND kind = ? ORDER BY last_at DESC LIMIT ?"
    return db.execute(query, (project_id, CORRECTION, limit)).fetchall()


def errors_answered_by(db: Connection, lesson: Lesson) -> list[str]:
    query = "SELECT excerpt FROM candidates WHERE project_id = ? AND kind = ? AND lesson_id IN (?, ?)"
    return [line for (line,) in db.execute(query, (lesson.project_id, FAILURE, lesson.id, lesson.predecessor_id))]


def save(db: Connection, candidate: Candidate) -> None:
    """Updates a candidate, or adds it and gives it an id."""
    values = [getattr(candidate, name) for name in _COLUMNS]
    if candidate.id:
        db.execute(_UPDATE, (*values, candidate.id))
    else:
        candidate.id = db.execute(_INSERT, values).lastrowid or 0


def add_mistake(db: Connection, candidate: Candidate, event: Event) -> None:
    what = (candidate.id, candidate.project_id, candidate.kind, candidate.cause, candidate.signature)
    db.execute(
        """INSERT INTO mistakes (candidate_id, project_id, kind, cause, signature, session, at, model, task)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (*what, event.session, event.at, event.model, candidate.tool),
    )


def move_to_pattern(db: Connection, candidate: Candidate, signature: str) -> None:
    db.execute(
        "UPDATE mistakes SET signature = ? WHERE project_id = ? AND signature = ? AND candidate_id = ?",
        (signature, candidate.project_id, candidate.signature, candidate.id),
    )
    candidate.signature = signature


def occurrences(db: Connection, project_id: int, signature: str) -> list[tuple[float, str]]:
    query = "SELECT at, session FROM mistakes WHERE project_id = ? AND signature = ?"
    return db.execute(query, (project_id, signature)).fetchall()


def happened_in_another_session(db: Connection, project_id: int, signature: str, session: str) -> bool:
    query = "SELECT 1 FROM mistakes WHERE project_id = ? AND signature = ? AND session != ? LIMIT 1"
    return db.execute(query, (project_id, signature, session)).fetchone() is not None


class OpenFailure:
    def __init__(self, row: tuple[Any, ...]) -> None:
        self.id: int = row[0]
        self.project_id: int = row[1]
        self.candidate_id: int = row[2]
        self.at: float = row[3]
        self.batch: str = row[4]
        self.may_teach: bool = row[5]
        self.calls_since: int = row[6]
        self.effects: int = row[7]  # What the steps after it did, as in `repairs/between.py`.
        self.fixed_by: str | None = row[8]  # the call that taught a lesson, until it is known to be from a later batch
        self.undo: str = row[9]  # It is NULL in the table until the failure's own batch has ended.
        # If another hook rewrote it: the later calls that wait for their batch to end, with the effects before each.
        self.successes: dict[str, int] | None = json.loads(row[9]) if (row[9] or "").startswith("{") else None
        self.call = Call(*row[10:14], kind=row[14], id=row[15], cwd=row[16], root=row[17])


def add_open_failure(
    db: Connection, event: Event, project_id: int, candidate_id: int, call: Call, *, may_teach: bool
) -> None:
    """Stores a failure in place of any earlier try of the same thing. `call` is the event's call, redacted."""
    who = (event.session, event.agent, candidate_id)
    db.execute("DELETE FROM open_failures WHERE session = ? AND agent = ? AND candidate_id = ?", who)
    what = (call.id, call.kind, call.command, call.ending, call.output, call.exit_code, call.cwd, call.root)
    db.execute(
        """INSERT INTO open_failures (session, agent, candidate_id, project_id, at, turn, deterministic,
        call_id, kind, command, ending, output, exit_code, cwd, root) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)""",
        (*who, project_id, event.at, event.batch, may_teach, *what),
    )


def open_failures(db: Connection, session: str, agent: str) -> list[OpenFailure]:
    """Returns an agent's open failures, newest first."""
    query = f"SELECT {_OPEN_COLUMNS} FROM open_failures WHERE session = ? AND agent = ? ORDER BY id DESC"
    return [OpenFailure(row) for row in db.execute(query, (session, agent))]


def count_call(db: Connection, session: str, agent: str) -> None:
    query = "UPDATE open_failures SET calls_since = calls_since + 1 WHERE session = ? AND agent = ?"
    db.execute(query, (session, agent))


def disturb(db: Connection, session: str, effects: int = _EDITED) -> None:
    """Marks the failures of all the session's agents, because they work on the same files."""
    db.execute("UPDATE open_failures SET disturbed = disturbed | ? WHERE session = ?", (effects, session))


def any_may_teach(db: Connection, session: str, since: float, most_calls: int) -> bool:
    query = f"SELECT 1 FROM open_failures WHERE session = ? AND {_MAY_TEACH} AND at >= ? AND calls_since < ? LIMIT 1"
    return db.execute(query, (session, since, most_calls)).fetchone() is not None


def set_rewritten(db: Connection, failure_id: int, typed: str) -> None:
    db.execute("UPDATE open_failures SET command = ?, undo = '{}' WHERE id = ?", (typed, failure_id))


def set_successes(db: Connection, failure_id: int, successes: dict[str, int]) -> None:
    db.execute("UPDATE open_failures SET undo = ? WHERE id = ?", (json.dumps(successes), failure_id))


def set_fixed_by(db: Connection, failure_id: int, call_id: str | None, undo: str = "") -> None:
    db.execute("UPDATE open_failures SET fixed_by = ?, undo = ? WHERE id = ?", (call_id, undo, failure_id))


def close_failure(db: Connection, failure_id: int) -> None:
    db.execute("DELETE FROM open_failures WHERE id = ?", (failure_id,))


def close_failures_before(db: Connection, moment: float) -> None:
    db.execute("DELETE FROM open_failures WHERE at < ?", (moment,))


def any_awaits_its_batch(db: Connection, session: str, since: float) -> bool:
    query = f"SELECT 1 FROM open_failures WHERE session = ? AND at >= ? AND {_MAY_TEACH} AND undo IS NULL"
    return db.execute(query, (session, since)).fetchone() is not None


def watchers_since(db: Connection, moment: float) -> tuple[bool, bool]:
    """Returns whether any failure cares about the next edit, and whether any cares about the end of a batch."""
    query = f"""SELECT max({_MAY_TEACH} OR kind = ?),
        max(fixed_by IS NOT NULL OR undo GLOB '{{"*')
        FROM open_failures WHERE at >= ?"""
    edits, turns = db.execute(query, (EDIT, moment)).fetchone()
    return bool(edits), bool(turns)
