"""Keeping what a purge erased from coming back when an older session is read."""

from __future__ import annotations

from collections.abc import Iterable

from myerror.app import delivery
from myerror.app.context import Context
from myerror.app.learning.capture import LONGEST_COMMAND, scrubbed, trimmed
from myerror.core.diagnose.diagnosis import Diagnosis, diagnose
from myerror.core.diagnose.failure import signature_of
from myerror.core.event import Event
from myerror.core.inputs import shortened
from myerror.core.model import CORRECTION, Candidate, Lesson
from myerror.core.redaction import purged_text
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
    found = purged_text.of_phrases(pieces) | {
        purged_text.of_name(purged_text.PATTERN, name) for name in patterns if name
    }
    for lesson in lessons:
        if lesson.automatic:
            delivery.note_purged(ctx, lesson)
            found.add(purged_text.of_name(purged_text.LESSON, lesson.identity))
        else:
            found.add(purged_text.of_point(lesson.rule))
    for candidate in candidates:
        if candidate.kind == CORRECTION:
            found |= {purged_text.of_point(candidate.excerpt), *purged_text.of_phrases([candidate.excerpt])}
        else:
            found.add(purged_text.of_name(purged_text.CANDIDATE, " ".join(candidate.command.split())))
    marks.add_erased(ctx.db, found, now)


def holds_failure(ctx: Context, event: Event, diagnosis: Diagnosis) -> bool:
    """Whether a purge that came after this failure would have erased it."""
    found = marks.erased_after(ctx.db, event.at)
    if not found:
        return False
    call = scrubbed(ctx.settings, event.call, with_output=True)
    patterns = [diagnosis.signature, diagnose(call).signature, *map(signature_of, diagnosis.findings)]
    names = {purged_text.of_name(purged_text.PATTERN, ctx.settings.redact(name)) for name in patterns}
    names.add(purged_text.of_name(purged_text.CANDIDATE, " ".join(shortened(call.command, LONGEST_COMMAND).split())))
    texts = (call.command, trimmed(call.output, diagnosis.line), diagnosis.signature)
    return not found.isdisjoint(names) or any(purged_text.has_phrase(found, text) for text in texts)


def holds_text(ctx: Context, event: Event, text: str) -> bool:
    found = marks.erased_after(ctx.db, event.at)
    return bool(found) and purged_text.has_phrase(found, text)


def holds_correction(ctx: Context, event: Event, excerpt: str) -> bool:
    found = marks.erased_after(ctx.db, event.at)
    return bool(found) and (purged_text.has_phrase(found, excerpt) or purged_text.makes_point(found, excerpt))


def holds_lesson(ctx: Context, event: Event, identity: int) -> bool:
    return purged_text.of_name(purged_text.LESSON, identity) in marks.erased_after(ctx.db, event.at)
