"""Whether reruns of one task disagree."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from myerror.core.errors import InputError


@dataclass(frozen=True)
class Consistency:
    groups: tuple[tuple[int, ...], ...]  # the positions of outputs that say the same, the largest group first

    @property
    def disagree(self) -> bool:
        return len(self.groups) > 1

    @property
    def agreement(self) -> float:
        """The largest group's share."""
        return len(self.groups[0]) / sum(map(len, self.groups))

    @property
    def note(self) -> str:
        if self.disagree:
            return f"The reruns gave {len(self.groups)} different answers. Check before using any, even the commonest."
        return "The reruns agree. That is no proof: a model can be wrong in the same way every time."

    def __bool__(self) -> bool:
        raise TypeError("agreement proves nothing, so this is neither true nor false; test `.disagree`")


def check_consistency(outputs: Iterable[object]) -> Consistency:
    """Flag reruns that differ in more than white space or the layout of JSON."""
    answers = [] if isinstance(outputs, (str, bytes, dict)) else list(outputs)
    if len(answers) < 2:
        raise InputError("check_consistency needs a list of at least two outputs")
    groups: dict[str, list[int]] = {}
    for position, answer in enumerate(answers):
        groups.setdefault(_essence(answer), []).append(position)
    return Consistency(tuple(sorted(map(tuple, groups.values()), key=len, reverse=True)))


def _essence(answer: object) -> str:
    with suppress(ValueError, TypeError, RecursionError):
        value = json.loads(answer) if isinstance(answer, str) else answer
        if isinstance(value, (dict, list, tuple)):
            return json.dumps(value, sort_keys=True)
    return " ".join(str(answer).split())
