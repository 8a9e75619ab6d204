"""An inverted index of the deliverable lessons. Not FTS5, whose tokens outlive a delete and a vacuum."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from sqlite3 import Connection

GLOBAL = 0
_EVERY_LESSON = -1  # A word that no text yields and every lesson has, so its count is the audience's size.


def add(db: Connection, lesson_id: int, audience: int, *, title: str, cause: str, rule: str, tags: str) -> None:
    """Indexes a lesson for a project's id, or for GLOBAL, in place of any earlier entry."""
    from myerror.core.recall.word_weights import weigh  # The hooks that only search do not need its word lists.

    remove(db, lesson_id)
    weights = weigh(title=title, cause=cause, rule=rule, tags=tags)
    packed = " ".join(f"{word} {weight}" for word, weight in weights.items())
    db.execute("INSERT INTO indexed_lessons VALUES (?, ?, ?)", (lesson_id, audience, packed))
    db.executemany(
        "INSERT INTO word_postings VALUES (?, ?, ?, ?)",
        [(word, audience, lesson_id, weight) for word, weight in weights.items()],
    )
    db.executemany(
        "INSERT INTO word_counts VALUES (?, ?, 1) ON CONFLICT (audience, word) DO UPDATE SET lessons = lessons + 1",
        [(audience, word) for word in (_EVERY_LESSON, *weights)],
    )


def remove(db: Connection, lesson_id: int) -> None:
    """Takes a lesson out of the index, if it is there."""
    row = db.execute("SELECT audience, words FROM indexed_lessons WHERE lesson_id = ?", (lesson_id,)).fetchone()
    if row is None:
        return
    keys = [(row[0], word) for word in (_EVERY_LESSON, *_unpack(row[1]))]
    db.executemany(
        "DELETE FROM word_postings WHERE audience = ? AND word = ? AND lesson_id = ?",
        [(*key, lesson_id) for key in keys],
    )
    db.executemany("UPDATE word_counts SET lessons = lessons - 1 WHERE audience = ? AND word = ?", keys)
    db.executemany("DELETE FROM word_counts WHERE audience = ? AND word = ? AND lessons = 0", keys)
    db.execute("DELETE FROM indexed_lessons WHERE lesson_id = ?", (lesson_id,))


def sizes(db: Connection, *project_ids: int) -> dict[int, int]:
    """Returns the number of lessons in each audience that these projects see. Empty audiences are left out."""
    audiences = _list((*project_ids, GLOBAL))
    query = f"SELECT audience, lessons FROM word_counts WHERE audience IN ({audiences}) AND word = ?"
    return {row[0]: row[1] for row in db.execute(query, (_EVERY_LESSON,))}


def frequencies(db: Connection, words: Iterable[int], audiences: Iterable[int]) -> dict[int, int]:
    """Returns how many lessons have each word. Words in no lesson are left out."""
    query = f"SELECT word, lessons FROM word_counts WHERE audience IN ({_list(audiences)}) AND word IN ({_list(words)})"
    found: dict[int, int] = {}
    for word, lessons in db.execute(query):
        found[word] = found.get(word, 0) + lessons
    return found


def shortlist(
    db: Connection, rarities: Mapping[int, float], audiences: Iterable[int], *, per_word: int, size: int
) -> dict[int, dict[int, int]]:
    """Returns the word weights of the lessons that score best on these words, among each word's newest `per_word`
    lessons."""
    postings = " UNION ALL ".join(
        f"""SELECT * FROM (SELECT lesson_id, weight * {rarity:f} AS score FROM word_postings
            WHERE word = {word:d} AND audience = {audience:d} ORDER BY lesson_id DESC LIMIT {per_word:d})"""
        for audience in audiences
        for word, rarity in rarities.items()
    )
    query = f"""SELECT lesson_id, words FROM indexed_lessons WHERE lesson_id IN (
        SELECT lesson_id FROM ({postings}) GROUP BY lesson_id ORDER BY sum(score) DESC, lesson_id DESC LIMIT ?)"""
    return {row[0]: _unpack(row[1]) for row in db.execute(query, (size,))}


def _list(numbers: Iterable[int]) -> str:
    """Spells integers for the statement itself, because SQLite 3.31 binds at most 999 values."""
    return ",".join(map(int.__repr__, numbers))


def _unpack(packed: str) -> dict[int, int]:
    numbers = map(int, packed.split())
    return dict(zip(numbers, numbers))
