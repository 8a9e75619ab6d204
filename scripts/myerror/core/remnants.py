"""Recognising a lesson's or a candidate's text where nothing records that it came from there."""

from __future__ import annotations

import re
from collections.abc import Iterable

from myerror.core.candidate import CORRECTION, Candidate
from myerror.core.lesson import Lesson
from myerror.core.recall.everyday_words import EVERYDAY, VAGUE
from myerror.core.recall.stop_words import STOP_WORDS

MASK = "[purged]"

_SHORTEST_PHRASE = 24  # anything shorter, such as `git status`, is everybody's
_SHORTEST_OWN_PHRASE = 8  # of what a person wrote to describe the lesson
_WORD = re.compile(r"\w[\w-]{3,}\w")
_NAME_LIKE = re.compile(r"[^\W\d_].*\d|\d.*[^\W\d_]|[A-Z]{6}|\d{6}|.{14}")
_VERSIONED_PROGRAM = re.compile(r"(?i)(?:python|pypy|sqlite|base|sha|utf-?|int|uint|float|node|php|http|oauth)\d{1,3}")
# A password need not look like one, but what stands near one of these words in a sentence may be one.
_NEAR_A_SECRET = re.compile(
    r"(?i)(?:pass(?:w|phrase|code|\b)|secret|credential|login|\bpin\b|code ?name|senha|contrase|mot de passe|kennwort)"
    r"\w*((?:[^\n.;]|\.\S){0,80})"
)
_WITH_SYMBOLS = re.compile(r"(?<![^\s'\"`=:])[\w!#$%&*@^+]{0,40}\w[!#$%&*@^+]{1,4}\w[\w!#$%&*@^+]{0,40}")
_ORDINARY = frozenset(f"{EVERYDAY} {VAGUE} redacted omitted purged password".split()) | STOP_WORDS
_SHORTEST_WORD = 5
_LONG_WORD = 8  # A shorter piece is matched only as a whole word.


def texts_of(lesson: Lesson) -> list[str]:
    """The fields that hold a person's or a tool's words."""
    texts = [lesson.title, lesson.rule, lesson.tags, lesson.subject, lesson.signature, lesson.repair]
    texts += [lesson.wrong or "", lesson.fix or "", lesson.guard_trigger]
    return texts if lesson.automatic else [*texts, lesson.cause, lesson.verified]  # the plugin wrote those two


def pieces_of(versions: Iterable[Lesson]) -> set[str]:
    """Whole sentences, and words that look like names, keys or passwords. In lower case."""
    pieces = set()
    for lesson in versions:
        described = () if lesson.automatic else (lesson.title, lesson.cause, lesson.rule)
        for text in texts_of(lesson):
            pieces |= _pieces(text, _SHORTEST_OWN_PHRASE if text in described else _SHORTEST_PHRASE)
    return pieces


def pieces_of_candidate(candidate: Candidate) -> set[str]:
    """An error line is the tool's, and everybody's, so only its words count."""
    said = candidate.kind == CORRECTION
    pieces = _pieces(candidate.excerpt, _SHORTEST_OWN_PHRASE if said else len(candidate.excerpt) + 1)
    return pieces | _pieces(candidate.command, _SHORTEST_PHRASE) | _pieces(candidate.fix or "", _SHORTEST_PHRASE)


def uncommon_words(text: str) -> set[str]:
    """In lower case."""
    words = {word for word in re.findall(r"\w+", text.lower()) if len(word) >= _SHORTEST_WORD}
    return {word for word in words if _ORDINARY.isdisjoint((word, word[:-1], word[:-2], word[:-3]))}


def _pieces(text: str, shortest_whole: int) -> set[str]:
    pieces = {text} if len(text) >= shortest_whole else set()
    pieces.update(word for word in _WORD.findall(text) if _NAME_LIKE.search(word))
    pieces.update(word for word in _WITH_SYMBOLS.findall(text) if len(word) >= _SHORTEST_WORD)
    pieces |= uncommon_words(" ".join(_NEAR_A_SECRET.findall(text)))
    return {piece.lower() for piece in pieces if not _VERSIONED_PROGRAM.fullmatch(piece)} - _ORDINARY


def pieces_in(pieces: set[str], texts: Iterable[str]) -> set[str]:
    joined = "\n".join(texts).lower()
    return {piece for piece in pieces if piece in joined and re.search(_expression(piece), joined)}


def masked(text: str, pieces: set[str]) -> str:
    for piece in sorted(pieces_in(pieces, [text]), key=len, reverse=True):
        text = re.sub(_expression(piece), MASK, text, flags=re.IGNORECASE)
    return text


def _expression(piece: str) -> str:
    is_short_word = len(piece) < _LONG_WORD and piece.isalpha()
    return rf"(?<![^\W_]){piece}(?![^\W_])" if is_short_word else re.escape(piece)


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
