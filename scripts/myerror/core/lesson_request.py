"""What a person asks `learn` to record, checked before anything is stored."""

from __future__ import annotations

from dataclasses import dataclass, fields

from myerror.core.errors import InputError
from myerror.core.guards.guard import Guard
from myerror.core.guards.reviewed_guard import reviewed_guard
from myerror.core.ids import candidate_number, lesson_number
from myerror.core.lesson import CONFIDENCE, GLOBAL, GUARD_LIFETIME, PROJECT
from myerror.core.storable import storable
from myerror.core.times import DAY

_LONGEST_TEXT = 20_000
_LONGEST_TTL_DAYS = 36_500
_LEVEL_OF = {str(number): level for level, number in CONFIDENCE.items()}  # as `lessons --json` prints them


@dataclass
class LessonRequest:
    """Every field is text as it was typed; empty means not given."""

    title: str = ""
    cause: str = ""
    rule: str = ""
    verified: str = ""
    candidate_id: str = ""
    scope: str = ""
    tags: str = ""
    confidence: str = ""
    subject: str = ""
    pattern: str = ""
    revises: str = ""
    guard_tool: str = ""
    guard_match: str = ""
    guard_pattern: str = ""
    guard_unless: str = ""
    replacement: str = ""
    guard_class: str = ""
    guard_ttl_days: str = ""

    @property
    def candidate(self) -> int | None:
        return candidate_number(self.candidate_id) if self.candidate_id else None

    @property
    def predecessor(self) -> int | None:
        return lesson_number(self.revises) if self.revises else None

    def guard(self) -> Guard | None:
        parts = (self.guard_tool, self.guard_match, self.guard_pattern, self.guard_unless)
        if not any((*parts, self.guard_class, self.replacement)):
            return None
        if not self.guard_pattern:
            raise InputError("a guard needs --guard-pattern: what it should match")
        return reviewed_guard(*parts, self.replacement, self.guard_class)

    def guard_expiry(self, now: float) -> float | None:
        if not self.guard_ttl_days:
            return now + GUARD_LIFETIME
        days = self.guard_ttl_days
        if not (days.isdecimal() and len(days) < 9 and int(days) <= _LONGEST_TTL_DAYS):
            raise InputError(f"--guard-ttl-days must be a whole number of days, or 0 for never, not {days!r}")
        return now + int(days) * DAY if int(days) else None


KEYS = tuple(field.name for field in fields(LessonRequest))


def request_from(given: object) -> LessonRequest:
    if not isinstance(given, dict):
        raise InputError("a lesson must be a JSON object")
    request = LessonRequest()
    for key, value in given.items():
        name = str(key).lstrip("-").replace("-", "_")
        if name not in KEYS:
            raise InputError(f"unknown key {key!r}; the keys are {', '.join(KEYS)}")
        setattr(request, name, _text(name, value))
    request.scope, request.confidence = request.scope.lower(), request.confidence.lower()
    request.confidence = _LEVEL_OF.get(request.confidence, request.confidence)
    _check(request)
    return request


def _text(name: str, value: object) -> str:
    if name == "tags" and isinstance(value, (list, tuple)) and all(isinstance(tag, str) for tag in value):
        value = ", ".join(value)
    if name in ("candidate_id", "revises", "guard_ttl_days", "confidence") and type(value) in (int, float):
        value = str(value).removesuffix(".0")
    if value is not None and not isinstance(value, str):
        raise InputError(f"{name} must be text, not {value!r:.40}")
    if len(value or "") > _LONGEST_TEXT:
        raise InputError(f"{name} is over {_LONGEST_TEXT:,} characters; a lesson should fit in a few lines")
    return storable(value).strip()


def _check(request: LessonRequest) -> None:
    missing = [f"--{name}" for name in ("title", "cause", "rule") if not getattr(request, name)]
    if not (request.verified or request.candidate_id):
        missing.append("evidence (--verified TEXT, or the --candidate-id of a failure that recovered)")
    if missing:
        raise InputError(f"a lesson needs {', '.join(missing)}")
    if request.scope not in ("", PROJECT, GLOBAL):
        raise InputError(f"--scope must be project or global, not {request.scope!r}")
    if request.confidence and request.confidence not in CONFIDENCE:
        raise InputError(f"--confidence must be low, medium or high, not {request.confidence!r}")
    request.guard()
    request.guard_expiry(0)
