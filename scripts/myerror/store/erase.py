"""Taking text out of the database, and out of the files beside it."""

from __future__ import annotations

import os
from collections.abc import Callable
from sqlite3 import Connection

from myerror.core.candidate import SEMANTIC
from myerror.core.lesson import Lesson
from myerror.store import backups, files, ledger, notes, salvage, spool
from myerror.store import db as database

NO_PATTERN = ""  # the signature of a mistake that still counts, but whose name was purged

_LOOSE_TEXT = {
    "candidates": ("signature", "command", "excerpt", "fix"),
    "mistakes": ("signature",),
    "open_failures": ("command", "output", "cwd", "root"),
    "ledger": ("note",),
    "evidence": ("note",),
}
_DRAFT_LIFETIME = 5  # seconds; an older draft belongs to a process that was killed


def rewrite_snapshots(db: Connection, lesson_id: int, change: Callable[[Lesson], Lesson]) -> None:
    for row, snapshot in db.execute("SELECT id, snapshot FROM ledger WHERE lesson_id = ?", (lesson_id,)).fetchall():
        changed = ledger.snapshot(change(ledger.from_snapshot(snapshot)))
        db.execute("UPDATE ledger SET snapshot = ? WHERE id = ?", (changed, row))


def blank_notes(db: Connection, lesson_id: int) -> None:
    """The rows stay, as counts and times. The names of a trial's cases go too: a person chose them."""
    db.execute("UPDATE ledger SET note = '' WHERE lesson_id = ?", (lesson_id,))
    db.execute("UPDATE evidence SET note = '' WHERE lesson_id = ?", (lesson_id,))
    db.execute("UPDATE evidence SET ref = NULL WHERE lesson_id = ? AND kind GLOB 'trial_*'", (lesson_id,))


def remove_candidates_of(db: Connection, lesson_id: int) -> set[str]:
    """Returns their signatures."""
    signatures = {name for (name,) in db.execute("SELECT signature FROM candidates WHERE lesson_id = ?", (lesson_id,))}
    _remove_candidates(db, "lesson_id = ?", lesson_id)
    return signatures


def names_other_failures(db: Connection, signature: str) -> bool:
    """A signature such as `make failed` names a job, so those who share it need not share a mistake."""
    query = "SELECT 1 FROM candidates WHERE signature = ? AND cause = ? AND lesson_id IS NULL LIMIT 1"
    return db.execute(query, (signature, SEMANTIC)).fetchone() is not None


def remove_pattern(db: Connection, signature: str, renamed: str) -> None:
    """Its candidates go, except another lesson's. Its mistakes stay, under the new name."""
    _remove_candidates(db, "signature = ? AND lesson_id IS NULL", signature)
    query = "UPDATE candidates SET signature = (SELECT signature FROM lessons WHERE id = lesson_id) WHERE signature = ?"
    db.execute(query, (signature,))
    db.execute("UPDATE mistakes SET signature = ? WHERE signature = ?", (renamed, signature))


def _remove_candidates(db: Connection, condition: str, value: object) -> None:
    chosen = f"FROM candidates WHERE {condition}"
    db.execute(f"DELETE FROM open_failures WHERE candidate_id IN (SELECT id {chosen})", (value,))
    db.execute(f"DELETE {chosen}", (value,))


def mask_loose_text(db: Connection, mask: Callable[[str], str]) -> None:
    db.create_function("masked", 1, mask)
    for table, columns in _LOOSE_TEXT.items():
        for column in columns:
            changed = f"CASE WHEN {column} != '' THEN {column} != masked({column}) END"
            if table == "open_failures":  # a masked command must not go on to teach a lesson
                db.execute(f"DELETE FROM {table} WHERE {changed}")
            else:
                db.execute(f"UPDATE {table} SET {column} = masked({column}) WHERE {changed}")


def remove_copies(directory: str) -> None:
    """Every backup, every set-aside database with its journal, and every unfinished copy."""
    for name in files.names_in(backups.folder(directory)):
        if ".db" in name:
            files.remove(os.path.join(backups.folder(directory), name))
    for name in files.names_in(directory):
        if name.startswith(salvage.SET_ASIDE_PREFIX) or (name.startswith(database.FILE_NAME) and ".tmp" in name):
            files.remove(os.path.join(directory, name))


def remove_waiting_files(directory: str, now: float, holds_text: Callable[[str], bool]) -> None:
    for folder in (spool.folder(directory), notes.folder(directory)):
        files.remove_older_than(folder, now - _DRAFT_LIFETIME, suffix=".tmp")
        for name in files.names_in(folder):
            path = os.path.join(folder, name)
            if holds_text(files.read(path) or ""):
                files.remove(path)


def rebuild(db: Connection) -> None:
    """`secure_delete` misses the copies that rows leave behind when they move between pages."""
    db.execute("VACUUM")
