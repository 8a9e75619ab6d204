"""Which candidates are due for a review at the end of a turn, and in which sessions each was seen."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.core.model import CORRECTION, EDITING_TOOLS, FAILURE, OPEN, REVIEWED, SEMANTIC, Candidate
from myerror.store import candidates

# A session's `review_asked` has a bit for each kind of candidate, so that one review does not use up the other.
_BIT_OF_KIND = f"(CASE kind WHEN '{FAILURE}' THEN 1 ELSE 2 END)"


def awaiting(db: Connection, session: str) -> list[Candidate]:
    """Returns the session's corrections, and then its commands that failed for no known cause and recovered."""
    clause = f"""WHERE session = ?1 AND state = ?2 AND NOT review_asked
        AND (kind = ?3 OR cause = ?4 AND fix IS NOT NULL AND tool NOT IN {EDITING_TOOLS})
        AND NOT {_BIT_OF_KIND} & coalesce((SELECT review_asked FROM sessions WHERE id = ?1), 0)
        ORDER BY kind != ?3, count DESC, id"""
    return candidates.select(db, clause, session, OPEN, CORRECTION, SEMANTIC)


def note_asked(db: Connection, candidate_id: int) -> None:
    db.execute("UPDATE candidates SET review_asked = 1 WHERE id = ?", (candidate_id,))


def use_up(db: Connection, session: str, candidate_id: int) -> None:
    """The session has had its review of this kind of candidate."""
    bit = f"coalesce((SELECT {_BIT_OF_KIND} FROM candidates WHERE id = ?), 0)"
    db.execute(f"UPDATE sessions SET review_asked = review_asked | {bit} WHERE id = ?", (candidate_id, session))


def fruitless(db: Connection, project_id: int) -> int:
    """Returns how many sessions have had a review of failures since a lesson was last recorded. Rules do not count."""
    query = """SELECT count(*) FROM sessions WHERE project_id = ?1 AND review_asked & 1 AND started_at > (
        SELECT coalesce(max(created_at), 0) FROM lessons WHERE project_id = ?1 AND source = ?2
        AND (wrong IS NOT NULL OR quote = '' AND written_in = ''))"""
    return int(db.execute(query, (project_id, REVIEWED)).fetchone()[0])


def seen_elsewhere(db: Connection, candidate: Candidate, session: str) -> bool:
    query = "SELECT 1 FROM mistakes WHERE project_id = ? AND signature = ? AND candidate_id = ? AND session != ?"
    return db.execute(query, (candidate.project_id, candidate.signature, candidate.id, session)).fetchone() is not None


def sessions_of(db: Connection, candidate: Candidate) -> int:
    query = "SELECT count(DISTINCT session) FROM mistakes WHERE project_id = ? AND signature = ? AND candidate_id = ?"
    return int(db.execute(query, (candidate.project_id, candidate.signature, candidate.id)).fetchone()[0])
