"""Whether two corrections, or a correction and a lesson, make the same point. When in doubt, they do not."""

from __future__ import annotations

import re
from functools import lru_cache

from myerror.core.corrections.own_prose import BREAK, plain_words
from myerror.core.recall.word_weights import worth
from myerror.core.recall.words import word_numbers

# How a correction is put, as against what it is about.
_MANNER = """told tell said asked meant forgot forget remember stop quit keep wrong times second third last repo project
thats youre doesnt didnt shouldnt directly disse falei pedi dije dicho dit demande gesagt detto chiesto nutilise pare
esqueceu olvidaste oublie vergessen dimenticato lugar REDACTED"""
_NOT_THE_POINT = frozenset(word_numbers(_MANNER))
_AGAINST = """not no dont never stop quit avoid instead than nao nunca vez lugar pas jamais lieu nicht kein keine nie
statt anstatt non mai invece"""
_FOR = "use always prefer usa usar utilise nimm benutze verwende sempre siempre toujours immer"
_STANCES = {**dict.fromkeys(_FOR.split(), 1), **dict.fromkeys(_AGAINST.split(), -1)}
_FILLING = ", a an the any of in this here repo repository project codebase always must should you your we"
_EMPTY = frozenset(_FILLING.split())
_SYNONYMS = {
    **dict.fromkeys(("never", "dont", "avoid", "instead", "mustnt", "shouldnt"), "not"),
    **dict.fromkeys(("create", "creating", "add", "adding", "making"), "make"),
    "using": "use",
}
_DOING = {"make", "use", "to", "for", "every", tuple(word_numbers("run"))}
_LONGEST = 2000
_OF_THE_SHORTER = 0.7
_OF_BOTH = 0.5
_ONE_WORD = 0.7


def same_point(a: str, b: str) -> bool:
    first, second = _stances(a), _stances(b)
    shared = first.keys() & second.keys()
    if any(first[word] * second[word] < 0 for word in shared):
        return False  # "npm, not pnpm" has every word of "pnpm, not npm".
    common = sum(map(_weight, shared))
    shorter, longer = sorted(sum(map(_weight, words)) for words in (first, second))
    if common < _ONE_WORD:
        return False
    agreed = [word for word in shared if first[word] * second[word] > 0 and worth(word) == 1]
    if len({first[word] for word in agreed}) == 2:
        return True  # Both are for one thing and against another.
    if common < _OF_THE_SHORTER * shorter:
        return False
    return common >= _OF_BOTH * longer or (len(shared) > 1 and common >= 2 * _ONE_WORD) or bool(agreed)


def same_rule(a: str, b: str) -> bool:
    """Whether two rules differ only in words that carry nothing. Taking one for another would lose it."""
    return _gist(a) == _gist(b)


def says_no_more(new: str, stored: str, trigger: str) -> bool:
    """For two rules with one trigger: whether the stored one, with that trigger, covers the new one."""
    said, known = (set(_gist(rule)) - set(_gist(trigger)) - _DOING for rule in (new, stored))
    if "not" in said or "not" in known:  # A ban with fewer words is a wider one.
        return "not" in said and known in (said, {"not"})
    return said <= known


def _gist(rule: str) -> list[object]:
    """Its words in their order, without their endings. Code and symbols stay as they are."""
    gist: list[object] = []
    for number, piece in enumerate(re.split(r"`([^`]*)`|(?<!\S)([^\w\s]+)(?!\S)", rule)):
        if number % 3:
            gist += [_stem(word) for word in (piece or "").split()]
        else:
            words = plain_words(re.sub(r"(?i)\bstop (?=\w+ing\b)", "never ", piece))
            gist += [_stem(_SYNONYMS.get(word, word)) for word in words if word not in _EMPTY]
    return gist


def _stem(word: str) -> object:
    return tuple(word_numbers(word)) or word if word.isalpha() and word != "make" else word


def telling_words(text: str) -> set[int]:
    """The words that say what a correction or a rule is about."""
    return {word for word in _stances(text) if _weight(word) > 0.5}


def _weight(word: int) -> float:
    """An everyday word counts for more than in recall: a correction may be about nothing else ("no comments")."""
    return min(1.0, 2.4 * worth(word) - 0.35)


@lru_cache(maxsize=256)  # A scan holds each new correction against the same recent ones.
def _stances(text: str) -> dict[int, int]:
    """Each word, with 1 if the text asks for it, -1 if it rejects it, and 0 if it does neither or both."""
    taken: dict[int, set[int]] = {}
    stance = 0
    for token in plain_words(text[:_LONGEST].replace(". ", ", ").replace("\n", ", ")):
        if token == BREAK:
            stance = 0
        elif token in _STANCES:
            stance = min(stance, _STANCES[token]) or _STANCES[token]  # "don't use" stays a rejection.
        else:
            for word in word_numbers(token):
                if word not in _NOT_THE_POINT:
                    taken.setdefault(word, set()).add(stance)
                    stance = 0 if _weight(word) > 0.5 else stance
    return {word: sum(stances) for word, stances in taken.items()}
