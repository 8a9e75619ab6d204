"""Indexes for reading every lesson's evidence at once. Hooks would pay for them, so only a scratch copy gets them."""

from __future__ import annotations

from sqlite3 import Connection


def add(db: Connection) -> None:
    for table in ("firings", "candidates"):
        db.execute(f"CREATE INDEX scratch_{table} ON {table} (lesson_id)")
    db.execute("CREATE INDEX scratch_revisions ON lessons (predecessor_id)")
