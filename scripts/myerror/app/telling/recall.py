"""Find the lessons that are relevant to a piece of text."""

from __future__ import annotations

from myerror.store import word_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection


def relevant(db: Connection, text: str, project_id: int, limit: int) -> list[tuple[int, float]]:
    """(lesson id, score) of this project's and global lessons over the relevance floor, best first."""
    sizes = word_index.sizes(db, project_id)
    if not sizes or limit <= 0:
        return []
    from myerror.core.recall import relevance  # With no lessons, a prompt is spared this import.

    query = relevance.Query(text)
    frequencies = word_index.frequencies(db, query.places, sizes)
    if not frequencies:
        return []
    total = sum(sizes.values())
    lessons = word_index.shortlist(
        db,
        query.leads(frequencies, total),
        sizes,
        per_word=relevance.POSTINGS_BUDGET,
        size=limit + relevance.SHORTLIST_MARGIN,
    )
    return query.rank(lessons, frequencies, total)[:limit]
