"""Removing old rows in short transactions. A row that is counted moves into a total in the same transaction."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from sqlite3 import Connection

from myerror.core.keys import fingerprint
from myerror.core.model import CANDIDATE_LIFETIME, CORRECTION, FAILURE
from myerror.core.times import DAY, MONTH
from myerror.store import db as database
from myerror.store import evidence, pairs

Removal = Callable[[Connection, str, dict[str, object]], object]

MONDAY = "date(at, 'unixepoch', 'localtime', 'weekday 0', '-6 days')"
NEWEST_MISTAKES_KEPT = 50_000  # however old they are
MOST_MARK_BYTES = 8_000_000  # two million calls

_ROWS_PER_STEP = 2000
_MARK_BYTES = 4
_BUCKETS_PER_MONTH = 256
_LOWEST_KEY = float("-inf")  # SQLite sorts it before every integer and every text.


def steps(db: Connection, now: float) -> Iterator[None]:
    """Prunes what is old at `now`. It yields between transactions, so that the caller can let other writers in."""
    old = "at < :moment"
    surplus = f"id <= (SELECT max(id) FROM mistakes) - {NEWEST_MISTAKES_KEPT}"
    plan: tuple[tuple[str, str, str, float, Removal | None], ...] = (
        # The table, its key, which rows go, at what age, and what is kept of them.
        ("open_failures", "id", old, DAY, None),
        ("candidates", "id", "last_at < :moment", CANDIDATE_LIFETIME, _drop_users_words),
        ("in_context", "session", old, MONTH, None),
        ("sessions", "id", "started_at < :moment", CANDIDATE_LIFETIME, None),
        ("clues", "mark", "last_at < :moment", CANDIDATE_LIFETIME, None),
        ("calls", "id", old, MONTH, _total_calls),
        ("evidence", "id", f"{old} AND +kind = '{evidence.DELIVERED}'", CANDIDATE_LIFETIME, _total_deliveries),
        ("evidence", "id", f"{old} AND +kind = '{pairs.PAIRED}'", CANDIDATE_LIFETIME, None),
        ("mistakes", "id", f"{old} AND {surplus}", 13 * MONTH, _total_mistakes),
    )
    for table, key, condition, age, keep in plan:
        for window in _windows(db, table, key):
            rows = f"FROM {table} WHERE {key} > :after AND {key} <= :last AND {condition}"
            values = {**window, "moment": now - age}
            if db.execute(f"SELECT 1 {rows} LIMIT 1", values).fetchone():
                with database.writing(db):
                    if keep:
                        keep(db, rows, values)
                    db.execute(f"DELETE {rows}", values)
                yield
    yield from _close_oldest_months(db)
    yield from _drop_watermarks_of_deleted_transcripts(db)


def was_counted(db: Connection, call_id: str, at: float) -> bool:
    """Returns whether this call has been pruned. A hook and a transcript give one call slightly different times."""
    for moment in (at - DAY, at + DAY):
        bucket, mark = _place(fingerprint(call_id), moment)
        row = db.execute("SELECT marks FROM pruned_calls WHERE bucket = ?", (bucket,)).fetchone()
        if row and (row[0] is None or _holds(row[0], mark)):
            return True
    return False


def give_back_space(db: Connection) -> None:
    """Shrinks the file if a fifth of it is free, which only a first pruning or a large scan brings about."""
    pages, free = (db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count"))
    if free > max(pages // 5, 1000):
        db.execute("VACUUM")


def _windows(db: Connection, table: str, key: str) -> Iterator[dict[str, object]]:
    """Yields ranges of keys that cover the table. An index of old rows would cost every hook that writes."""
    query = f"SELECT max({key}) FROM (SELECT {key} FROM {table} WHERE {key} > ? ORDER BY {key} LIMIT {_ROWS_PER_STEP})"
    after: object = _LOWEST_KEY
    while (last := db.execute(query, (after,)).fetchone()[0]) is not None:
        yield {"after": after, "last": last}
        after = last


def _drop_users_words(db: Connection, candidates: str, values: dict[str, object]) -> None:
    """Removes these candidates' mistakes where the pattern's only name is what the user typed."""
    query = f"SELECT id, project_id, signature {candidates} AND kind = '{CORRECTION}' AND lesson_id IS NULL"
    rows = "FROM mistakes WHERE project_id = :project AND signature = :name AND candidate_id = :id"
    for candidate_id, project_id, name in db.execute(f"{query} AND signature = excerpt", values).fetchall():
        chosen = {"id": candidate_id, "project": project_id, "name": name}
        _total_mistakes(db, rows, chosen)
        db.execute(f"DELETE {rows}", chosen)


def _total_calls(db: Connection, rows: str, values: dict[str, object]) -> None:
    db.execute(
        f"""INSERT INTO call_totals SELECT CASE WHEN at > 0 THEN {MONDAY} ELSE '' END, coalesce(project_id, 0),
        coalesce(model, ''), coalesce(task, ''), count(*) {rows} GROUP BY 1, 2, 3, 4
        ON CONFLICT (week, project_id, model, task) DO UPDATE SET count = count + excluded.count""",
        values,
    )
    added: dict[int, bytes] = {}
    for number, at in db.execute(f"SELECT id, at {rows}", values):
        bucket, mark = _place(number, at)
        added[bucket] = added.get(bucket, b"") + mark
    db.executemany(
        """INSERT INTO pruned_calls VALUES (?, ?)
        ON CONFLICT (bucket) DO UPDATE SET marks = CAST(marks || excluded.marks AS BLOB)""",
        added.items(),
    )


def _total_deliveries(db: Connection, rows: str, values: dict[str, object]) -> None:
    db.execute(
        f"""INSERT INTO delivery_totals SELECT lesson_id, coalesce(project_id, 0), coalesce(value, 0), count(*), max(at)
        {rows} GROUP BY 1, 2, 3 ON CONFLICT (lesson_id, project_id, value)
        DO UPDATE SET count = count + excluded.count, last_at = max(last_at, excluded.last_at)""",
        values,
    )


def _total_mistakes(db: Connection, rows: str, values: dict[str, object]) -> None:
    db.execute(
        f"""INSERT INTO mistake_totals SELECT coalesce(project_id, 0), kind, coalesce(cause, ''), coalesce(model, ''),
        coalesce(task, ''), count(*) {rows} GROUP BY 1, 2, 3, 4, 5
        ON CONFLICT (project_id, kind, cause, model, task) DO UPDATE SET count = count + excluded.count""",
        values,
    )
    failures = f"SELECT candidate_id, project_id {rows} AND kind = '{FAILURE}' AND candidate_id IS NOT NULL"
    db.execute(f"INSERT OR IGNORE INTO pruned_failures {failures}", values)


def _place(number: int, at: float) -> tuple[int, bytes]:
    """Returns a pruned call's bucket and mark.

    8 bits of its fingerprint choose a bucket in its month, and 32 are kept.
    """
    digest = number.to_bytes(8, "big", signed=True)
    return int(at // MONTH) * _BUCKETS_PER_MONTH + digest[0], digest[-_MARK_BYTES:]


def _holds(marks: bytes, mark: bytes) -> bool:
    position = marks.find(mark)
    while position > 0 and position % _MARK_BYTES:
        position = marks.find(mark, position + 1)
    return position >= 0


def _close_oldest_months(db: Connection) -> Iterator[None]:
    """Drops the marks of the months beyond the limit. Every call from such a month is then taken as counted."""
    query = f"SELECT bucket / {_BUCKETS_PER_MONTH}, total(length(marks)) FROM pruned_calls GROUP BY 1 ORDER BY 1 DESC"
    size = 0
    for month, length in db.execute(query).fetchall():
        size += length
        if length and size > MOST_MARK_BYTES:
            buckets = (month * _BUCKETS_PER_MONTH, (month + 1) * _BUCKETS_PER_MONTH - 1)
            with database.writing(db):
                db.execute("UPDATE pruned_calls SET marks = NULL WHERE bucket BETWEEN ? AND ?", buckets)
            yield


def _drop_watermarks_of_deleted_transcripts(db: Connection) -> Iterator[None]:
    """Keeps one, to show that a scan ran. A transcript that comes back is read again, and its calls are recognised."""
    query = """SELECT path FROM watermarks WHERE path > :after AND path <= :last
        AND path < (SELECT max(path) FROM watermarks)"""
    for window in _windows(db, "watermarks", "path"):
        gone = [row for row in db.execute(query, window).fetchall() if not os.path.exists(row[0])]
        if gone:
            with database.writing(db):
                db.executemany("DELETE FROM watermarks WHERE path = ?", gone)
            yield
