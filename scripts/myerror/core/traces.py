"""Fingerprints by which the past can be checked for what a purge erased, without keeping any of its text."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from myerror.core.fingerprint import fingerprint
from myerror.core.speech.similar import telling_words

CANDIDATE, LESSON, PATTERN = "candidate", "lesson", "pattern"
_PHRASE, _POINT = "phrase", "point"
_WORD = re.compile(r"\w+")
# Words get short fingerprints, which many other words share, so that an erased password cannot be found by guessing.
_PHRASE_BITS = 24
_POINT_BITS = 12
_SHARE_OF_A_POINT = 0.7


def of_name(kind: str, name: object) -> str:
    return f"{kind} {fingerprint(kind, str(name))}"


def of_phrases(phrases: Iterable[str]) -> set[str]:
    return {_of_words(words) for phrase in phrases if (words := _WORD.findall(phrase.lower()))}


def of_point(text: str) -> str:
    return " ".join([_POINT, *sorted({str(_short(str(word), _POINT_BITS)) for word in telling_words(text)})])


def has_phrase(traces: Collection[str], text: str) -> bool:
    words = _WORD.findall(text.lower())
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
