"""Recent answers of a pure function, bounded by the size of what was asked.

`functools.lru_cache` bounds only their number, and the parse of one long command can take many megabytes.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OVERHEAD = 100


class Recent:
    """Two generations, so that filling up never drops the answers that were just given."""

    __slots__ = ("_budget", "_new", "_old", "_used")

    def __init__(self, characters: int) -> None:
        self._budget, self._used = characters, 0
        self._new: dict[object, Any] = {}
        self._old: dict[object, Any] = {}

    def get(self, question: object) -> Any:
        answer = self._new.get(question)
        return self._old.get(question) if answer is None else answer

    def keep(self, question: object, answer: object, characters: int) -> None:
        self._used += characters + _OVERHEAD
        if self._used > self._budget:
            self._old, self._new, self._used = self._new, {}, characters
        self._new[question] = answer
