"""Erasing a lesson's or a candidate's text from every byte of the data directory."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import partial

from myerror.app.context import Context, candidate_named, lesson_named
from myerror.app.lifecycle import erased, revisions
from myerror.app.upkeep import back_up
from myerror.core.inputs import candidate_number
from myerror.core.model import CORRECTION, Candidate, Lesson
from myerror.core.redaction import purged_text
from myerror.store import backups, erase, evidence, ledger, lessons
from myerror.store import db as database


@dataclass(frozen=True)
class Purged:
    lesson: Lesson
    also_in: list[Lesson]  # other lessons whose own words repeat some of its text


def purge(ctx: Context, typed_id: object, now: float) -> Purged:
    """It can be run again, which finishes a purge that was interrupted."""
    pieces: set[str] = set()
    also_in: list[Lesson] = []
    with database.writing(ctx.db):
        lesson = lesson_named(ctx, typed_id, even_purged=True)
        if not lesson.purged:
            pieces, also_in = _erase_from_database(ctx, lesson, now)
            backups.note_forgotten(ctx.directory, lesson.id)
    _erase_from_files(ctx, pieces, now)
    return Purged(lesson_named(ctx, lesson.id, even_purged=True), also_in)


def purge_candidate(ctx: Context, typed_id: object, now: float) -> list[Lesson]:
    """Returns the lessons whose own words repeat some of its text. Like `purge`, it can be run again."""
    pieces: set[str] = set()
    also_in: list[Lesson] = []
    with database.writing(ctx.db):
        if not erase.candidate_is_gone(ctx.db, candidate_number(typed_id)):
            pieces, also_in = _erase_candidate(ctx, candidate_named(ctx, typed_id), now)
    _erase_from_files(ctx, pieces, now)
    return also_in


def _erase_from_files(ctx: Context, pieces: set[str], now: float) -> None:
    erase.remove_copies(ctx.directory)
    spooled = pieces | {json.dumps(piece, ensure_ascii=plain)[1:-1] for piece in pieces for plain in (True, False)}
    erase.remove_waiting_files(ctx.directory, now, lambda text: bool(purged_text.pieces_in(spooled, [text])))
    erase.rebuild(ctx.db, ctx.directory)
    back_up(ctx)


def _erase_candidate(ctx: Context, candidate: Candidate, now: float) -> tuple[set[str], list[Lesson]]:
    """Returns the pieces of its text that were masked elsewhere, and the lessons that still hold some."""
    telling = purged_text.pieces_of_candidate(candidate)
    others = lessons.everything(ctx.db)
    # Whoever purges a candidate has seen a secret in it, and that may be any word but the name of a tool or a job.
    public = [*erase.names_of_jobs(ctx.db), *(lesson.tags for lesson in others)]
    typed = candidate.excerpt if candidate.kind == CORRECTION else candidate.command.partition(" ")[2]
    pieces = telling | (purged_text.uncommon_words(typed) - purged_text.uncommon_words(" ".join(public)))

    def without_copies(lesson: Lesson) -> Lesson:
        """A lesson keeps the failed command and its fix as evidence, which its rule and guard can do without."""
        copied = pieces if lesson.id == candidate.lesson_id else telling
        lesson.wrong, lesson.fix = (text and purged_text.masked(text, copied) for text in (lesson.wrong, lesson.fix))
        lesson.quote = purged_text.masked(lesson.quote, copied)
        if lesson.id == candidate.lesson_id and lesson.signature != lesson.title and not lesson.automatic:
            lesson.signature = purged_text.masked(lesson.signature, pieces)
        return lesson

    for lesson in others:
        before = ledger.snapshot(lesson)
        erase.rewrite_snapshots(ctx.db, lesson.id, without_copies)
        if ledger.snapshot(without_copies(lesson)) != before:
            ledger.save(ctx.db, lesson, now, "trimmed", f"{candidate.label} was purged")
    _discard_facts(ctx, pieces, {candidate.signature})
    erase.remove_candidate(ctx.db, candidate)
    # A lesson finds its mistakes by their pattern's name, so that name must stay the same in both.
    names = {lesson.signature for lesson in others}
    erase.mask_loose_text(ctx.db, lambda text: text if text in names else purged_text.masked(text, pieces))
    erased.remember(ctx, now, candidates=[candidate], pieces=telling)
    texts = {lesson: [*purged_text.texts_of(lesson), lesson.guard_json] for lesson in others}
    return pieces, [each for each in others if purged_text.pieces_in(pieces, texts[each])]


def _erase_from_database(ctx: Context, lesson: Lesson, now: float) -> tuple[set[str], list[Lesson]]:
    """Returns the pieces of text that were this lesson's alone, and the lessons that share the others."""
    versions = [entry.lesson for entry in ledger.of_lesson(ctx.db, lesson.id)]
    heirs = _disinherit(ctx, lesson, now)
    ledger.move(ctx.db, purged_text.tombstone(lesson), now, "purged")
    erase.rewrite_snapshots(ctx.db, lesson.id, purged_text.tombstone)
    erase.blank_notes(ctx.db, lesson.id)
    evidence.take_out_of_contexts(ctx.db, lesson.id)

    others = lessons.everything(ctx.db)
    removed = erase.remove_candidates_of(ctx.db, lesson.id)
    pieces = purged_text.pieces_of(versions).union(*map(purged_text.pieces_of_candidate, removed))
    signatures = {each.signature for each in versions} | {each.signature for each in removed}
    renamed = next((heir.signature for heir in heirs if heir.live), erase.NO_PATTERN)
    for signature in signatures - {other.signature for other in others}:
        if not erase.names_other_failures(ctx.db, signature):
            removed += erase.remove_pattern(ctx.db, signature, renamed)
            erased.remember(ctx, now, patterns=[signature])

    shared = {other: purged_text.pieces_in(pieces, purged_text.texts_of(other)) for other in others}
    own = pieces.difference(*shared.values())
    _discard_facts(ctx, own, signatures)
    erase.mask_loose_text(ctx.db, partial(purged_text.masked, pieces=own))
    erased.remember(ctx, now, lessons=versions, candidates=removed, pieces=own)
    return own, [other for other in others if shared[other]]


def _discard_facts(ctx: Context, pieces: set[str], signatures: set[str]) -> None:
    """Remove those that came of the erased failures, or repeat their text. A new failure can prove one again."""
    for fact in lessons.facts(ctx.db, None):
        is_shipped = fact.guard_expires_at is None  # Its words are the plugin's own.
        if not is_shipped and (
            fact.signature in signatures or purged_text.pieces_in(pieces, [fact.rule, fact.guard_json])
        ):
            ledger.discard(ctx.db, fact.id)


def _disinherit(ctx: Context, lesson: Lesson, now: float) -> list[Lesson]:
    """Take back what its revisions, and theirs, copied from it. Returns those revisions."""
    source = revisions.predecessor_of(ctx, lesson) or Lesson()
    waiting = []
    for heir in lessons.revisions_of(ctx.db, lesson.id):
        as_learned = vars(ledger.of_lesson(ctx.db, heir.id)[0].lesson)
        # What this lesson had itself copied is not its own to erase.
        waiting.append((heir, {name: value for name, value in as_learned.items() if value != getattr(source, name)}))
    heirs = []
    for heir, handed_down in waiting:
        copied = handed_down
        if not heir.purged:
            copied = {name: copied[name] for name in lessons.inherited_fields(ctx.db, heir.id) if name in copied}
            if copied:
                erase.rewrite_snapshots(ctx.db, heir.id, partial(_without, copied))
                ledger.save(ctx.db, _without(copied, heir), now, "trimmed", f"{lesson.label} was purged")
                heirs.append(heir)
        waiting += [(later, copied) for later in lessons.revisions_of(ctx.db, heir.id)]
    return heirs


def _without(copied: dict[str, object], heir: Lesson) -> Lesson:
    own = {"signature": heir.title, "repair": " ".join(heir.rule.casefold().split())}
    for name, value in copied.items():
        if name == "tags":  # more may have been added since
            heir.tags = heir.tags.replace(str(value), "").strip(", ")
        elif getattr(heir, name) == value:
            setattr(heir, name, own.get(name, getattr(Lesson, name)))
    return heir
