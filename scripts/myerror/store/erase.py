"""Taking text out of the database, and out of the files beside it."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from functools import lru_cache
from sqlite3 import Connection

from myerror.core.model import SEMANTIC, Candidate, Lesson
from myerror.store import backups, candidates, files, ledger, notes, salvage, standby

NO_PATTERN = ""  # the signature of a mistake that still counts, but whose name was purged

_LOOSE_TEXT = {
    "candidates": ("signature", "command", "excerpt", "fix"),
    "mistakes": ("signature",),
    "open_failures": ("command", "output", "cwd", "root"),
    "ledger": ("note",),
    "evidence": ("note",),
}
_REPORT = "report.html"
_SCRUBBED = "scrubbed"
_DRAFT_LIFETIME = 5  # seconds; an older draft belongs to a process that was killed


def rewrite_snapshots(db: Connection, lesson_id: int, change: Callable[[Lesson], Lesson]) -> None:
    for row, snapshot in db.execute("SELECT id, snapshot FROM ledger WHERE lesson_id = ?", (lesson_id,)).fetchall():
        changed = ledger.snapshot(change(ledger.from_snapshot(snapshot)))
        if changed != snapshot:
            db.execute("UPDATE ledger SET snapshot = ? WHERE id = ?", (changed, row))


def blank_notes(db: Connection, lesson_id: int) -> None:
    """Erases a lesson's notes and the names of its trial cases, which a person chose.

    The rows stay, as counts and times.
    """
    db.execute("UPDATE ledger SET note = '' WHERE lesson_id = ?", (lesson_id,))
    db.execute("UPDATE evidence SET note = '' WHERE lesson_id = ?", (lesson_id,))
    db.execute("UPDATE evidence SET ref = NULL WHERE lesson_id = ? AND kind GLOB 'trial_*'", (lesson_id,))


def remove_candidates_of(db: Connection, lesson_id: int) -> list[Candidate]:
    return _remove_candidates(db, "lesson_id = ?", lesson_id)


def remove_candidate(db: Connection, candidate: Candidate) -> None:
    """Removes a candidate.

    Its mistakes stay as counts, and lose their pattern's name unless something else goes by it.
    """
    _remove_candidates(db, "id = ?", candidate.id)
    db.execute(
        """UPDATE mistakes SET signature = :none WHERE (candidate_id = :id OR signature = :name)
        AND signature NOT IN (SELECT signature FROM candidates UNION SELECT signature FROM lessons)""",
        {"none": NO_PATTERN, "id": candidate.id, "name": candidate.signature},
    )


def candidate_is_gone(db: Connection, number: int) -> bool:
    """Returns whether there was such a candidate once."""
    query = """SELECT 1 FROM sqlite_sequence WHERE name = 'candidates' AND :id BETWEEN 1 AND seq
        AND :id NOT IN (SELECT id FROM candidates)"""
    return db.execute(query, {"id": number}).fetchone() is not None


def names_of_jobs(db: Connection) -> list[str]:
    query = "SELECT DISTINCT signature FROM mistakes WHERE cause = ? AND signature LIKE '% failed'"
    return [name for (name,) in db.execute(query, (SEMANTIC,))]


def names_other_failures(db: Connection, signature: str) -> bool:
    """Returns whether the signature names a job, as `make failed` does, so that unrelated failures may share it."""
    query = "SELECT 1 FROM candidates WHERE signature = ? AND cause = ? AND lesson_id IS NULL LIMIT 1"
    return db.execute(query, (signature, SEMANTIC)).fetchone() is not None


def remove_pattern(db: Connection, signature: str, renamed: str) -> list[Candidate]:
    """Removes a pattern's candidates, except another lesson's, and gives its mistakes the new name."""
    removed = _remove_candidates(db, "signature = ? AND lesson_id IS NULL", signature)
    query = "UPDATE candidates SET signature = (SELECT signature FROM lessons WHERE id = lesson_id) WHERE signature = ?"
    db.execute(query, (signature,))
    db.execute("UPDATE mistakes SET signature = ? WHERE signature = ?", (renamed, signature))
    return removed


def _remove_candidates(db: Connection, condition: str, value: object) -> list[Candidate]:
    removed = candidates.select(db, f"WHERE {condition}", value)
    chosen = f"FROM candidates WHERE {condition}"
    db.execute(f"DELETE FROM open_failures WHERE candidate_id IN (SELECT id {chosen})", (value,))
    db.execute(f"DELETE {chosen}", (value,))
    return removed


def mask_loose_text(db: Connection, mask: Callable[[str], str]) -> None:
    db.create_function("masked", 1, lru_cache(maxsize=1024)(mask))
    db.execute("UPDATE evidence SET ref = NULL WHERE kind GLOB 'trial_*' AND ref != masked(coalesce(ref, ''))")
    for table, columns in _LOOSE_TEXT.items():
        for column in columns:
            changed = f"CASE WHEN {column} != '' THEN {column} != masked({column}) END"
            if table == "open_failures":  # a masked command must not go on to teach a lesson
                db.execute(f"DELETE FROM {table} WHERE {changed}")
            else:
                db.execute(f"UPDATE {table} SET {column} = masked({column}) WHERE {changed}")


def mask_paths(db: Connection, paths: set[str]) -> None:
    """Masks a purged project's paths where another project's commands and errors name them."""
    named = [re.escape(path) for path in sorted(paths, key=len, reverse=True) if path != os.path.dirname(path)]
    if named:
        pattern = re.compile(rf"(?:{'|'.join(named)})(?![\w-])")
        mask_loose_text(db, lambda text: pattern.sub("[purged]", text))


def remove_watermarks(db: Connection, paths: set[str], sessions: set[str]) -> None:
    """Removes the read positions of a project's transcripts, because their paths and states name it."""
    for transcript, state in db.execute("SELECT path, state FROM watermarks").fetchall():
        places = {value for value in json.loads(state or "{}").values() if isinstance(value, str)}
        if places & paths or sessions.intersection(transcript.removesuffix(".jsonl").split(os.sep)):
            db.execute("DELETE FROM watermarks WHERE path = ?", (transcript,))


def remove_copies(directory: str) -> None:
    backups.remove_all(directory)
    for path in _copies(directory):
        files.remove(path)


def any_copy_holds(directory: str, holds_text: Callable[[str], bool]) -> bool:
    return any(holds_text(files.read(path) or "") for path in _copies(directory))


def _copies(directory: str) -> list[str]:
    """Returns every backup, every set-aside database with its journal, every unfinished copy, and the report."""
    folder = backups.folder(directory)
    paths = [os.path.join(folder, name) for name in files.names_in(folder) if ".db" in name]
    for name in files.names_in(directory):
        if name.startswith((salvage.SET_ASIDE_PREFIX, _REPORT)) or (".db" in name and ".tmp" in name):
            paths.append(os.path.join(directory, name))
    return paths


def remove_waiting_files(directory: str, now: float, holds_text: Callable[[str], bool]) -> None:
    for folder in (notes.spool_folder(directory), notes.folder(directory)):
        files.remove_older_than(folder, now - _DRAFT_LIFETIME, suffix=".tmp")
        for name in files.names_in(folder):
            path = os.path.join(folder, name)
            if holds_text(files.read(path) or ""):
                files.remove(path)


def rebuild(db: Connection, directory: str) -> None:
    """Rewrites both databases, because `secure_delete` misses what rows leave behind when they move between pages."""
    db.execute("VACUUM")
    standby.rebuild(db, directory)


def masks_applied(directory: str) -> set[str]:
    """Returns fingerprints of the redaction settings that older text has been scrubbed for."""
    return set((files.read(os.path.join(directory, _SCRUBBED)) or "").split())


def note_masks_applied(directory: str, masks: set[str]) -> None:
    files.write(os.path.join(directory, _SCRUBBED), " ".join(sorted(masks)))
