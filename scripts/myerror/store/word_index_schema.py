"""The tables behind recall. They hold each word as a number, so no lesson text is ever in them."""

STATEMENTS: tuple[str, ...] = (
    # `words` is "word weight word weight ...": what to score a lesson by, and what to take out when it leaves.
    "CREATE TABLE indexed_lessons (lesson_id INTEGER PRIMARY KEY, audience INTEGER NOT NULL, words TEXT NOT NULL)",
    """CREATE TABLE word_postings (
        word INTEGER NOT NULL, audience INTEGER NOT NULL, lesson_id INTEGER NOT NULL, weight INTEGER NOT NULL,
        PRIMARY KEY (word, audience, lesson_id)) WITHOUT ROWID""",
    """CREATE TABLE word_counts (
        audience INTEGER NOT NULL, word INTEGER NOT NULL, lessons INTEGER NOT NULL,
        PRIMARY KEY (audience, word)) WITHOUT ROWID""",
)
