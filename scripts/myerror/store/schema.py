"""The tables of each schema version, and opening a database at the current one.

A released version is never edited: add the next instead. Every hook parses the statements when it opens the database,
so they carry no comments or constraints that the code can do without. docs/ARCHITECTURE.md describes the tables.
"""

from __future__ import annotations

import os
from sqlite3 import Connection

from myerror.store import db as database
from myerror.store import files

_WORD_INDEX: tuple[str, ...] = (
    # `words` is "word weight word weight ...": what to score a lesson by, and what to take out when it leaves.
    "CREATE TABLE indexed_lessons (lesson_id INTEGER PRIMARY KEY, audience INTEGER NOT NULL, words TEXT NOT NULL)",
    """CREATE TABLE word_postings (
        word INTEGER NOT NULL, audience INTEGER NOT NULL, lesson_id INTEGER NOT NULL, weight INTEGER NOT NULL,
        PRIMARY KEY (word, audience, lesson_id)) WITHOUT ROWID""",
    """CREATE TABLE word_counts (
        audience INTEGER NOT NULL, word INTEGER NOT NULL, lessons INTEGER NOT NULL,
        PRIMARY KEY (audience, word)) WITHOUT ROWID""",
)


VERSION_1: tuple[str, ...] = (
    "CREATE TABLE projects (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE)",
    """CREATE TABLE sessions (id TEXT PRIMARY KEY, project_id INTEGER, started_at REAL, had_turn INTEGER,
        review_asked INTEGER DEFAULT 0) WITHOUT ROWID""",
    "CREATE TABLE calls (id INTEGER PRIMARY KEY, project_id INTEGER, at REAL, model TEXT, task TEXT)",
    "CREATE TABLE seen (mark INTEGER PRIMARY KEY)",
    "CREATE TABLE worked (project_id INTEGER, mark INTEGER, PRIMARY KEY (project_id, mark)) WITHOUT ROWID",
    """CREATE TABLE candidates (id INTEGER PRIMARY KEY AUTOINCREMENT, project_id INTEGER, identity INTEGER, kind TEXT,
        state TEXT, tool TEXT, cause TEXT, signature TEXT, command TEXT, excerpt TEXT, fix TEXT, lesson_id INTEGER,
        count INTEGER, session TEXT, first_at REAL, last_at REAL, review_asked INTEGER DEFAULT 0)""",
    "CREATE INDEX candidates_by_identity ON candidates (project_id, identity)",
    "CREATE INDEX candidates_by_session ON candidates (session)",
    """CREATE TABLE mistakes (id INTEGER PRIMARY KEY, candidate_id INTEGER, project_id INTEGER, kind TEXT, cause TEXT,
        signature TEXT, session TEXT, at REAL, model TEXT, task TEXT)""",
    "CREATE INDEX mistakes_by_signature ON mistakes (project_id, signature, session)",
    """CREATE TABLE open_failures (id INTEGER PRIMARY KEY, session TEXT, agent TEXT, project_id INTEGER,
        candidate_id INTEGER, at REAL, turn TEXT, call_id TEXT, tool TEXT, command TEXT, ending TEXT, output TEXT,
        exit_code INTEGER, cwd TEXT, root TEXT, deterministic INTEGER, calls_since INTEGER DEFAULT 0,
        disturbed INTEGER DEFAULT 0, fixed_by TEXT, undo TEXT)""",
    "CREATE INDEX open_failures_by_session ON open_failures (session, agent)",
    """CREATE TABLE lessons (id INTEGER PRIMARY KEY AUTOINCREMENT, project_id INTEGER, scope TEXT, state TEXT,
        source TEXT, title TEXT, cause TEXT, rule TEXT, verified TEXT, tags TEXT, subject TEXT COLLATE NOCASE,
        confidence REAL, wrong TEXT, fix TEXT, signature TEXT, repair TEXT, identity INTEGER, predecessor_id INTEGER,
        guard_json TEXT, guard_trigger TEXT, guard_expires_at REAL, created_at REAL, matched_at REAL, purged INTEGER,
        audience INTEGER, served INTEGER, guard_key TEXT)""",
    "CREATE INDEX lessons_by_guard ON lessons (guard_key) WHERE guard_key IS NOT NULL",
    "CREATE INDEX lessons_by_identity ON lessons (identity)",
    "CREATE INDEX lessons_by_signature ON lessons (signature)",
    "CREATE INDEX lessons_by_subject ON lessons (subject) WHERE subject != ''",
    "CREATE INDEX lessons_served ON lessons (served, audience, source, confidence, matched_at)",
    """CREATE TABLE ledger (id INTEGER PRIMARY KEY, lesson_id INTEGER, at REAL, action TEXT, note TEXT,
        snapshot TEXT)""",
    "CREATE INDEX ledger_by_lesson ON ledger (lesson_id)",
    """CREATE TABLE evidence (id INTEGER PRIMARY KEY, lesson_id INTEGER, kind TEXT, ref TEXT, at REAL,
        project_id INTEGER, session TEXT, value INTEGER, note TEXT)""",
    "CREATE UNIQUE INDEX evidence_once ON evidence (lesson_id, kind, ref)",
    "CREATE INDEX evidence_by_kind ON evidence (kind, value)",
    """CREATE TABLE in_context (session TEXT, agent TEXT, lesson_id INTEGER, at REAL,
        PRIMARY KEY (session, agent, lesson_id)) WITHOUT ROWID""",
    """CREATE TABLE firings (id INTEGER PRIMARY KEY, call_id TEXT, lesson_id INTEGER, source TEXT, project_id INTEGER,
        session TEXT, origin TEXT, action TEXT, at REAL, after_delivery INTEGER, missed_recall INTEGER, outcome TEXT,
        settled_at REAL, UNIQUE (call_id, lesson_id))""",
    "CREATE TABLE experiments (id INTEGER PRIMARY KEY, started_at REAL)",
    "CREATE TABLE watermarks (path TEXT PRIMARY KEY, position INTEGER, state TEXT) WITHOUT ROWID",
    # The status line outlives the plugin that installed it, so it reads this view and no table.
    """CREATE VIEW health_counts AS SELECT
        (SELECT count(*) FROM lessons WHERE served = 1) AS lessons_active,
        (SELECT count(*) FROM evidence WHERE kind = 'delivered' AND value = 1) AS cross_project_recalls,
        (SELECT count(DISTINCT candidate_id) FROM mistakes WHERE kind = 'failure') AS failures_captured,
        (SELECT count(DISTINCT value) FROM evidence WHERE kind = 'corrected') AS verified_corrections,
        (SELECT count(*) FROM evidence WHERE kind = 'repeat') AS repeats""",
    *_WORD_INDEX,
)


VERSION_2_TABLES: tuple[str, ...] = (
    "CREATE TABLE days (id INTEGER PRIMARY KEY, at REAL, tidied INTEGER DEFAULT 0)",
    """CREATE TABLE call_totals (week TEXT, project_id INTEGER, model TEXT, task TEXT, count INTEGER,
        PRIMARY KEY (week, project_id, model, task)) WITHOUT ROWID""",
    "CREATE TABLE pruned_calls (bucket INTEGER PRIMARY KEY, marks BLOB)",
    """CREATE TABLE mistake_totals (project_id INTEGER, kind TEXT, cause TEXT, model TEXT, task TEXT, count INTEGER,
        PRIMARY KEY (project_id, kind, cause, model, task)) WITHOUT ROWID""",
    "CREATE TABLE pruned_failures (candidate_id INTEGER PRIMARY KEY, project_id INTEGER)",
    """CREATE TABLE delivery_totals (lesson_id INTEGER, project_id INTEGER, value INTEGER, count INTEGER, last_at REAL,
        PRIMARY KEY (lesson_id, project_id, value)) WITHOUT ROWID""",
    """CREATE TABLE clues (mark INTEGER, project_id INTEGER, place INTEGER, first_at REAL, last_at REAL,
        PRIMARY KEY (mark, project_id, place)) WITHOUT ROWID""",
    """CREATE TABLE checkouts (path TEXT, stamp TEXT, project_id INTEGER, marks TEXT, seen_at REAL,
        PRIMARY KEY (path, stamp)) WITHOUT ROWID""",
)

VERSION_2: tuple[str, ...] = (
    *VERSION_2_TABLES,
    "ALTER TABLE lessons ADD COLUMN quote TEXT DEFAULT ''",
    "ALTER TABLE lessons ADD COLUMN written_in TEXT DEFAULT ''",
    """CREATE INDEX lessons_stated ON lessons (audience, served, source, guard_json)
        WHERE quote != '' OR written_in != ''""",
    "CREATE INDEX lessons_expiring ON lessons (guard_expires_at) WHERE guard_expires_at IS NOT NULL",
    """CREATE INDEX lessons_automatic_guards ON lessons (audience)
        WHERE guard_key IS NOT NULL AND instr(guard_json, '"cause":')""",
    "ALTER TABLE open_failures RENAME COLUMN tool TO kind",
    "UPDATE open_failures SET kind = CASE kind WHEN 'Bash' THEN 'shell' ELSE 'edit' END",
    # A reviewed guard that expires 90 days after a change got that lifetime by default, and not from the user.
    """UPDATE lessons SET guard_expires_at = NULL WHERE NOT instr(guard_json, '"cause":') AND EXISTS (
        SELECT 1 FROM ledger WHERE lesson_id = lessons.id AND abs(at + 90 * 86400 - guard_expires_at) < 1)""",
    "DROP VIEW health_counts",
    """CREATE VIEW health_counts AS SELECT
        (SELECT count(*) FROM lessons WHERE served = 1) AS lessons_active,
        (SELECT count(*) FROM evidence WHERE kind = 'delivered' AND value = 1)
            + (SELECT coalesce(sum(count), 0) FROM delivery_totals WHERE value = 1) AS cross_project_recalls,
        (SELECT count(DISTINCT candidate_id) FROM mistakes WHERE kind = 'failure'
            AND candidate_id NOT IN (SELECT candidate_id FROM pruned_failures))
            + (SELECT count(*) FROM pruned_failures) AS failures_captured,
        (SELECT count(DISTINCT value) FROM evidence WHERE kind = 'corrected') AS verified_corrections,
        (SELECT count(*) FROM evidence WHERE kind = 'repeat') AS repeats""",
)

# From here on `lessons` also holds facts, which an earlier release would take for guards that may deny.
VERSION_3: tuple[str, ...] = (
    "ALTER TABLE candidates ADD COLUMN refusal TEXT DEFAULT ''",
    "CREATE INDEX lessons_by_trigger ON lessons (guard_trigger)",
)


# Entry N takes a database from version N to N + 1.
MIGRATIONS: list[tuple[str, ...]] = [VERSION_1, VERSION_2, VERSION_3]
LOG_SUFFIXES = ("-journal", "-wal", "-shm")  # SQLite would apply such a file to whichever database took the name


def open_in(directory: str, patience: float = database.COMMAND_PATIENCE) -> Connection:
    """Opens a data directory's database, and creates or upgrades it if need be. One that was lost counts as corrupt."""
    path = database.path_in(directory)
    if os.path.exists(f"{path}-wal"):  # Connecting would leave a file beside the old store.
        _make_way_for_old_store(directory)
    try:
        return _open(directory, patience)
    except database.ForeignDatabaseError:
        if not _make_way_for_old_store(directory):
            raise
    return _open(directory, patience)


def _make_way_for_old_store(directory: str) -> bool:
    """If my-error 0.5's store has our file's name, it keeps it, and ours takes another from now on."""
    from myerror.store import old_store

    if not old_store.is_one(os.path.join(directory, database.FILE_NAME)):
        return False
    files.create_empty(os.path.join(directory, database.BESIDE_OLD_STORE))
    return True


def _open(directory: str, patience: float) -> Connection:
    path = database.path_in(directory)
    if not os.path.exists(path):
        if was_lost(directory):
            raise database.corruption("its file is missing")
        create(path)
    db = database.connect_to_ours(path, patience)
    try:
        if database.schema_version(db) != database.SCHEMA_VERSION:
            _upgrade(db, directory)
        db.execute("PRAGMA synchronous = NORMAL")  # This saves a disk flush in every hook that writes.
    except BaseException:
        db.close()
        raise
    return db


def was_lost(directory: str) -> bool:
    """Returns whether the database is missing from a directory that has had one."""
    from myerror.store import backups  # A hook that finds its database does not need it.

    path = database.path_in(directory)
    left_behind = backups.newest_first(directory) or any(os.path.exists(path + suffix) for suffix in LOG_SUFFIXES)
    return bool(left_behind) and not os.path.exists(path)


def create(path: str) -> None:
    """Builds a database under another name and links it into place, so that racing first runs all see a whole
    schema."""
    draft = files.temporary_name(path)
    try:
        files.create_empty(draft)
        db = database.connect(draft)
        try:
            db.execute("PRAGMA journal_mode = MEMORY")
            with database.writing(db):
                migrate(db)
        finally:
            db.close()
        _put_in_place(draft, path)
    finally:
        files.remove(draft)


def _put_in_place(draft: str, path: str) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        pass
    except OSError:  # a file system without hard links
        if not os.path.exists(path):
            os.replace(draft, path)


def _upgrade(db: Connection, directory: str) -> None:
    """Migrates the database. One that cannot be written just now stays as it is, and is read as if it had been."""
    from myerror.store import backups

    if _checked_version(db) <= 0:  # every release writes a version, so the file was emptied
        raise database.corruption("it has no schema")
    try:
        with database.writing(db):
            version = _checked_version(db)  # another process may have got here first
            if version < len(MIGRATIONS):
                backups.before_migration(directory, version)
                migrate(db)
    except Exception as error:
        if not (database.is_busy(error) or database.is_disk_trouble(error)):
            raise
        add_missing_tables(db)


def add_missing_tables(db: Connection) -> None:
    """Gives a connection to schema 1 the later tables, empty. Nothing is pruned before the real migration, so their
    totals are true."""
    if database.schema_version(db) != 1:
        return
    db.execute("PRAGMA temp_store = MEMORY")
    for statement in VERSION_2_TABLES:
        db.execute(statement.replace("CREATE TABLE", "CREATE TEMP TABLE"))


def migrate(db: Connection) -> None:
    for statements in MIGRATIONS[database.schema_version(db) :]:
        for statement in statements:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _checked_version(db: Connection) -> int:
    version = database.schema_version(db)
    if version > len(MIGRATIONS):
        raise database.NewerSchemaError
    return version
