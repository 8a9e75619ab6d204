"""What the API hands back. These are copies: changing one changes nothing in the store."""

from __future__ import annotations

from dataclasses import dataclass, fields

from myerror.core.model import Lesson as StoredLesson


@dataclass(frozen=True)
class Lesson:
    id: str
    state: str
    source: str
    scope: str
    title: str
    cause: str
    rule: str
    confidence: float


@dataclass(frozen=True)
class KnownIssue:
    cause: str
    count: int


@dataclass(frozen=True)
class Advice:
    text: str  # for the model's context; empty if nothing is relevant
    lessons: tuple[Lesson, ...]
    known_issues: tuple[KnownIssue, ...]
    receipt: str


@dataclass(frozen=True)
class Report:
    counted: bool  # False if the receipt had been reported before
    failure: str | None  # the id to give `resolve`

    def __bool__(self) -> bool:
        return self.counted


def copy_of(lesson: StoredLesson) -> Lesson:
    return Lesson(lesson.label, *(getattr(lesson, field.name) for field in fields(Lesson)[1:]))
