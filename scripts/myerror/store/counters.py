"""The counters that `doctor` and `status` show. docs/METRICS.md defines them."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.core.candidate import FAILURE
from myerror.core.decision import DENIED, SHADOWED
from myerror.core.event import SCAN
from myerror.store import evidence

_HERE = "(:project IS NULL OR project_id = :project)"
_LIVE_FIRINGS = f"FROM firings WHERE origin != '{SCAN}' AND {_HERE}"
_QUERIES = {
    "failures_captured": f"""count(*) FROM (SELECT candidate_id FROM pruned_failures WHERE {_HERE}
        UNION SELECT candidate_id FROM mistakes WHERE kind = '{FAILURE}' AND {_HERE})""",
    "verified_corrections": f"count(DISTINCT value) FROM evidence WHERE kind = '{evidence.CORRECTED}' AND {_HERE}",
    "lessons_active": "count(*) FROM lessons WHERE served = 1 AND (:project IS NULL OR audience IN (0, :project))",
    "would_block_shadow": f"count(DISTINCT call_id) {_LIVE_FIRINGS} AND action = '{SHADOWED}'",
    "blocked_enforce": f"count(DISTINCT call_id) {_LIVE_FIRINGS} AND action = '{DENIED}'",
    **{
        f"predictions_{outcome}": f"count(*) {_LIVE_FIRINGS} AND outcome = '{outcome}'"
        for outcome in ("confirmed", "refuted", "unverified", "pending")
    },
    "missed_relevant_recall": f"count(*) {_LIVE_FIRINGS} AND missed_recall",
    "cross_project_recalls": f"""count(*)
        + (SELECT coalesce(sum(count), 0) FROM delivery_totals WHERE value = 1 AND {_HERE})
        FROM evidence WHERE kind = '{evidence.DELIVERED}' AND value = 1 AND {_HERE}""",
}
NAMES = tuple(_QUERIES)


def read(db: Connection, project_id: int | None = None) -> dict[str, int]:
    """For one project, or for all."""
    return {name: db.execute(f"SELECT {sql}", {"project": project_id}).fetchone()[0] for name, sql in _QUERIES.items()}
