"""Calls and failures, counted for each model. A `task` or `project_id` of None means all."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.core.candidate import FAILURE

_CHOSEN = "task = coalesce(?, task) AND project_id = coalesce(?, project_id)"


def calls(db: Connection, task: str | None, project_id: int | None) -> dict[str, int]:
    return dict(db.execute(f"SELECT model, count(*) FROM calls WHERE {_CHOSEN} GROUP BY 1", (task, project_id)))


def failures(db: Connection, task: str | None, project_id: int | None) -> list[tuple[str, str, str, int]]:
    """(Model, cause, signature, times), the most frequent first."""
    query = f"""SELECT model, cause, signature, count(*) FROM mistakes WHERE kind = ? AND {_CHOSEN}
        GROUP BY 1, 2, 3 ORDER BY 4 DESC, 3"""
    return db.execute(query, (FAILURE, task, project_id)).fetchall()
