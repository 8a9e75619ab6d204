"""Recent failures that are still waiting for their fix."""

from __future__ import annotations

from myerror.core.call import Call
from myerror.core.event import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection
    from typing import Any

_COLUMNS = """id, project_id, candidate_id, at, turn, deterministic, calls_since, disturbed, fixed_by, undo,
    command, ending, output, exit_code, tool, call_id, cwd, root"""


class OpenFailure:
    def __init__(self, row: tuple[Any, ...]) -> None:
        self.id: int = row[0]
        self.project_id: int = row[1]
        self.candidate_id: int = row[2]
        self.at: float = row[3]
        self.turn: str = row[4]
        self.deterministic: bool = row[5]
        self.calls_since: int = row[6]
        self.disturbed: bool = row[7]  # an install or an edit came after it
        self.fixed_by: str | None = row[8]  # the call that taught a lesson, until it is known to be from a later turn
        self.undo: str = row[9]
        self.call = Call(*row[10:14], tool=row[14], id=row[15], cwd=row[16], root=row[17])


def add(db: Connection, event: Event, project_id: int, candidate_id: int, call: Call, *, deterministic: bool) -> None:
    """`call` is the event's call, redacted. It replaces an earlier try of the same thing."""
    who = (event.session, event.agent, candidate_id)
    db.execute("DELETE FROM open_failures WHERE session = ? AND agent = ? AND candidate_id = ?", who)
    what = (call.id, call.tool, call.command, call.ending, call.output, call.exit_code, call.cwd, call.root)
    db.execute(
        """INSERT INTO open_failures (session, agent, candidate_id, project_id, at, turn, deterministic,
        call_id, tool, command, ending, output, exit_code, cwd, root) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)""",
        (*who, project_id, event.at, event.turn, deterministic, *what),
    )


def of_agent(db: Connection, session: str, agent: str) -> list[OpenFailure]:
    """Newest first."""
    query = f"SELECT {_COLUMNS} FROM open_failures WHERE session = ? AND agent = ? ORDER BY id DESC"
    return [OpenFailure(row) for row in db.execute(query, (session, agent))]


def count_call(db: Connection, session: str, agent: str) -> None:
    query = "UPDATE open_failures SET calls_since = calls_since + 1 WHERE session = ? AND agent = ?"
    db.execute(query, (session, agent))


def disturb(db: Connection, session: str) -> None:
    """Every agent of a session works on the same files."""
    db.execute("UPDATE open_failures SET disturbed = 1 WHERE session = ?", (session,))


def any_deterministic_in(db: Connection, session: str) -> bool:
    query = "SELECT 1 FROM open_failures WHERE session = ? AND deterministic AND NOT disturbed LIMIT 1"
    return db.execute(query, (session,)).fetchone() is not None


def set_fixed_by(db: Connection, failure_id: int, call_id: str | None, undo: str = "") -> None:
    db.execute("UPDATE open_failures SET fixed_by = ?, undo = ? WHERE id = ?", (call_id, undo, failure_id))


def remove(db: Connection, failure_id: int) -> None:
    db.execute("DELETE FROM open_failures WHERE id = ?", (failure_id,))


def remove_before(db: Connection, moment: float) -> None:
    db.execute("DELETE FROM open_failures WHERE at < ?", (moment,))


def watchers_since(db: Connection, moment: float) -> tuple[bool, bool]:
    """Whether any failure cares about the next edit, and whether any cares about the end of a turn."""
    query = (
        """SELECT max(deterministic OR tool != 'Bash'), max(fixed_by IS NOT NULL) FROM open_failures WHERE at >= ?"""
    )
    edits, turns = db.execute(query, (moment,)).fetchone()
    return bool(edits), bool(turns)
