"""Which texts mean much the same as a query, by a caller's embedding function."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import hypot, isfinite
from operator import mul

from myerror.core.inputs import InputError

Embed = Callable[[list[str]], Iterable[Iterable[float]]]  # one vector for each text


class Nearness:
    """Each text is embedded once. Vectors stay in memory: on a disk, they would outlive a purge."""

    def __init__(self, embed: Embed, floor: float) -> None:
        self._embed, self._floor = embed, floor
        self._known: dict[str, list[float]] = {}

    def nearest(self, query: str, texts: Mapping[int, str]) -> list[int]:
        """The keys of those whose cosine reaches the floor, nearest first."""
        if not (texts and query.strip()):
            return []
        before = self._known  # replaced and never changed, so threads can share it
        missing = [text for text in dict.fromkeys(texts.values()) if text not in before]
        vectors = [_unit(vector) for vector in self._embed([query, *missing])]
        if len(vectors) != 1 + len(missing):
            raise InputError(
                f"embed must return one vector for each text; it gave {len(vectors)} for {1 + len(missing)}"
            )
        asked, new = vectors[0], dict(zip(missing, vectors[1:]))
        known = {text: new[text] if text in new else before[text] for text in texts.values()}
        if any(len(vector) != len(asked) for vector in known.values()):
            raise InputError("embed must return vectors of one length")
        self._known = known
        cosines = {key: sum(map(mul, asked, known[text])) for key, text in texts.items()}
        return sorted((key for key in cosines if cosines[key] >= self._floor), key=lambda key: -cosines[key])


def _unit(vector: Iterable[float]) -> list[float]:
    try:
        numbers = list(map(float, vector))
    except (TypeError, ValueError):
        raise InputError("embed must take a list of texts, and return a list of numbers for each") from None
    length = hypot(*numbers)
    if not isfinite(length):
        raise InputError("embed returned a number that is not finite")
    return [number / length for number in numbers] if length else numbers
