"""What each word of a lesson is worth as evidence of its topic."""

from __future__ import annotations

from myerror.core.recall.common_words import EVERYDAY, VAGUE
from myerror.core.recall.words import FULL_WEIGHT, names, number, stem, word_numbers

# A small store cannot show which words are common, so that much is known beforehand.
_WORTH = {number(stem(word)): share for words, share in ((EVERYDAY, 0.45), (VAGUE, 0.25)) for word in words.split()}
_RULE = 0.7
_NAME_IN_A_RULE = 0.9  # A rule that names Alembic is about Alembic, whatever its title says.
_CAUSE = 0.3
_LEAST_FOR_A_TAG = 0.6  # A tag was chosen to be matched, even if it is an everyday word.


def worth(word: int) -> float:
    """1 for a distinctive word, and less for one that is in every other prompt."""
    return _WORTH.get(word, 1.0)


def weigh(*, title: str, cause: str, rule: str, tags: str) -> dict[int, int]:
    """Each word's number, with its weight in the most telling field that has it."""
    weights: dict[int, int] = {}
    for text, share, least in (
        (title, 1.0, 0.0),
        (tags, 1.0, _LEAST_FOR_A_TAG),
        (" ".join(names(rule)), _NAME_IN_A_RULE, 0.0),
        (rule, _RULE, 0.0),
        (cause, _CAUSE, 0.0),
    ):
        for word in word_numbers(text):
            weight = round(FULL_WEIGHT * share * max(least, worth(word)))
            weights[word] = max(weight, weights.get(word, 0))
    return weights
