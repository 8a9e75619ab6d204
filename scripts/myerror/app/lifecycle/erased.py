"""Keeping what a purge erased from coming back when an older session is read."""

from __future__ import annotations

from collections.abc import Iterable

from myerror.app.context import Context
from myerror.core import traces
from myerror.core.candidate import CORRECTION, Candidate
from myerror.core.lesson import Lesson
from myerror.store import marks


def remember(
    ctx: Context,
    now: float,
    *,
    lessons: Iterable[Lesson] = (),
    candidates: Iterable[Candidate] = (),
    patterns: Iterable[str] = (),
    pieces: Iterable[str] = (),
) -> None:
    """Record fingerprints of what a purge erases. Call it inside the purge's transaction, with the text still whole."""
    found = traces.of_phrases(pieces) | {traces.of_name(traces.PATTERN, name) for name in patterns if name}
    for lesson in lessons:
        if lesson.automatic:
            found.add(traces.of_name(traces.LESSON, lesson.identity))
        else:
            found.add(traces.of_point(lesson.rule))
    for candidate in candidates:
        if candidate.kind == CORRECTION:
            found |= {traces.of_point(candidate.excerpt), *traces.of_phrases([candidate.excerpt])}
        else:
            found.add(traces.of_name(traces.CANDIDATE, " ".join(candidate.command.split())))
    marks.add_erased(ctx.db, found, now)
