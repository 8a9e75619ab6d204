"""Erasing a lesson's text from every byte of the data directory."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from myerror.app.context import Context
from myerror.app.lifecycle import revisions
from myerror.app.lookup import lesson_named
from myerror.app.opening import back_up
from myerror.core import jsontext, remnants
from myerror.core.lesson import SUPERSEDED, Lesson
from myerror.store import backups, erase, evidence, ledger, lessons, lineage, timeline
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
    erase.remove_copies(ctx.directory)
    pieces |= {jsontext.dumps(piece)[1:-1] for piece in pieces}  # as the spool writes them
    erase.remove_waiting_files(ctx.directory, now, lambda text: bool(remnants.pieces_in(pieces, [text])))
    erase.rebuild(ctx.db)
    back_up(ctx)
    return Purged(lesson_named(ctx, lesson.id, even_purged=True), also_in)


def _erase_from_database(ctx: Context, lesson: Lesson, now: float) -> tuple[set[str], list[Lesson]]:
    """Returns the pieces of text that were this lesson's alone, and the lessons that share the others."""
    versions = [entry.lesson for entry in timeline.of_lesson(ctx.db, lesson.id)]
    heirs = _disinherit(ctx, lesson, now)
    lesson.state = SUPERSEDED
    ledger.save(ctx.db, remnants.tombstone(lesson), now, "purged")
    erase.rewrite_snapshots(ctx.db, lesson.id, remnants.tombstone)
    erase.blank_notes(ctx.db, lesson.id)
    evidence.take_out_of_contexts(ctx.db, lesson.id)

    others = lessons.everything(ctx.db)
    signatures = {each.signature for each in versions} | erase.remove_candidates_of(ctx.db, lesson.id)
    renamed = next((heir.signature for heir in heirs if heir.live), erase.NO_PATTERN)
    for signature in signatures - {other.signature for other in others}:
        if not erase.names_other_failures(ctx.db, signature):
            erase.remove_pattern(ctx.db, signature, renamed)

    pieces = remnants.pieces_of(versions)
    shared = {other: remnants.pieces_in(pieces, remnants.texts_of(other)) for other in others}
    own = pieces.difference(*shared.values())
    erase.mask_loose_text(ctx.db, partial(remnants.masked, pieces=own))
    return own, [other for other in others if shared[other]]


def _disinherit(ctx: Context, lesson: Lesson, now: float) -> list[Lesson]:
    """Take back what its revisions, and theirs, copied from it. Returns those revisions."""
    source = revisions.predecessor_of(ctx, lesson) or Lesson()
    waiting = []
    for heir in lineage.revisions_of(ctx.db, lesson.id):
        as_learned = vars(timeline.of_lesson(ctx.db, heir.id)[0].lesson)
        # What this lesson had itself copied is not its own to erase.
        waiting.append((heir, {name: value for name, value in as_learned.items() if value != getattr(source, name)}))
    heirs = []
    for heir, handed_down in waiting:
        copied = handed_down
        if not heir.purged:
            copied = {name: copied[name] for name in lineage.inherited_fields(ctx.db, heir.id) if name in copied}
            if copied:
                erase.rewrite_snapshots(ctx.db, heir.id, partial(_without, copied))
                ledger.save(ctx.db, _without(copied, heir), now, "trimmed", f"{lesson.label} was purged")
                heirs.append(heir)
        waiting += [(later, copied) for later in lineage.revisions_of(ctx.db, heir.id)]
    return heirs


def _without(copied: dict[str, object], heir: Lesson) -> Lesson:
    own = {"signature": heir.title, "repair": " ".join(heir.rule.casefold().split())}
    for name, value in copied.items():
        if name == "tags":  # more may have been added since
            heir.tags = heir.tags.replace(str(value), "").strip(", ")
        elif getattr(heir, name) == value:
            setattr(heir, name, own.get(name, getattr(Lesson, name)))
    return heir
