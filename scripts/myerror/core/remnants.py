"""Recognising a lesson's text where nothing records that it came from that lesson."""

from __future__ import annotations

import re
from collections.abc import Iterable

from myerror.core.lesson import Lesson

MASK = "[purged]"

_SHORTEST_PHRASE = 24  # anything shorter, such as `git status`, is everybody's
_SHORTEST_OWN_PHRASE = 8  # of what a person wrote to describe the lesson
_WORD = re.compile(r"\w[\w-]{6,}\w")
_NAME_LIKE = re.compile(r"[^\W\d_].*\d|\d.*[^\W\d_]|[A-Z]{6}")
_LONG_WORD = 14


def texts_of(lesson: Lesson) -> list[str]:
    """The fields that hold a person's or a tool's words."""
    texts = [lesson.title, lesson.rule, lesson.tags, lesson.subject, lesson.signature, lesson.repair]
    texts += [lesson.wrong or "", lesson.fix or "", lesson.guard_trigger]
    return texts if lesson.automatic else [*texts, lesson.cause, lesson.verified]  # the plugin wrote those two


def pieces_of(versions: Iterable[Lesson]) -> set[str]:
    """Whole sentences, and words that look like names, keys or ids. In lower case."""
    pieces = set()
    for lesson in versions:
        described = () if lesson.automatic else (lesson.title, lesson.cause, lesson.rule)
        for text in texts_of(lesson):
            if len(text) >= (_SHORTEST_OWN_PHRASE if text in described else _SHORTEST_PHRASE):
                pieces.add(text)
            pieces.update(word for word in _WORD.findall(text) if len(word) >= _LONG_WORD or _NAME_LIKE.search(word))
    return {piece.lower() for piece in pieces}


def pieces_in(pieces: set[str], texts: Iterable[str]) -> set[str]:
    joined = "\n".join(texts).lower()
    return {piece for piece in pieces if piece in joined}


def masked(text: str, pieces: set[str]) -> str:
    for piece in sorted(pieces_in(pieces, [text]), key=len, reverse=True):
        text = re.sub(re.escape(piece), MASK, text, flags=re.IGNORECASE)
    return text


def without_text(lesson: Lesson) -> Lesson:
    """The fields that stay are named one by one, so that a new field is left out by default."""
    blank = Lesson()
    for name in ("id", "project_id", "scope", "state", "source", "confidence", "predecessor_id", "created_at"):
        setattr(blank, name, getattr(lesson, name))
    return blank


def tombstone(lesson: Lesson) -> Lesson:
    blank = without_text(lesson)
    blank.purged = True
    return blank
