"""Projects, the paths at which each was seen, their sessions, and moving or removing a project's records."""

from __future__ import annotations

from sqlite3 import Connection

UNKNOWN = -1  # the id of a project in which nothing is stored yet
NO_PROJECT = 0  # where a global lesson was learned, once that project has been purged
UNSEEN = "unseen"
_UNSEEN = "FROM projects WHERE id NOT IN (SELECT project_id FROM checkouts)"
_TOTALS = (
    ("call_totals", "week, model, task", ""),
    ("mistake_totals", "kind, cause, model, task", ""),
    ("delivery_totals", "lesson_id, value", ", last_at"),
)
_OF_A_PROJECT = (
    "checkouts",
    "pruned_failures",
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


class Checkout:
    """A path at which a project was seen. `stamp` and `marks` say what lay there, and only a repository has marks."""

    __slots__ = ("marks", "path", "project_id", "seen_at", "stamp")

    def __init__(self, path: str, stamp: str, project_id: int, marks: str, seen_at: float) -> None:
        self.path, self.stamp, self.project_id, self.marks, self.seen_at = path, stamp, project_id, marks, seen_at


def with_checkout(db: Connection, path: str, stamp: str) -> int:
    row = db.execute("SELECT project_id FROM checkouts WHERE path = ? AND stamp = ?", (path, stamp)).fetchone()
    return int(row[0]) if row else UNKNOWN


def checkouts(db: Connection) -> list[Checkout]:
    """Returns all of them, the latest first. A project that has none gets one at its path, with the stamp UNSEEN."""
    query = f"""SELECT * FROM checkouts WHERE project_id IN (SELECT id FROM projects)
        UNION ALL SELECT path, ?, id, '', 0 {_UNSEEN} ORDER BY 5 DESC"""
    return [Checkout(*row) for row in db.execute(query, (UNSEEN,))]


def unseen(db: Connection) -> tuple[int, str] | None:
    """Returns the id and path of one project that is known only by its path."""
    row: tuple[int, str] | None = db.execute(f"SELECT id, path {_UNSEEN} LIMIT 1").fetchone()
    return row


def put_checkout(db: Connection, checkout: Checkout) -> None:
    row = (checkout.path, checkout.stamp, checkout.project_id, checkout.marks, checkout.seen_at)
    db.execute("INSERT OR REPLACE INTO checkouts VALUES (?, ?, ?, ?, ?)", row)


def remove_checkout(db: Connection, checkout: Checkout) -> None:
    db.execute("DELETE FROM checkouts WHERE path = ? AND stamp = ?", (checkout.path, checkout.stamp))


def named(db: Connection, path: str) -> int:
    """Returns the project that is listed under a path. `app/identity.py` says which one lies there."""
    row = db.execute("SELECT id FROM projects WHERE path = ?", (path,)).fetchone()
    return int(row[0]) if row else UNKNOWN


def ensure_named(db: Connection, path: str) -> int:
    found = named(db, path)
    return found if found != UNKNOWN else add(db, path)


def add(db: Connection, path: str) -> int:
    _free_name(db, path)
    return db.execute("INSERT INTO projects (path) VALUES (?)", (path,)).lastrowid or 0


def rename(db: Connection, project_id: int, path: str) -> None:
    _free_name(db, path)
    db.execute("UPDATE projects SET path = ? WHERE id = ?", (path, project_id))


def _free_name(db: Connection, path: str) -> None:
    """A project whose path another has taken is listed as PATH#ID."""
    db.execute("UPDATE projects SET path = path || '#' || id WHERE path = ?", (path,))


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


def of_session(db: Connection, session: str) -> int:
    row = db.execute("SELECT project_id FROM sessions WHERE id = ?", (session,)).fetchone()
    return int(row[0]) if row else UNKNOWN


def session_counts(db: Connection) -> dict[int, int]:
    return dict(db.execute("SELECT project_id, count(*) FROM sessions GROUP BY project_id"))


def move_records(db: Connection, old_ids: list[int], new_id: int) -> None:
    """Gives some projects' records to another, except their lessons, which go through the ledger."""
    old = ",".join(f"{each:d}" for each in old_ids)
    for table in _OF_A_PROJECT:
        db.execute(f"UPDATE OR REPLACE {table} SET project_id = ? WHERE project_id IN ({old})", (new_id,))
    for old_id in old_ids:
        _move_totals(db, old_id, new_id)
    db.execute(f"DELETE FROM projects WHERE id IN ({old})")


def remove(db: Connection, project_id: int) -> set[str]:
    """Removes a project and its records, except its lessons, and returns its sessions."""
    sessions = {session for (session,) in db.execute("SELECT id FROM sessions WHERE project_id = ?", (project_id,))}
    db.execute("DELETE FROM in_context WHERE session IN (SELECT id FROM sessions WHERE project_id = ?)", (project_id,))
    for table in (*_OF_A_PROJECT, *(table for table, _, _ in _TOTALS)):
        db.execute(f"DELETE FROM {table} WHERE project_id = ?", (project_id,))
    db.execute("DELETE FROM projects WHERE id = ?", (project_id,))
    return sessions


def _move_totals(db: Connection, old_id: int, new_id: int) -> None:
    """Adds one project's totals to another's."""
    for table, keys, more in _TOTALS:
        latest = ", last_at = max(last_at, excluded.last_at)" if more else ""
        db.execute(
            f"""INSERT INTO {table} (project_id, {keys}, count{more})
            SELECT ?, {keys}, count{more} FROM {table} WHERE project_id = ?
            ON CONFLICT (project_id, {keys}) DO UPDATE SET count = count + excluded.count{latest}""",
            (new_id, old_id),
        )
        db.execute(f"DELETE FROM {table} WHERE project_id = ?", (old_id,))
