"""Projects, the sessions in them, and moving one project's records to another."""

from __future__ import annotations

from sqlite3 import Connection

UNKNOWN = -1  # the id of a project in which nothing is stored yet
_OF_A_PROJECT = (
    "sessions",
    "calls",
    "candidates",
    "mistakes",
    "open_failures",
    "evidence",
    "firings",
    "worked",
    "clues",
)


def find(db: Connection, path: str) -> int:
    row = db.execute("SELECT id FROM projects WHERE path = ?", (path,)).fetchone()
    return int(row[0]) if row else UNKNOWN


def ensure(db: Connection, path: str) -> int:
    found = find(db, path)
    return found if found != UNKNOWN else db.execute("INSERT INTO projects (path) VALUES (?)", (path,)).lastrowid or 0


def paths(db: Connection) -> dict[int, str]:
    return dict(db.execute("SELECT id, path FROM projects ORDER BY path"))


def note_session(db: Connection, session: str, project_id: int, at: float, *, had_turn: bool) -> None:
    db.execute(
        """INSERT INTO sessions (id, project_id, started_at, had_turn) VALUES (?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET had_turn = 1 WHERE excluded.had_turn AND NOT had_turn""",
        (session, project_id, at, had_turn),
    )


def had_turn(db: Connection, session: str) -> bool:
    return db.execute("SELECT 1 FROM sessions WHERE id = ? AND had_turn", (session,)).fetchone() is not None


def review_was_asked(db: Connection, session: str) -> bool:
    return db.execute("SELECT 1 FROM sessions WHERE id = ? AND review_asked", (session,)).fetchone() is not None


def note_review_asked(db: Connection, session: str) -> None:
    db.execute("UPDATE sessions SET review_asked = 1 WHERE id = ?", (session,))


def path_of_session(db: Connection, session: str) -> str | None:
    row = db.execute(
        "SELECT path FROM sessions JOIN projects ON projects.id = project_id WHERE sessions.id = ?", (session,)
    ).fetchone()
    return str(row[0]) if row else None


def move_records(db: Connection, old_id: int, new_id: int) -> None:
    """Gives one project's records to another, except its lessons, which go through the ledger."""
    for table in _OF_A_PROJECT:
        db.execute(f"UPDATE OR REPLACE {table} SET project_id = ? WHERE project_id = ?", (new_id, old_id))
    _move_totals(db, old_id, new_id)
    db.execute("DELETE FROM projects WHERE id = ?", (old_id,))


def _move_totals(db: Connection, old_id: int, new_id: int) -> None:
    """Adds one project's totals to another's."""
    for table, keys, more in (
        ("call_totals", "week, model, task", ""),
        ("mistake_totals", "kind, cause, model, task", ""),
        ("delivery_totals", "lesson_id, value", ", last_at"),
    ):
        latest = ", last_at = max(last_at, excluded.last_at)" if more else ""
        db.execute(
            f"""INSERT INTO {table} (project_id, {keys}, count{more})
            SELECT ?, {keys}, count{more} FROM {table} WHERE project_id = ?
            ON CONFLICT (project_id, {keys}) DO UPDATE SET count = count + excluded.count{latest}""",
            (new_id, old_id),
        )
        db.execute(f"DELETE FROM {table} WHERE project_id = ?", (old_id,))
    db.execute("UPDATE pruned_failures SET project_id = ? WHERE project_id = ?", (new_id, old_id))
