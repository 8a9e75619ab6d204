"""Finds phrases, written as correction_cues.py describes, among a sentence's words."""

from __future__ import annotations

from myerror.core.speech.own_prose import BREAK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

_LONGEST_GAP = 5
_LINKS = frozenset(("and", "but", "so", "now", "also", "then", "ok", "okay", "no", "hey", "oh", "well", "actually"))


class Cues:
    """Phrases by their first word, so that most words cost one look-up."""

    __slots__ = ("_by_first_word",)

    def __init__(self, kinds: Mapping[str, str]) -> None:
        self._by_first_word: dict[str, list[tuple[str, str, str]]] = {}
        for kind, phrases in kinds.items():
            for phrase in phrases.strip().split("\n"):
                anchor, _, rest = phrase.partition(" ") if phrase[0] == "^" else ("", "", phrase)
                first, _, rest = rest.partition(" ")
                row = (kind, anchor, rest)
                for word in first.split("|"):
                    self._by_first_word.setdefault(word, []).append(row)

    def find(self, words: list[str], *, opens_prompt: bool) -> Iterator[tuple[str, int]]:
        """(kind, place) of each phrase found."""
        for at, word in enumerate(words):
            for kind, anchor, rest in self._by_first_word.get(word, ()):
                if anchor == "^" and words[at - 1] != BREAK and words[at - 1] not in _LINKS:
                    continue
                if anchor == "^^" and not (opens_prompt and is_opening(words, at)):
                    continue
                if _matches(rest.split(), words, at + 1):
                    yield kind, at


def is_opening(words: list[str], at: int) -> bool:
    """Only small words such as "ok, so" come before."""
    return at < 6 and all(word == BREAK or word in _LINKS for word in words[:at])


def _matches(steps: list[str], words: list[str], at: int) -> bool:
    for done, step in enumerate(steps):
        if step == "*":
            for skip in range(at, min(at + _LONGEST_GAP + 1, len(words))):
                if _matches(steps[done + 1 :], words, skip):
                    return True
                if words[skip] == BREAK:
                    break
            return False
        if at >= len(words) or not _fits(step, words[at]):
            return False
        at += 1
    return True


def _fits(step: str, word: str) -> bool:
    if step[0] == "!":
        return word != BREAK and not _fits(step[1:], word)
    choices = step.split("|")
    return word in choices or any(choice[0] == "-" and word[2:].endswith(choice[1:]) for choice in choices)
