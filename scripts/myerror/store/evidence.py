"""What has happened to each lesson, and which lessons Claude has in its context."""

from __future__ import annotations

from sqlite3 import Connection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

CORRECTED = "corrected"  # a failure and its fix were seen; value: the candidate
DELIVERED = "delivered"  # value: 1 outside the project that learned it; note: the occasion
REPEAT = "repeat"  # the mistake came back; value: 1 if the lesson had been delivered
HELPED = "helped"
HARMED = "harmed"
WRONG = "wrong"  # a person said so
TRIAL_BROKE = "trial_broke"  # one row for each pair of a trial; ref: the case
TRIAL_KEPT = "trial_kept"
TRIAL_FIXED = "trial_fixed"
TRIAL_STILL_FAILING = "trial_still_failing"
RESTORED = "restored"  # the lesson is judged only by the evidence after this row
INHERITED = "inherited"  # ref: a field that a revision copied from its predecessor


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
    """Whether it is new: a lesson's evidence of one kind counts once for each `ref`."""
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
    """(Kind, session), oldest first, from the latest RESTORED row on. Deliveries, which are many, are left out."""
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


def clear_context(db: Connection, session: str, agent: str) -> None:
    db.execute("DELETE FROM in_context WHERE session = ? AND agent = ?", (session, agent))


def take_out_of_contexts(db: Connection, lesson_id: int) -> None:
    db.execute("DELETE FROM in_context WHERE lesson_id = ?", (lesson_id,))


_TRIAL_PREFIX = "trial_"


def counted_cases(db: Connection, lesson_id: int) -> set[str]:
    query = "SELECT ref FROM evidence WHERE lesson_id = ? AND kind GLOB ?"
    return {case for (case,) in db.execute(query, (lesson_id, f"{_TRIAL_PREFIX}*"))}


def trial_outcomes(db: Connection, lesson_id: int) -> list[str]:
    """Those by which the lesson is judged."""
    kinds = (kind for kind, _ in since_restored(db, lesson_id))
    return [kind.removeprefix(_TRIAL_PREFIX) for kind in kinds if kind.startswith(_TRIAL_PREFIX)]


def add_trial(db: Connection, lesson_id: int, case: str, outcome: str, at: float, runner: str) -> None:
    add(db, lesson_id, _TRIAL_PREFIX + outcome, at, ref=case, note=runner)
