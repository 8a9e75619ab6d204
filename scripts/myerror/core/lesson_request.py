"""What a person asks `learn` to record, checked before anything is stored."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace

from myerror.core.guards.reviewed import reviewed_guard
from myerror.core.inputs import InputError, candidate_number, lesson_number, storable
from myerror.core.model import CONFIDENCE, GLOBAL, GUARD_LIFETIME, PROJECT, Guard, Lesson
from myerror.core.times import DAY

NO_GUARD = "none"  # As `guard_tool`, it has a revision drop the guard that it would inherit.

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

    @property
    def mentions_guard(self) -> bool:
        return any(getattr(self, key) for key in GUARD_KEYS)

    def completed_from(self, predecessor: Lesson) -> LessonRequest:
        """This revision, with its predecessor's words and guard flags wherever it gives none."""
        words = {name: getattr(self, name) or getattr(predecessor, name) for name in ("title", "cause", "rule")}
        request = replace(self, **words)
        if not predecessor.guard_json or predecessor.guard().automatic or self.guard_tool.lower() == NO_GUARD:
            return request
        old = _flags_of(predecessor.guard())
        # Advice that the old rule gave and the new one does not would contradict the new one.
        advice = old["replacement"].partition(" ")[0].casefold()
        outdated = advice in predecessor.rule.casefold() and advice not in request.rule.casefold()
        if outdated:
            old["replacement"] = ""
        if not (self.mentions_guard or outdated):
            return request
        if any(getattr(self, key).lower() not in ("", old[key].lower()) for key in ("guard_tool", "guard_match")):
            # An exemption, a match and a fix for one kind of call mean nothing for another.
            kept = ["guard_class", *([] if self.guard_pattern else ["guard_pattern"])]
            old = {key: old[key] for key in kept}
        return replace(request, **{key: getattr(self, key) or value for key, value in old.items()})

    def guard(self) -> Guard | None:
        parts = (self.guard_tool, self.guard_match, self.guard_pattern, self.guard_unless)
        if not self.mentions_guard or (self.revises and self.guard_tool.lower() == NO_GUARD):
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
GUARD_KEYS = ("guard_tool", "guard_match", "guard_pattern", "guard_unless", "replacement", "guard_class")


def _flags_of(guard: Guard) -> dict[str, str]:
    match = "exact" if guard.kind.startswith("whole_") else guard.kind
    spec = guard.reviewed or {}
    texts = (spec["pattern"], spec["unless"], guard.replacement)
    return dict(zip(GUARD_KEYS, (guard.tool, match, *texts, guard.guard_class)))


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
    missing = [f"--{name}" for name in ("title", "cause", "rule") if not (getattr(request, name) or request.revises)]
    if not (request.verified or request.candidate_id):
        missing.append("evidence (--verified TEXT, or the --candidate-id of a failure that recovered)")
    if missing:
        raise InputError(f"a lesson needs {', '.join(missing)}")
    if request.scope not in ("", PROJECT, GLOBAL):
        raise InputError(f"--scope must be project or global, not {request.scope!r}")
    if request.confidence and request.confidence not in CONFIDENCE:
        raise InputError(f"--confidence must be low, medium or high, not {request.confidence!r}")
    if not request.revises:  # A revision's guard is checked once its predecessor has filled the gaps.
        request.guard()
    request.guard_expiry(0)
