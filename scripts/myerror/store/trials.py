"""The pairs recorded for a lesson: one row of evidence each, which names the case and holds none of its text."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.store import evidence

_PREFIX = "trial_"


def counted_cases(db: Connection, lesson_id: int) -> set[str]:
    query = "SELECT ref FROM evidence WHERE lesson_id = ? AND kind GLOB ?"
    return {case for (case,) in db.execute(query, (lesson_id, f"{_PREFIX}*"))}


def outcomes(db: Connection, lesson_id: int) -> list[str]:
    """Those by which the lesson is judged."""
    kinds = (kind for kind, _ in evidence.since_restored(db, lesson_id))
    return [kind.removeprefix(_PREFIX) for kind in kinds if kind.startswith(_PREFIX)]


def add(db: Connection, lesson_id: int, case: str, outcome: str, at: float, runner: str) -> None:
    evidence.add(db, lesson_id, _PREFIX + outcome, at, ref=case, note=runner)
