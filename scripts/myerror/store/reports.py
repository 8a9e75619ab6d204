"""The queries behind the counters and reports that people read. No hook runs them."""

from __future__ import annotations

from sqlite3 import Connection
from typing import NamedTuple

from myerror.core.event import DENIED, HEEDED, OVERRIDDEN, SCAN, SHADOWED
from myerror.core.model import ASK, DENY, FACT, FAILURE, PAUSE, REMIND, Candidate
from myerror.store import candidates, evidence
from myerror.store.db import placeholders
from myerror.store.pruning import MONDAY

_HERE = "(:project IS NULL OR project_id = :project)"
_LIVE_FIRINGS = f"FROM firings WHERE origin != '{SCAN}' AND {_HERE}"
_COUNTERS = {
    "failures_captured": f"""count(*) FROM (SELECT candidate_id FROM pruned_failures WHERE {_HERE}
        UNION SELECT candidate_id FROM mistakes WHERE kind = '{FAILURE}' AND {_HERE})""",
    "verified_corrections": f"count(DISTINCT value) FROM evidence WHERE kind = '{evidence.CORRECTED}' AND {_HERE}",
    "lessons_active": "count(*) FROM lessons WHERE served = 1 AND (:project IS NULL OR audience IN (0, :project))",
    "would_block_shadow": f"count(DISTINCT call_id) {_LIVE_FIRINGS} AND action = '{SHADOWED}' AND source != '{FACT}'",
    "blocked_enforce": f"count(DISTINCT call_id) {_LIVE_FIRINGS} AND action = '{DENIED}'",
    **{
        f"predictions_{outcome}": f"count(*) {_LIVE_FIRINGS} AND outcome = '{outcome}' AND source != '{FACT}'"
        for outcome in ("confirmed", "refuted", "unverified", "pending")
    },
    "fact_hits": f"count(*) {_LIVE_FIRINGS} AND outcome = 'confirmed' AND source = '{FACT}'",
    "fact_false_alarms": f"count(*) {_LIVE_FIRINGS} AND outcome = 'refuted' AND source = '{FACT}'",
    "rules_fired": f"count(*) {_LIVE_FIRINGS} AND source = '{evidence.BY_A_RULE}'",
    "rules_heeded": f"count(*) {_LIVE_FIRINGS} AND outcome = '{HEEDED}'",
    "rules_overridden": f"count(*) {_LIVE_FIRINGS} AND outcome = '{OVERRIDDEN}'",
    "missed_relevant_recall": f"count(*) {_LIVE_FIRINGS} AND missed_recall",
    "cross_project_recalls": f"""count(*)
        + (SELECT coalesce(sum(count), 0) FROM delivery_totals WHERE value = 1 AND {_HERE})
        FROM evidence WHERE kind = '{evidence.DELIVERED}' AND value = 1 AND {_HERE}""",
}
COUNTER_NAMES = tuple(_COUNTERS)

_CHOSEN = "task = coalesce(?, task) AND project_id = coalesce(?, project_id)"


def counters(db: Connection, project_id: int | None = None) -> dict[str, int]:
    """Returns the counters of one project, or of all."""
    return {name: db.execute(f"SELECT {sql}", {"project": project_id}).fetchone()[0] for name, sql in _COUNTERS.items()}


class Occurrence(NamedTuple):
    at: float
    session: str
    kind: str
    cause: str
    candidate_id: int


def mistakes_by_pattern(db: Connection, project_id: int | None) -> dict[tuple[int, str], list[Occurrence]]:
    """Returns mistakes by (project, signature), oldest first. None stands for every project."""
    query = f"""SELECT project_id, signature, {", ".join(Occurrence._fields)} FROM mistakes
        WHERE project_id = coalesce(?, project_id) AND signature != '' ORDER BY at, id"""
    found: dict[tuple[int, str], list[Occurrence]] = {}
    for project, signature, *mistake in db.execute(query, (project_id,)):
        found.setdefault((project, signature), []).append(Occurrence(*mistake))
    return found


def pattern_spelt_like(db: Connection, project_id: int, name: str) -> str | None:
    """Returns the name of a pattern or a lesson's pattern that differs at most in case. An exact match comes first."""
    query = """SELECT signature FROM (
            SELECT signature FROM mistakes WHERE project_id = :project
            UNION SELECT signature FROM lessons WHERE audience IN (0, :project) AND source != 'fact'
        ) WHERE signature = :name COLLATE NOCASE ORDER BY signature != :name"""
    row = db.execute(query, {"project": project_id, "name": name}).fetchone()
    return str(row[0]) if row else None


def mistakes_per_week(db: Connection, until: float) -> list[tuple[str, str, int]]:
    """Returns (the week's Monday, cause, times). A record without a time belongs to no week."""
    query = f"SELECT {MONDAY}, cause, count(*) FROM mistakes WHERE at > 0 AND at <= ? GROUP BY 1, 2"
    return db.execute(query, (until,)).fetchall()


def calls_per_week(db: Connection, task: str, until: float) -> dict[str, int]:
    query = f"""SELECT week, sum(times) FROM (
        SELECT {MONDAY} AS week, count(*) AS times FROM calls WHERE task = :task AND at > 0 AND at <= :until GROUP BY 1
        UNION ALL SELECT week, count FROM call_totals
        WHERE task = :task AND week != '' AND week <= date(:until, 'unixepoch', 'localtime')) GROUP BY 1"""
    return dict(db.execute(query, {"task": task, "until": until}))


def mistakes_in_all(db: Connection) -> int:
    return int(db.execute("SELECT count(*) + (SELECT total(count) FROM mistake_totals) FROM mistakes").fetchone()[0])


def calls_by_model(db: Connection, task: str | None, project_id: int | None) -> dict[str, int]:
    query = f"""SELECT model, sum(times) FROM (SELECT model, count(*) AS times FROM calls WHERE {_CHOSEN} GROUP BY 1
        UNION ALL SELECT model, count FROM call_totals WHERE {_CHOSEN}) GROUP BY 1"""
    return dict(db.execute(query, (task, project_id) * 2))


def failures_by_model(db: Connection, task: str | None, project_id: int | None) -> list[tuple[str, str, str, int]]:
    """Returns (model, cause, signature, times), the most frequent first.

    Pruned failures come last, with no signature.
    """
    kept = f"""SELECT model, cause, signature, count(*) FROM mistakes WHERE kind = ? AND {_CHOSEN}
        GROUP BY 1, 2, 3 ORDER BY 4 DESC, 3"""
    pruned = f"SELECT model, cause, '', count FROM mistake_totals WHERE kind = ? AND {_CHOSEN}"
    return [row for query in (kept, pruned) for row in db.execute(query, (FAILURE, task, project_id))]


def flagged(db: Connection, lesson_id: int, kind: str) -> int:
    """Returns how much of its evidence of one kind has the value 1."""
    query = "SELECT count(*) FROM evidence INDEXED BY evidence_once WHERE lesson_id = ? AND kind = ? AND value = 1"
    return int(db.execute(query, (lesson_id, kind)).fetchone()[0])


def last_delivered_at(db: Connection, lesson_id: int) -> float | None:
    query = """SELECT max(at) FROM (SELECT at FROM evidence WHERE lesson_id = ? AND kind = ?
        UNION ALL SELECT last_at FROM delivery_totals WHERE lesson_id = ?)"""
    moment: float | None = db.execute(query, (lesson_id, evidence.DELIVERED, lesson_id)).fetchone()[0]
    return moment


def evidence_notes(db: Connection, lesson_id: int, kinds: tuple[str, ...]) -> list[tuple[float, str, str]]:
    """Returns (when, kind, note), oldest first."""
    query = (
        f"SELECT at, kind, note FROM evidence WHERE lesson_id = ? AND kind IN ({placeholders(len(kinds))}) ORDER BY id"
    )
    return db.execute(query, (lesson_id, *kinds)).fetchall()


def firing_outcomes(db: Connection, lesson_id: int) -> dict[str, int]:
    return dict(db.execute("SELECT outcome, count(*) FROM firings WHERE lesson_id = ? GROUP BY 1", (lesson_id,)))


class Catches(NamedTuple):
    """What a rule has done."""

    paused: int
    denied: int
    asked: int
    reminded: int
    heeded: int
    overridden: int
    sessions: int
    last_at: float

    @property
    def fired(self) -> int:
        return self.paused + self.denied + self.asked + self.reminded


def catches_of(db: Connection, lesson_id: int) -> Catches:
    counted = [
        *(f"action = '{each}'" for each in (PAUSE, DENY, ASK, REMIND)),
        f"outcome = '{HEEDED}'",
        f"outcome = '{OVERRIDDEN}'",
    ]
    query = f"""SELECT {", ".join(f"coalesce(sum({each}), 0)" for each in counted)}, count(DISTINCT session),
        coalesce(max(at), 0) FROM firings WHERE lesson_id = ? AND source = ?"""
    return Catches(*db.execute(query, (lesson_id, evidence.BY_A_RULE)).fetchone())


def overridden_sessions_running(db: Connection, lesson_id: int, most: int) -> int:
    """Returns in how many of the latest sessions in which a rule paused, without a break, it was overridden."""
    query = """SELECT max(outcome = ?) FROM firings WHERE lesson_id = ? AND action = ?
        GROUP BY session ORDER BY max(at) DESC LIMIT ?"""
    return [*(each for (each,) in db.execute(query, (OVERRIDDEN, lesson_id, PAUSE, most))), 0].index(0)


def first_excerpt(db: Connection, lesson_id: int) -> str:
    """Returns the error line or the correction that it was learned from, for as long as the candidate is kept."""
    found = candidates.select(db, "WHERE lesson_id = ? ORDER BY id LIMIT 1", lesson_id)
    return found[0].excerpt if found else ""


def add_scratch_indexes(db: Connection) -> None:
    for table in ("firings", "candidates"):
        db.execute(f"CREATE INDEX scratch_{table} ON {table} (lesson_id)")
    db.execute("CREATE INDEX scratch_revisions ON lessons (predecessor_id)")


def latest_failure(db: Connection, project_id: int, command: str | None = None) -> Candidate | None:
    clause = "WHERE project_id = ? AND kind = ? AND command = coalesce(?, command) ORDER BY last_at DESC LIMIT 1"
    return next(iter(candidates.select(db, clause, project_id, FAILURE, command)), None)
