"""Live lessons that give different fixes for one thing."""

from __future__ import annotations

from dataclasses import dataclass

from myerror.core.lesson import Lesson


@dataclass(frozen=True)
class Conflict:
    shared: str  # "subject" or "trigger"
    about: str
    lessons: list[Lesson]  # oldest first

    @property
    def served(self) -> Lesson | None:
        return max((each for each in self.lessons if each.deliverable), key=lambda each: each.precedence, default=None)
