"""The first schema. A released migration is never edited: add the next one instead.

Every hook parses these statements when it opens the database, so they carry no comments or constraints that the code
can do without. docs/ARCHITECTURE.md describes the tables.
"""

from myerror.store import word_index_schema

STATEMENTS: tuple[str, ...] = (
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
    *word_index_schema.STATEMENTS,
)
