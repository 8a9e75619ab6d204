"""How relevant a lesson is to a prompt.

A lesson scores the weights of the words that it shares with one passage of the prompt. One distinctive title word is
worth 1 in a store of any size, which is why one floor serves them all: BM25 gives a store's only lesson about zero.
"""

from __future__ import annotations

from math import log, log2

from myerror.core.recall.words import FULL_WEIGHT, word_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

POSTINGS_BUDGET = 2500  # Index rows read for one prompt, which bounds the time at any store size.
SHORTLIST_MARGIN = 30  # The shortlist is picked on the rarest words only, so it is longer than what is asked for.
_MOST_LEADS = 40
_MOST_CHARACTERS = 32_000  # Of a longer prompt, the two ends are read.
_PASSAGE = 16  # Words count together only when they are this close.
_FLOOR = 0.8
_FLOOR_FOR_HALF = 0.65  # For a lesson that has half the words of a short prompt.
_SHORT_PROMPT = 6
_FLOOR_PER_DOUBLING = 0.4  # More words are more chances to match by accident.
_MORE_THAN_ONE_WORD = 1.01  # Past a short prompt, a single shared word is usually a coincidence, however distinctive.
_FLOOR_AT_THE_ENDS = 1.5  # What comes before or after a long paste is usually the request.
_IMAGINED_LESSONS = 1000  # Three lessons out of five with one word do not make it a common word.
_RARE = 3


class Query:
    """A prompt's words, and where each one stands."""

    __slots__ = ("_length", "places")

    def __init__(self, text: str) -> None:
        if len(text) > _MOST_CHARACTERS:
            text = f"{text[: _MOST_CHARACTERS // 2]} {text[-_MOST_CHARACTERS // 2 :]}"
        words = word_numbers(text)
        self._length = len(words)
        self.places: dict[int, list[int]] = {}
        for place, word in enumerate(words):
            self.places.setdefault(word, []).append(place)

    def leads(self, frequencies: Mapping[int, int], total: int) -> dict[int, float]:
        """The words to look lessons up by, with their rarity: the rarest, with those at the prompt's ends favoured."""
        by_rarity = sorted(frequencies, key=frequencies.__getitem__)
        last = self._length - _PASSAGE
        at_ends = [word for word in by_rarity if self.places[word][0] < _PASSAGE or self.places[word][-1] >= last]
        chosen: dict[int, float] = {}
        spent = 0
        for words in (at_ends, by_rarity):
            for word in words:
                if word in chosen:
                    continue
                if chosen and (spent + frequencies[word] > POSTINGS_BUDGET or len(chosen) == _MOST_LEADS):
                    break
                spent += frequencies[word]
                chosen[word] = _rarity(frequencies[word], total)
        return chosen

    def rank(
        self, lessons: Mapping[int, Mapping[int, int]], frequencies: Mapping[int, int], total: int
    ) -> list[tuple[int, float]]:
        """(lesson id, score) for the lessons over the floor, best first, and the newer first among equals."""
        searched = set(self.leads(frequencies, total) if len(self.places) <= _PASSAGE else ())
        ranked = []
        for lesson_id, weights in lessons.items():
            shared = {word: weight / FULL_WEIGHT for word, weight in weights.items() if word in frequencies}
            # In a short prompt, common words keep their worth if hardly any other lesson makes as much of them.
            found_by = searched.intersection(shared)
            if not found_by or _rivals(weights, found_by, lessons) > _RARE:
                shared = {word: worth * _rarity(frequencies[word], total) for word, worth in shared.items()}
            score = self._best_passage(shared)
            if score:
                # Of two lessons that share the same words, the one that says less besides is more to the point.
                focus = sum(weights[word] for word in shared) / sum(weights.values())
                ranked.append((score * (1 + focus / 4), lesson_id))
        return [(lesson_id, score) for score, lesson_id in sorted(ranked, reverse=True)]

    def _best_passage(self, shared: Mapping[int, float]) -> float:
        """The highest score of a passage that is over its floor, or 0."""
        floor = _floor(len(self.places), len(shared))
        floor_at_ends = min(floor, _FLOOR_AT_THE_ENDS)
        if sum(shared.values()) < floor_at_ends:
            return 0.0
        # A word's first and last few places are enough, and keep a word that is repeated all over cheap.
        hits = sorted(
            [(place, word) for word in shared for place in self.places[word][:3] + self.places[word][3:][-2:]]
        )
        best = score = 0.0
        times = dict.fromkeys(shared, 0)
        first = 0
        for place, word in hits:
            score += 0 if times[word] else shared[word]
            times[word] += 1
            while place - hits[first][0] >= _PASSAGE:
                left = hits[first][1]
                times[left] -= 1
                score -= 0 if times[left] else shared[left]
                first += 1
            if score > best:
                at_end = place < _PASSAGE or hits[first][0] >= self._length - _PASSAGE
                best = score if score >= (floor_at_ends if at_end else floor) else best
        return best


def _floor(words: int, shared: int) -> float:
    """What a passage must score in a prompt of this many different words, of which the lesson has `shared`."""
    if words <= _SHORT_PROMPT:
        return _FLOOR_FOR_HALF if words <= 2 * shared else _FLOOR
    return max(_MORE_THAN_ONE_WORD, _FLOOR + _FLOOR_PER_DOUBLING * log2(words / _SHORT_PROMPT))


def _rivals(weights: Mapping[int, int], words: set[int], lessons: Mapping[int, Mapping[int, int]]) -> int:
    """How many lessons make as much of these words as this one does, itself included."""
    return sum(all(other.get(word, 0) >= weights[word] for word in words) for other in lessons.values())


def _rarity(lessons: int, total: int) -> float:
    """1 for a word in a few lessons, and toward 0 for a word in all of a large store."""
    total += _IMAGINED_LESSONS
    return min(1.0, log(total / lessons) / log(total / _RARE))
