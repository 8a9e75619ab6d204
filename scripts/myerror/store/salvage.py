"""Getting lessons back: from a damaged database, and from a backup that has what the database lost."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from sqlite3 import Connection
from typing import Any, NamedTuple

from myerror.core.model import FACT, GATES, Lesson
from myerror.store import backups, files, ledger, lessons, projects, schema, word_index
from myerror.store import db as database

SET_ASIDE_PREFIX = f"{database.FILE_NAME}.corrupt-"

_WORD_TABLES = ("indexed_lessons", "word_postings", "word_counts")
_PROBED = ("lessons", "ledger", "projects", "candidates")  # worth reading row by row, between two damaged pages
_MOST_PROBES = 100_000
_UNREADABLE = (database.Error, UnicodeError, MemoryError)

Row = tuple[Any, ...]

_LESSONS = """SELECT id, created_at, title, source, purged,
    (SELECT coalesce(max(id), 0) FROM ledger WHERE lesson_id = lessons.id) FROM lessons ORDER BY id"""
_LAST_ID = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'lessons'"


class Replaced(NamedTuple):
    set_aside: str | None  # where the damaged file went; None if it was missing
    restored: bool  # whether a backup was used
    salvaged: bool  # whether anything was read from the damaged file


def replace_if_corrupt(directory: str, now: float, patience: float) -> Replaced | None:
    """Replaces a damaged database, or returns None if it is sound or not ours. Call it with the repair lock held."""
    path = database.path_in(directory)
    if not (schema.was_lost(directory) or (os.path.exists(path) and _is_corrupt(path, patience))):
        return None
    replacement = files.temporary_name(path)
    try:
        with ExitStack() as held:
            damaged = held.enter_context(_locked_for_reading(path, patience))
            restored = any(_copy_backup(backup, replacement) for backup in backups.newest_first(directory))
            if not restored and os.path.exists(backups.latest(directory)):
                damaged = damaged or held.enter_context(_locked_for_reading(backups.latest(directory), patience))
            salvaged = _build(replacement, damaged, now)
            if os.name == "nt":  # Windows cannot replace a file that is open.
                held.close()
            set_aside = _set_aside(path, now)
            os.replace(replacement, path)
    finally:
        files.remove(replacement)
    return Replaced(set_aside, restored, salvaged)


def _is_corrupt(path: str, patience: float) -> bool:
    try:
        with closing(database.connect_to_ours(path, patience)) as db:
            version = database.schema_version(db)
            if version <= database.SCHEMA_VERSION:
                backups.check(db, thorough=True)
                return not _tables_of_schema(version) <= _tables(db)
    except database.ForeignDatabaseError:
        return False
    except database.Error as error:
        return database.is_corrupt(error)
    return False


def _tables(db: Connection) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    return {name for (name,) in db.execute(query)}


def _tables_of_schema(version: int) -> set[str]:
    with closing(database.connect(":memory:")) as db:
        for statements in schema.MIGRATIONS[:version]:
            for statement in statements:
                db.execute(statement)
        return _tables(db)


@contextmanager
def _locked_for_reading(path: str, patience: float) -> Iterator[Connection | None]:
    """Yields a connection, or None if nothing can be read. Writers wait, or what they added meanwhile would be lost."""
    if not files.size(path):
        yield None
        return
    with closing(database.connect_existing(path, patience)) as db:
        try:
            db.execute("PRAGMA writable_schema = ON")  # With this, SQLite reads a file that has been cut short.
            readable = bool(_tables(db))
            db.execute("BEGIN IMMEDIATE")
        except database.Error as error:
            if not database.is_corrupt(error):
                raise
            readable = False
        yield db if readable else None


def _copy_backup(backup: str, target: str) -> bool:
    try:
        with closing(database.connect_to_ours(backup, database.COMMAND_PATIENCE)) as db:
            if database.schema_version(db) > database.SCHEMA_VERSION:
                raise database.NewerSchemaError
            backups.copy(db, target)
    except database.ForeignDatabaseError:
        return False
    except database.Error as error:
        if not database.is_corrupt(error):
            raise
        return False
    return True


def _set_aside(path: str, now: float) -> str | None:
    stamp = time.strftime("%Y%m%dT%H%M%S", time.gmtime(now))
    target = os.path.join(os.path.dirname(path), f"{SET_ASIDE_PREFIX}{stamp}-{os.urandom(2).hex()}")
    for suffix in schema.LOG_SUFFIXES:
        with suppress(FileNotFoundError):
            os.replace(path + suffix, target + suffix)
    if not os.path.exists(path):
        return None
    files.link_or_copy(path, target)  # If it were moved, a hook that found no database might start an empty one.
    return target


def _build(path: str, damaged: Connection | None, now: float) -> bool:
    """Brings the backup's copy at `path`, or an empty database, up to date. Returns whether any row was salvaged."""
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))
    with closing(database.connect_existing(path)) as db:
        db.execute("PRAGMA journal_mode = MEMORY")
        with database.writing(db):
            schema.migrate(db)
            if damaged is None:
                return False
            before = db.total_changes
            whole = {table for table in _tables(db) if _salvage_table(damaged, db, table)}
            salvaged = db.total_changes > before
            _keep_ids_unused(damaged, db)
            _reconcile_lessons(db, whole, now)
            _name_lost_projects(db)
    return salvaged


def _salvage_table(damaged: Connection, db: Connection, table: str) -> bool:
    """Returns whether all of it could be read. If not, the readable rows are laid over those of the backup."""
    names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
    select = f"SELECT {', '.join(names)} FROM {table} NOT INDEXED"
    insert = f"INSERT OR REPLACE INTO {table} VALUES ({database.placeholders(len(names))})"
    try:
        with database.writing(db):
            rows = damaged.execute(select)
            db.execute(f"DELETE FROM {table}")
            db.executemany(insert, (_intact(row) for row in rows))
    except _UNREADABLE as error:
        if isinstance(error, database.Error) and "disk is full" in str(error):
            raise
    else:
        return True
    for row in _readable_rows(damaged, select, probe=table in _PROBED):
        with suppress(*_UNREADABLE):
            db.execute(insert, _intact(row))
    return False


def _intact(row: Row) -> Row:
    """Returns the row, or raises if it was zeroed. SQLite reads such a row as nulls or zero bytes, without an error."""
    blank = len(row) > 2 and row[1] is None and not any(row[2:])  # A column that was added reads as its default.
    if blank or any(isinstance(value, str) and value.endswith("\0\0\0\0") for value in row):
        raise database.corruption("a row is blank")
    return row


def _readable_rows(damaged: Connection, select: str, *, probe: bool) -> Iterator[Row]:
    """Yields rows from each end up to the first damage, and then by id in between."""
    edges = [0, 0]
    for end, order in enumerate(("", " ORDER BY rowid DESC")):
        with suppress(*_UNREADABLE):
            for row in damaged.execute(select + order):
                edges[end] = row[0]
                yield row
    if probe:
        for row_id in range(edges[0] + 1, edges[1] or edges[0] + _gap_after(damaged))[:_MOST_PROBES]:
            with suppress(*_UNREADABLE):
                yield from damaged.execute(f"{select} WHERE rowid = ?", (row_id,)).fetchall()


def _gap_after(damaged: Connection) -> int:
    """Returns how many rows may lie beyond the last readable one, when a table's end is damaged too."""
    rows_per_page = 10
    return int(damaged.execute("PRAGMA page_count").fetchone()[0]) * rows_per_page


def _keep_ids_unused(damaged: Connection, db: Connection) -> None:
    """Carries the id counters over, so that a new lesson or candidate cannot take over a lost one's records."""
    with suppress(*_UNREADABLE):
        for name, last in damaged.execute("SELECT name, seq FROM sqlite_sequence WHERE typeof(seq) = 'integer'"):
            db.execute(
                "INSERT INTO sqlite_sequence SELECT ?, 0 WHERE ? NOT IN (SELECT name FROM sqlite_sequence)", (name,) * 2
            )
            db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, name))


def _reconcile_lessons(db: Connection, whole: set[str], now: float) -> None:
    """Rebuilds each lesson from its row or from its last snapshot, whichever survived."""
    if whole.issuperset(("lessons", "ledger", *_WORD_TABLES)):
        return
    for table in _WORD_TABLES:
        db.execute(f"DELETE FROM {table}")
    rows = {lesson.id: lesson for lesson in lessons.select(db, "")}
    snapshots = _last_snapshots(db)
    for lesson_id in sorted({*rows, *snapshots}):
        row, snapshot = rows.get(lesson_id), snapshots.get(lesson_id)
        if row and snapshot:
            snapshot.matched_at = row.matched_at  # The ledger does not follow it.
        lesson = row if row and ("lessons" in whole or not snapshot) else snapshots[lesson_id]
        if row is None:  # The ledger updates a row that has an id, so it needs one to write over.
            db.execute("INSERT INTO lessons (id, state, purged) VALUES (?, '', 1)", (lesson_id,))
        if not (row and snapshot and ledger.snapshot(row) == ledger.snapshot(snapshot)):
            ledger.save(db, lesson, now, "salvaged", "it was read from a damaged database")
        if lesson.deliverable:
            words = {"title": lesson.title, "cause": lesson.cause, "rule": lesson.rule, "tags": lesson.tags}
            word_index.add(db, lesson.id, lesson.audience, **words)


def _last_snapshots(db: Connection) -> dict[int, Lesson]:
    """Returns each lesson's last snapshot, and removes the entries that do not parse."""
    found = {}
    for entry, lesson_id, text in db.execute("SELECT id, lesson_id, snapshot FROM ledger ORDER BY id").fetchall():
        try:
            found[lesson_id] = ledger.from_snapshot(text)
        except (ValueError, TypeError, AttributeError):
            db.execute("DELETE FROM ledger WHERE id = ?", (entry,))
    return found


def _name_lost_projects(db: Connection) -> None:
    """Gives each lost project a path, so that `projects --merge` can reach its records."""
    for table in ("lessons", "candidates", "mistakes"):
        db.execute(
            f"""INSERT OR IGNORE INTO projects SELECT DISTINCT project_id, '/lost-project-' || project_id
            FROM {table} WHERE project_id > 0"""
        )


def lost_lessons(db: Connection, backup: Connection) -> list[tuple[Lesson, str, bool]]:
    """Returns (the lesson as the backup has it, its project's path, whether the database holds an earlier form of
    it)."""
    here = {row[0]: row for row in db.execute(_LESSONS)}
    named = {(created_at, title) for _, created_at, title, *_ in here.values()}
    last_id, paths = db.execute(_LAST_ID).fetchone()[0], projects.paths(backup)
    found = []
    for number, created_at, title, source, purged, last_change in backup.execute(_LESSONS).fetchall():
        row = here.get(number)
        known = row is not None and (row[1] == created_at or row[2] == title)
        if row and known:
            missing = row[5] < last_change and not row[4]
        else:
            # A hook takes back an automatic lesson without a trace, but its id stays used.
            taken_back = source in (*GATES, FACT) and row is None and number <= last_id
            missing = not (purged or taken_back or (created_at, title) in named)
        if missing and (lesson := lessons.get(backup, number)):
            found.append((lesson, paths.get(lesson.project_id, ""), known))
    return found
