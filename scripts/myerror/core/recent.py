"""Recent answers of a pure function, bounded by the size of what was asked.

`functools.lru_cache` bounds only their number, and the parse of one long command can take many megabytes.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OVERHEAD = 100


class Recent(dict[object, "Any"]):
    """`recent[question]` is the answer, or None. It has two generations, so that filling up never drops the answers
    that were just given."""

    __slots__ = ("_budget", "_old", "_used")

    def __init__(self, characters: int) -> None:
        self._budget, self._used = characters, 0
        self._old: dict[object, Any] = {}

    def __missing__(self, question: object) -> Any:
        return self._old.get(question)

    def keep(self, question: object, answer: object, characters: int) -> None:
        self._used += characters + _OVERHEAD
        if self._used > self._budget:
            self._old, self._used = dict(self), characters
            self.clear()
        self[question] = answer
