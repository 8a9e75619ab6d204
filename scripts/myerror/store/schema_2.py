"""The second schema: totals for pruned rows, and clues. It only adds, so it is quick on a store of any size."""

TABLES: tuple[str, ...] = (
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
)

STATEMENTS: tuple[str, ...] = (
    *TABLES,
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
