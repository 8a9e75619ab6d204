"""Scrubbing text that was stored before the user added a redaction setting."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from myerror.app.context import Context
from myerror.app.upkeep import back_up
from myerror.core import lifecycle
from myerror.core.keys import fingerprint
from myerror.core.model import Lesson
from myerror.core.redaction.secrets import masked, user_patterns
from myerror.core.settings import Settings
from myerror.store import db as database
from myerror.store import erase, ledger, lessons, notes

_TEXTS = (
    "title",
    "cause",
    "rule",
    "verified",
    "tags",
    "subject",
    "wrong",
    "fix",
    "signature",
    "repair",
    "quote",
    "written_in",
)
_LARGEST_IN_A_HOOK = 1_000_000  # Bytes of database. A larger one waits for a command, which has the time.


def mask_of(settings: Settings) -> Callable[[str], str]:
    return partial(masked, patterns=_patterns(settings))


def is_due(directory: str, settings: Settings) -> bool:
    return _marks(settings) != erase.masks_applied(directory)


def catch_up(ctx: Context, now: float, *, in_hook: bool = False) -> None:
    """Scrub for a setting that was written into settings.json by hand. Call it outside a transaction."""
    if not (ctx.directory and is_due(ctx.directory, ctx.settings)) or ctx.settings.unsafe_to_store:
        return
    if in_hook and os.path.getsize(database.path_in(ctx.directory)) > _LARGEST_IN_A_HOOK:
        return
    try:
        held = scrub(ctx, now, rules_too=False)
        if held:
            labels = ", ".join(lesson.label for lesson in held[:5])
            advice = "Run `my-error config --yes` to scrub those too."
            notes.leave_notice(ctx.directory, f"my-error: your redaction settings match the rule of {labels}. {advice}")
    except Exception as error:
        if not (database.is_busy(error) or database.is_disk_trouble(error)):  # It stays due.
            raise


def scrub(ctx: Context, now: float, *, rules_too: bool) -> list[Lesson]:
    """Returns the lessons that were left whole, because their rule or guard would have changed."""
    held: list[Lesson] = []
    if _patterns(ctx.settings):
        mask = lru_cache(maxsize=1024)(mask_of(ctx.settings))
        changes = ctx.db.total_changes
        with database.writing(ctx.db):
            held = _scrub_database(ctx, mask, now, rules_too)

        def holds_text(text: str) -> bool:
            return mask(text) != text

        erase.remove_waiting_files(ctx.directory, now, holds_text)
        if ctx.db.total_changes > changes or erase.any_copy_holds(ctx.directory, holds_text):
            erase.remove_copies(ctx.directory)
            erase.rebuild(ctx.db, ctx.directory)
            back_up(ctx)
    erase.note_masks_applied(ctx.directory, _marks(ctx.settings))
    return held


def texts_in(lesson: Lesson) -> set[str]:
    return {getattr(lesson, name) or "" for name in _TEXTS} | _guard_texts(lesson)


def _scrub_database(ctx: Context, mask: Callable[[str], str], now: float, rules_too: bool) -> list[Lesson]:
    held = []
    for fact in lessons.facts(ctx.db, None):
        if any(mask(text) != text for text in texts_in(fact)):
            ledger.discard(ctx.db, fact.id)
    for lesson in lessons.everything(ctx.db):
        if not rules_too and any(mask(text) != text for text in (lesson.rule, *_guard_texts(lesson))):
            held.append(lesson)
            continue
        before = ledger.snapshot(lesson)
        erase.rewrite_snapshots(ctx.db, lesson.id, partial(_masked_lesson, mask))
        if ledger.snapshot(_masked_lesson(mask, lesson)) != before:
            ledger.save(ctx.db, lesson, now, "trimmed", "a redaction setting was added")
    # A lesson finds its mistakes by their pattern's name, so that name must stay the same in both.
    names = {lesson.signature for lesson in held}
    erase.mask_loose_text(ctx.db, lambda text: text if text in names else mask(text))
    return held


def _masked_lesson(mask: Callable[[str], str], lesson: Lesson) -> Lesson:
    if lesson.automatic and lesson.live and mask(lesson.rule) != lesson.rule:
        lifecycle.move(lesson, "retired")  # It would tell Claude to run a placeholder.
    loses_guard = any(mask(text) != text for text in _guard_texts(lesson))
    if loses_guard:
        lesson.guard_json, lesson.guard_trigger, lesson.guard_expires_at = "", "", None
    rule = lesson.rule
    for name in _TEXTS:
        if text := getattr(lesson, name):
            setattr(lesson, name, mask(text))
    # `repair` is a rule or a replacement in lower case, where a pattern for capitals no longer finds it.
    if not lesson.automatic and (loses_guard or lesson.rule != rule):
        lesson.repair = " ".join(lesson.rule.casefold().split())
    return lesson


def _guard_texts(lesson: Lesson) -> set[str]:
    return set(_strings(lesson.check.spec)) if lesson.check else set()


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (list, dict)):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


def _patterns(settings: Settings) -> list[str]:
    values = settings.values
    return user_patterns(settings.patterns, emails=values["mask_emails"] == "on", ips=values["mask_ips"] == "on")


def _marks(settings: Settings) -> set[str]:
    return {str(fingerprint(pattern)) for pattern in _patterns(settings)}
