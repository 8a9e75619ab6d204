"""Keeping what a purge erased from coming back when an older session is read."""

from __future__ import annotations

from collections.abc import Iterable

from myerror.app.context import Context
from myerror.app.learning.capture import LONGEST_COMMAND
from myerror.app.learning.scrubbing import scrubbed, trimmed
from myerror.app.telling import reach
from myerror.core import traces
from myerror.core.candidate import CORRECTION, Candidate
from myerror.core.causes.failure import signature_of
from myerror.core.event import Event
from myerror.core.lesson import Lesson
from myerror.core.outcome.diagnosis import Diagnosis, diagnose
from myerror.core.storable import shortened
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
            reach.note_purged(ctx, lesson)
            found.add(traces.of_name(traces.LESSON, lesson.identity))
        else:
            found.add(traces.of_point(lesson.rule))
    for candidate in candidates:
        if candidate.kind == CORRECTION:
            found |= {traces.of_point(candidate.excerpt), *traces.of_phrases([candidate.excerpt])}
        else:
            found.add(traces.of_name(traces.CANDIDATE, " ".join(candidate.command.split())))
    marks.add_erased(ctx.db, found, now)


def holds_failure(ctx: Context, event: Event, diagnosis: Diagnosis) -> bool:
    """Whether a purge that came after this failure would have erased it."""
    found = marks.erased_after(ctx.db, event.at)
    if not found:
        return False
    call = scrubbed(ctx.settings, event.call, with_output=True)
    patterns = [diagnosis.signature, diagnose(call).signature, *map(signature_of, diagnosis.findings)]
    names = {traces.of_name(traces.PATTERN, ctx.settings.redact(name)) for name in patterns}
    names.add(traces.of_name(traces.CANDIDATE, " ".join(shortened(call.command, LONGEST_COMMAND).split())))
    texts = (call.command, trimmed(call.output, diagnosis.line), diagnosis.signature)
    return not found.isdisjoint(names) or any(traces.has_phrase(found, text) for text in texts)


def holds_text(ctx: Context, event: Event, text: str) -> bool:
    found = marks.erased_after(ctx.db, event.at)
    return bool(found) and traces.has_phrase(found, text)


def holds_correction(ctx: Context, event: Event, excerpt: str) -> bool:
    found = marks.erased_after(ctx.db, event.at)
    return bool(found) and (traces.has_phrase(found, excerpt) or traces.makes_point(found, excerpt))


def holds_lesson(ctx: Context, event: Event, identity: int) -> bool:
    return traces.of_name(traces.LESSON, identity) in marks.erased_after(ctx.db, event.at)
