"""What has happened to each lesson: its evidence, its deliveries, its guard's firings, and how it was shared."""

from __future__ import annotations

from sqlite3 import Connection

from myerror.core.event import DENIED, NATURAL, SHADOWED, Event
from myerror.core.model import FACT, Lesson
from myerror.store.db import placeholders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.event import Ruled

CORRECTED = "corrected"  # a failure and its fix were seen; value: the candidate
DELIVERED = "delivered"  # value: 1 outside the project that learned it; note: the occasion
REPEAT = "repeat"  # the mistake came back; value: 1 if the lesson had been delivered
SHOWN = "shown"  # A fact's mistake was made; ref: the session.
REFUTED = "refuted"  # A lesson's mistake succeeded.
HELPED = "helped"
HARMED = "harmed"
WRONG = "wrong"  # a person said so
TRIAL_BROKE = "trial_broke"  # one row for each pair of a trial; ref: the case
TRIAL_KEPT = "trial_kept"
TRIAL_FIXED = "trial_fixed"
TRIAL_STILL_FAILING = "trial_still_failing"
RESTORED = "restored"  # the lesson is judged only by the evidence after this row
INHERITED = "inherited"  # ref: a field that a revision copied from its predecessor

_TRIAL_PREFIX = "trial_"
_RECALLED = "(recalled)"  # It stands in the place of an agent whose context is never compacted.

BY_A_RULE = "rule"  # This is the source of a firing that is no prediction.
PENDING = "pending"  # the outcome of a firing whose call has not finished

# How a lesson came in or went out; value: its key, as a number, which a purge leaves alone.
EXPORTED = "exported"
FROM_A_FILE = "imported"
FROM_THE_TEAM = "imported_from_team"
FOUND_HARMFUL = "imported_though_harmful"
ORIGIN = "imported_from_path"  # value: the key of the path of the capsule that it came from
IN_RULES = "exported_to_rules"  # value: the key of its line in a rules file

# Kinds of evidence; value: an edition. Only editions after the first are recorded as shared.
SHARED_EDITION = "shared_edition"
WITHDRAWN_EDITION = "withdrawn_edition"

_SHARING_KINDS = (EXPORTED, FROM_A_FILE, FROM_THE_TEAM, FOUND_HARMFUL)
_KEY = "printf('%016x', value)"
_TIES = f"FROM evidence WHERE kind IN ({placeholders(len(_SHARING_KINDS))})"


def add(
    db: Connection,
    lesson_id: int,
    kind: str,
    at: float,
    *,
    ref: str | None = None,
    project_id: int | None = None,
    session: str = "",
    value: int = 0,
    note: str = "",
) -> bool:
    """Adds evidence, and returns whether it is new. A lesson's evidence of one kind counts once for each `ref`."""
    query = """INSERT OR IGNORE INTO evidence (lesson_id, kind, ref, at, project_id, session, value, note)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
    return db.execute(query, (lesson_id, kind, ref, at, project_id, session, value, note)).rowcount == 1


def remove(db: Connection, lesson_id: int, kind: str, ref: str) -> None:
    db.execute("DELETE FROM evidence WHERE lesson_id = ? AND kind = ? AND ref = ?", (lesson_id, kind, ref))


def counts(db: Connection, lesson_id: int) -> dict[str, int]:
    query = """SELECT kind, sum(times) FROM (
        SELECT kind, count(*) AS times FROM evidence WHERE lesson_id = :lesson GROUP BY kind
        UNION ALL SELECT :delivered, count FROM delivery_totals WHERE lesson_id = :lesson) GROUP BY kind"""
    return dict(db.execute(query, {"lesson": lesson_id, "delivered": DELIVERED}))


def since_restored(db: Connection, lesson_id: int) -> list[tuple[str, str]]:
    """Returns (kind, session), oldest first, from the latest RESTORED row on.

    Deliveries, which are many, are left out.
    """
    query = """SELECT kind, session FROM evidence WHERE lesson_id = :lesson AND kind != :delivered
        AND id >= (SELECT coalesce(max(id), 0) FROM evidence WHERE lesson_id = :lesson AND kind = :restored)
        ORDER BY id"""
    return db.execute(query, {"lesson": lesson_id, "delivered": DELIVERED, "restored": RESTORED}).fetchall()


def was_corrected_in_another_session(db: Connection, lesson_id: int, session: str) -> bool:
    query = "SELECT 1 FROM evidence WHERE lesson_id = ? AND kind = ? AND session != ? LIMIT 1"
    return db.execute(query, (lesson_id, CORRECTED, session)).fetchone() is not None


def in_context(db: Connection, session: str, agent: str) -> set[int]:
    rows = db.execute("SELECT lesson_id FROM in_context WHERE session = ? AND agent = ?", (session, agent))
    return {lesson_id for (lesson_id,) in rows}


def put_in_context(db: Connection, session: str, agent: str, lesson_id: int, at: float) -> None:
    db.execute("INSERT OR IGNORE INTO in_context VALUES (?, ?, ?, ?)", (session, agent, lesson_id, at))


def note_recalled(db: Connection, session: str, lesson_id: int, at: float) -> None:
    db.execute("INSERT OR REPLACE INTO in_context VALUES (?, ?, ?, ?)", (session, _RECALLED, lesson_id, at))


def recalled_in(db: Connection, session: str, limit: int) -> list[int]:
    """Returns the lessons that the session's prompts brought up, the latest first."""
    query = "SELECT lesson_id FROM in_context WHERE session = ? AND agent = ? ORDER BY at DESC LIMIT ?"
    return [lesson_id for (lesson_id,) in db.execute(query, (session, _RECALLED, limit))]


def clear_context(db: Connection, session: str, agent: str) -> None:
    db.execute("DELETE FROM in_context WHERE session = ? AND agent = ?", (session, agent))


def take_out_of_contexts(db: Connection, lesson_id: int) -> None:
    db.execute("DELETE FROM in_context WHERE lesson_id = ?", (lesson_id,))


def counted_cases(db: Connection, lesson_id: int) -> set[str]:
    query = "SELECT ref FROM evidence WHERE lesson_id = ? AND kind GLOB ?"
    return {case for (case,) in db.execute(query, (lesson_id, f"{_TRIAL_PREFIX}*"))}


def trial_outcomes(db: Connection, lesson_id: int) -> list[str]:
    """Returns the outcomes of the trials by which the lesson is judged."""
    kinds = (kind for kind, _ in since_restored(db, lesson_id))
    return [kind.removeprefix(_TRIAL_PREFIX) for kind in kinds if kind.startswith(_TRIAL_PREFIX)]


def add_trial(db: Connection, lesson_id: int, case: str, outcome: str, at: float, runner: str) -> None:
    add(db, lesson_id, _TRIAL_PREFIX + outcome, at, ref=case, note=runner)


def add_firing(
    db: Connection, event: Event, project_id: int, lesson: Lesson, action: str, outcome: str, *, after_delivery: bool
) -> bool:
    """Records a guard's match, and returns whether it is new. A firing holds no text, so it outlives a purge."""
    query = """INSERT OR IGNORE INTO firings (call_id, lesson_id, source, project_id, session, origin, action, at,
        after_delivery, missed_recall, outcome) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    where = (event.call.id, lesson.id, lesson.source, project_id, event.session, event.origin)
    missed_recall = lesson.deliverable and not after_delivery
    return db.execute(query, (*where, action, event.at, after_delivery, missed_recall, outcome)).rowcount == 1


def add_rule_firing(db: Connection, event: Event, project_id: int, ruled: Ruled) -> None:
    """Records what a rule did, or that an earlier pause was overridden. No verdict counts these rows."""
    query = """INSERT INTO firings (lesson_id, call_id, action, outcome, source, project_id, session, origin, at,
        after_delivery, missed_recall) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0)
        ON CONFLICT (call_id, lesson_id) DO UPDATE SET outcome = excluded.outcome"""
    db.execute(query, (*ruled, BY_A_RULE, project_id, event.session, event.origin, event.at))


def outcomes_of_call(db: Connection, call_id: str) -> dict[int, str]:
    return dict(db.execute("SELECT lesson_id, outcome FROM firings WHERE call_id = ?", (call_id,)))


def calls_with_pending_firings(db: Connection) -> set[str]:
    return {call_id for (call_id,) in db.execute("SELECT call_id FROM firings WHERE outcome = ?", (PENDING,))}


def facts_fired_on(db: Connection, call_id: str) -> list[int]:
    query = "SELECT lesson_id FROM firings WHERE call_id = ? AND source = ? AND outcome = ?"
    return [lesson_id for (lesson_id,) in db.execute(query, (call_id, FACT, PENDING))]


def has_denied_in(db: Connection, lesson_id: int, session: str) -> bool:
    query = "SELECT 1 FROM firings WHERE lesson_id = ? AND session = ? AND action = ? LIMIT 1"
    return db.execute(query, (lesson_id, session, DENIED)).fetchone() is not None


def settle_firing(db: Connection, call_id: str, lesson_id: int, outcome: str, at: float) -> None:
    query = "UPDATE firings SET outcome = ?, settled_at = ? WHERE call_id = ? AND lesson_id = ?"
    db.execute(query, (outcome, at, call_id, lesson_id))


def firing_counts(db: Connection) -> dict[tuple[int, int, str], int]:
    """Counts firings by project, lesson and outcome."""
    rows = db.execute("SELECT project_id, lesson_id, outcome, count(*) FROM firings GROUP BY 1, 2, 3")
    return {(project_id, lesson_id, outcome): count for project_id, lesson_id, outcome, count in rows}


def settled_in_shadow(db: Connection, gate: str, since: float, until: float) -> list[tuple[float, str, bool]]:
    """Returns (when it settled, outcome, whether its lesson had been delivered), from natural use in all projects."""
    query = """SELECT settled_at, outcome, after_delivery FROM firings
        WHERE source = ? AND origin = ? AND action = ? AND at >= ? AND settled_at <= ?"""
    return db.execute(query, (gate, NATURAL, SHADOWED, since, until)).fetchall()


def any_natural_firing(db: Connection, since: float, until: float) -> bool:
    query = "SELECT 1 FROM firings WHERE origin = ? AND source NOT IN (?, ?) AND at BETWEEN ? AND ? LIMIT 1"
    return db.execute(query, (NATURAL, BY_A_RULE, FACT, since, until)).fetchone() is not None


def experiment_starts(db: Connection) -> list[float]:
    return [started_at for (started_at,) in db.execute("SELECT started_at FROM experiments ORDER BY id")]


def start_first_experiment(db: Connection, at: float) -> None:
    db.execute("INSERT OR IGNORE INTO experiments VALUES (1, ?)", (at,))


def start_experiment(db: Connection, at: float) -> None:
    db.execute("INSERT INTO experiments (started_at) VALUES (?)", (at,))


def tie(db: Connection, lesson_id: int, kind: str, key: str, project_id: int, at: float) -> None:
    add(db, lesson_id, kind, at, ref=f"{project_id} {key}", project_id=project_id, value=int(key, 16))


def shared_by_key(db: Connection, project_id: int) -> dict[str, int]:
    """Returns lessons that this project imported or exported, whatever has become of them."""
    return dict(
        db.execute(f"SELECT {_KEY}, lesson_id {_TIES} AND project_id = ? ORDER BY id", (*_SHARING_KINDS, project_id))
    )


def tied_by_key(db: Connection, kind: str, project_id: int | None = None) -> dict[str, int]:
    """Returns lessons by key, for one kind of tie, in one project or in all."""
    query = (
        f"SELECT {_KEY}, lesson_id FROM evidence WHERE kind = ? AND coalesce(?, project_id) = project_id ORDER BY id"
    )
    return dict(db.execute(query, (kind, project_id)))


def shared_keys_of(db: Connection, lesson_id: int) -> list[str]:
    """Returns the keys under which a lesson was imported or exported, oldest first."""
    rows = db.execute(f"SELECT {_KEY} {_TIES} AND lesson_id = ? ORDER BY id", (*_SHARING_KINDS, lesson_id))
    return list(dict.fromkeys(key for (key,) in rows))


def note_edition(db: Connection, lesson_id: int, kind: str, edition: int, project_id: int, at: float) -> None:
    add(db, lesson_id, kind, at, ref=f"{project_id} {edition}", project_id=project_id, value=edition)


def editions(db: Connection, kind: str, project_id: int) -> dict[int, int]:
    """Returns the latest edition that was shared or withdrawn in this project, by lesson."""
    query = "SELECT lesson_id, max(value) FROM evidence WHERE kind = ? AND project_id = ? GROUP BY lesson_id"
    return dict(db.execute(query, (kind, project_id)))


def latest_from_a_team(db: Connection) -> int:
    """Returns a number that changes whenever a team's lesson is imported."""
    return int(db.execute("SELECT coalesce(max(id), 0) FROM evidence WHERE kind = ?", (FROM_THE_TEAM,)).fetchone()[0])


def that_came(db: Connection, kind: str, key: str | None = None) -> set[int]:
    query = f"SELECT lesson_id FROM evidence WHERE kind = :kind AND (:key IS NULL OR {_KEY} = :key)"
    return {lesson_id for (lesson_id,) in db.execute(query, {"kind": kind, "key": key})}


def projects_with(db: Connection, lesson_id: int, kind: str) -> set[int]:
    query = "SELECT DISTINCT project_id FROM evidence WHERE lesson_id = ? AND kind = ?"
    return {project_id for (project_id,) in db.execute(query, (lesson_id, kind))}


def hand_over(db: Connection, lesson_id: int, heir_id: int) -> None:
    """Gives one lesson's record to another that says the same."""
    for table in ("evidence", "firings", "candidates", "in_context"):
        db.execute(f"UPDATE OR IGNORE {table} SET lesson_id = ? WHERE lesson_id = ?", (heir_id, lesson_id))


def note_refusal(db: Connection, candidate_id: int, reason: str) -> None:
    db.execute("UPDATE candidates SET refusal = ? WHERE id = ?", (reason, candidate_id))


def refusal_of(db: Connection, candidate_id: int) -> str:
    """Returns why the latest success that answered a failure made no lesson."""
    row = db.execute("SELECT * FROM candidates WHERE id = ?", (candidate_id,))  # An older schema lacks the column.
    return str(dict(zip((column[0] for column in row.description), row.fetchone() or ())).get("refusal") or "")


def refuted_at(db: Connection, lesson_id: int) -> list[float]:
    query = "SELECT at FROM evidence WHERE lesson_id = ? AND kind = ?"
    return [at for (at,) in db.execute(query, (lesson_id, REFUTED))]


def confirmations(db: Connection, lesson_id: int) -> int:
    query = "SELECT count(*) FROM firings WHERE lesson_id = ? AND outcome = 'confirmed'"
    return int(db.execute(query, (lesson_id,)).fetchone()[0])
