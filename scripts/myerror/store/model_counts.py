"""Calls and failures, counted for each model. A `task` or `project_id` of None means all."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.core.candidate import FAILURE

_CHOSEN = "task = coalesce(?, task) AND project_id = coalesce(?, project_id)"


def calls(db: Connection, task: str | None, project_id: int | None) -> dict[str, int]:
    query = f"""SELECT model, sum(times) FROM (SELECT model, count(*) AS times FROM calls WHERE {_CHOSEN} GROUP BY 1
        UNION ALL SELECT model, count FROM call_totals WHERE {_CHOSEN}) GROUP BY 1"""
    return dict(db.execute(query, (task, project_id) * 2))


def failures(db: Connection, task: str | None, project_id: int | None) -> list[tuple[str, str, str, int]]:
    """(Model, cause, signature, times), the most frequent first. Pruned failures come last, with no signature."""
    kept = f"""SELECT model, cause, signature, count(*) FROM mistakes WHERE kind = ? AND {_CHOSEN}
        GROUP BY 1, 2, 3 ORDER BY 4 DESC, 3"""
    pruned = f"SELECT model, cause, '', count FROM mistake_totals WHERE kind = ? AND {_CHOSEN}"
    return [row for query in (kept, pruned) for row in db.execute(query, (FAILURE, task, project_id))]
