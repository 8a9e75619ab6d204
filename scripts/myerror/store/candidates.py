"""Candidates, and each time that one happened."""

from __future__ import annotations

from myerror.core.candidate import CORRECTION, FAILURE, FIELDS, OPEN, SEMANTIC, Candidate
from myerror.core.event import Event
from myerror.store.db import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

    from myerror.core.lesson import Lesson

_COLUMNS = FIELDS[1:]


def select(db: Connection, clause: str, *parameters: object) -> list[Candidate]:
    """For the store's own modules: `clause` is SQL."""
    found = []
    for row in db.execute(f"SELECT {', '.join(FIELDS)} FROM candidates {clause}", parameters):
        candidate = Candidate()
        vars(candidate).update(zip(FIELDS, row))
        found.append(candidate)
    return found


def get(db: Connection, candidate_id: int) -> Candidate | None:
    found = select(db, "WHERE id = ?", candidate_id)
    return found[0] if found else None


def with_identity(db: Connection, project_id: int, identity: int) -> Candidate | None:
    found = select(db, "WHERE project_id = ? AND identity = ?", project_id, identity)
    return found[0] if found else None


def open_in(db: Connection, project_id: int) -> list[Candidate]:
    return select(db, "WHERE project_id = ? AND state = ? ORDER BY last_at DESC", project_id, OPEN)


def recent_corrections(db: Connection, project_id: int, limit: int) -> list[Candidate]:
    return select(db, "WHERE project_id = ? AND kind = ? ORDER BY last_at DESC LIMIT ?", project_id, CORRECTION, limit)


def awaiting_review(db: Connection, session: str, limit: int) -> list[Candidate]:
    clause = """WHERE session = ? AND state = ? AND NOT review_asked AND (kind = ? OR cause = ? AND fix IS NOT NULL)
        ORDER BY kind = ?, count DESC, id LIMIT ?"""
    return select(db, clause, session, OPEN, CORRECTION, SEMANTIC, FAILURE, limit)


def errors_answered_by(db: Connection, lesson: Lesson) -> list[str]:
    query = "SELECT excerpt FROM candidates WHERE project_id = ? AND kind = ? AND lesson_id IN (?, ?)"
    return [line for (line,) in db.execute(query, (lesson.project_id, FAILURE, lesson.id, lesson.predecessor_id))]


def note_review_asked(db: Connection, candidate_id: int) -> None:
    db.execute("UPDATE candidates SET review_asked = 1 WHERE id = ?", (candidate_id,))


def save(db: Connection, candidate: Candidate) -> None:
    """A candidate without an id is added, and gets one."""
    names, places = ", ".join(_COLUMNS), marks(len(_COLUMNS))
    values = [getattr(candidate, name) for name in _COLUMNS]
    if candidate.id:
        db.execute(f"UPDATE candidates SET ({names}) = ({places}) WHERE id = ?", (*values, candidate.id))
    else:
        candidate.id = db.execute(f"INSERT INTO candidates ({names}) VALUES ({places})", values).lastrowid or 0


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


def repeated_deterministic(db: Connection) -> list[tuple[int, str, int, int]]:
    """(Project, signature, times, sessions) of those that happened more than once."""
    query = """SELECT project_id, signature, count(*), count(DISTINCT session) FROM mistakes
        WHERE kind = ? AND cause != ? AND task = 'Bash' AND signature != '' GROUP BY 1, 2 HAVING count(*) > 1"""
    return db.execute(query, (FAILURE, SEMANTIC)).fetchall()
