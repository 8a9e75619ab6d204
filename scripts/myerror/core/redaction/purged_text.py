"""Recognising purged text: in other rows, and by fingerprints in history that is read later."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from myerror.core.corrections.similar import telling_words
from myerror.core.keys import fingerprint
from myerror.core.model import CORRECTION, Candidate, Lesson
from myerror.core.recall.word_weights import EVERYDAY, VAGUE
from myerror.core.recall.words import STOP_WORDS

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
    # The plugin wrote an automatic lesson's cause and evidence.
    return texts if lesson.automatic else [*texts, lesson.cause, lesson.verified, lesson.quote]


def pieces_of(versions: Iterable[Lesson]) -> set[str]:
    """Whole sentences, and words that look like names, keys or passwords. In lower case."""
    pieces = set()
    for lesson in versions:
        described = () if lesson.automatic else (lesson.title, lesson.cause, lesson.rule, lesson.quote)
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


CANDIDATE, LESSON, PATTERN = "candidate", "lesson", "pattern"
_PHRASE, _POINT = "phrase", "point"
_ANY_WORD = re.compile(r"\w+")
# Words get short fingerprints, which many other words share, so that an erased password cannot be found by guessing.
_PHRASE_BITS = 24
_POINT_BITS = 12
_SHARE_OF_A_POINT = 0.7


def of_name(kind: str, name: object) -> str:
    return f"{kind} {fingerprint(kind, str(name))}"


def of_phrases(phrases: Iterable[str]) -> set[str]:
    return {_of_words(words) for phrase in phrases if (words := _ANY_WORD.findall(phrase.lower()))}


def of_point(text: str) -> str:
    return " ".join([_POINT, *sorted({str(_short(str(word), _POINT_BITS)) for word in telling_words(text)})])


def has_phrase(traces: Collection[str], text: str) -> bool:
    words = _ANY_WORD.findall(text.lower())
    lengths = {int(trace.split()[1]) for trace in traces if trace.startswith(_PHRASE)}
    runs = (words[at : at + length] for length in lengths for at in range(len(words) - length + 1))
    return any(_of_words(run) in traces for run in runs)


def makes_point(traces: Collection[str], text: str) -> bool:
    """Whether the text says in other words what an erased correction or rule said."""
    said = set(of_point(text).split()[1:])
    for erased in (set(trace.split()[1:]) for trace in traces if trace.startswith(_POINT)):
        if said and (said == erased or len(said & erased) >= max(2, _SHARE_OF_A_POINT * min(len(said), len(erased)))):
            return True
    return False


def _of_words(words: list[str]) -> str:
    return f"{_PHRASE} {len(words)} {_short(' '.join(words), _PHRASE_BITS)}"


def _short(text: str, bits: int) -> int:
    return fingerprint(text) % (1 << bits)
