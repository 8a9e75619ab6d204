"""What a person asks `learn` to record, checked before anything is stored."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields, replace

from myerror.core.guards.reviewed import reviewed_guard
from myerror.core.inputs import InputError, candidate_number, lesson_number, shortened, storable
from myerror.core.model import CONFIDENCE, GLOBAL, PROJECT, Guard, Lesson
from myerror.core.times import DAY
from myerror.core.triggers.form import EXAMPLE, as_typed, trigger_from

NONE = "none"  # As `guard_tool`, `when` or `unless`, it has a revision or an edit drop what it would inherit.

_LONGEST_TEXT = 20_000
_LONGEST_OWN_TITLE = 80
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
    quote: str = ""
    written_in: str = ""
    when: str = ""  # This and `unless` are JSON.
    unless: str = ""
    action: str = ""
    example: str = ""

    @property
    def candidate(self) -> int | None:
        return candidate_number(self.candidate_id) if self.candidate_id else None

    @property
    def predecessor(self) -> int | None:
        return lesson_number(self.revises) if self.revises else None

    @property
    def mentions_guard(self) -> bool:
        return any(getattr(self, key) for key in GUARD_KEYS)

    @property
    def mentions_trigger(self) -> bool:
        return any(getattr(self, key) for key in TRIGGER_KEYS)

    @property
    def drops_check(self) -> bool:
        return NONE in (self.guard_tool.lower(), self.when.lower())

    def completed_from(self, predecessor: Lesson) -> LessonRequest:
        """This revision or edit, with the old words, and the old trigger or guard flags, wherever it gives none."""
        words = {name: getattr(self, name) or getattr(predecessor, name) for name in ("title", "cause", "rule")}
        if not self.title and predecessor.title == title_for(predecessor.rule):
            words["title"] = title_for(words["rule"])
        request = replace(self, **words)
        if not predecessor.guard_json or predecessor.guard().automatic or self.drops_check:
            return request
        if "when" in predecessor.guard().spec:  # No flags can rebuild a guard from my-error 0.5.
            return request
        if predecessor.trigger:
            old = as_typed(predecessor.trigger) if self.mentions_trigger or self.example else {}
            return replace(request, **{key: getattr(self, key) or _text(key, value) for key, value in old.items()})
        return request if self.mentions_trigger else request._with_guard_flags_of(predecessor)

    def _with_guard_flags_of(self, predecessor: Lesson) -> LessonRequest:
        old = _flags_of(predecessor.guard())
        # Advice that the old rule gave and the new one does not would contradict the new one.
        advice = old["replacement"].partition(" ")[0].casefold()
        outdated = advice in predecessor.rule.casefold() and advice not in self.rule.casefold()
        if outdated:
            old["replacement"] = ""
        if not (self.mentions_guard or outdated):
            return self
        if any(getattr(self, key).lower() not in ("", old[key].lower()) for key in ("guard_tool", "guard_match")):
            # An exemption, a match and a fix for one kind of call mean nothing for another.
            kept = ["guard_class", *([] if self.guard_pattern else ["guard_pattern"])]
            old = {key: old[key] for key in kept}
        return replace(self, **{key: getattr(self, key) or value for key, value in old.items()})

    def guard(self) -> Guard | None:
        """Its trigger or its guard."""
        if self.when and self.when.lower() != NONE:
            unless = "" if self.unless.lower() == NONE else self.unless
            return Guard.of_rule(trigger_from(self.when, unless, self.action, self.example))
        if self.drops_check or not (self.mentions_guard or self.mentions_trigger):
            return None
        if self.mentions_trigger:
            raise InputError(f"unless and action need when, such as {EXAMPLE}; without a trigger, leave them out")
        if not self.guard_pattern:
            raise InputError("a guard needs --guard-pattern: what it should match")
        parts = (self.guard_tool, self.guard_match, self.guard_pattern, self.guard_unless)
        return reviewed_guard(*parts, self.replacement, self.guard_class)

    def guard_expiry(self, now: float) -> float | None:
        if not self.guard_ttl_days:
            return None
        days = self.guard_ttl_days
        if not (days.isdecimal() and len(days) < 9 and int(days) <= _LONGEST_TTL_DAYS):
            raise InputError(f"--guard-ttl-days must be a whole number of days, or 0 for never, not {days!r}")
        return now + int(days) * DAY if int(days) else None


KEYS = tuple(field.name for field in fields(LessonRequest))
GUARD_KEYS = ("guard_tool", "guard_match", "guard_pattern", "guard_unless", "replacement", "guard_class")
TRIGGER_KEYS = ("when", "unless", "action")


def title_for(rule: str) -> str:
    return shortened(" ".join(rule.split()), _LONGEST_OWN_TITLE)


def _flags_of(guard: Guard) -> dict[str, str]:
    match = "exact" if guard.kind.startswith("whole_") else guard.kind
    spec = guard.reviewed or {}
    texts = (spec["pattern"], spec["unless"], guard.replacement)
    return dict(zip(GUARD_KEYS, (guard.tool, match, *texts, guard.guard_class)))


def request_from(given: object) -> LessonRequest:
    request = changes_from(given)
    _check_completeness(request)
    if not request.revises:  # A revision's guard is checked once its predecessor has filled the gaps.
        request.title = request.title or title_for(request.rule)
        request.guard()
    return request


def changes_from(given: object) -> LessonRequest:
    """Any of the keys may be missing."""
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
    _check_values(request)
    return request


def _text(name: str, value: object) -> str:
    if name == "tags" and isinstance(value, (list, tuple)) and all(isinstance(tag, str) for tag in value):
        value = ", ".join(value)
    if name in ("candidate_id", "revises", "guard_ttl_days", "confidence") and type(value) in (int, float):
        value = str(value).removesuffix(".0")
    if name in ("when", "unless") and isinstance(value, (dict, list, tuple)):
        value = json.dumps(value, default=repr) if value or name == "when" else ""
    if value is not None and not isinstance(value, str):
        raise InputError(f"{name} must be text, not {value!r:.40}")
    if len(value or "") > _LONGEST_TEXT:
        raise InputError(f"{name} is over {_LONGEST_TEXT:,} characters; a lesson should fit in a few lines")
    return storable(value).strip()


def _check_completeness(request: LessonRequest) -> None:
    is_stated = bool(request.quote or request.written_in)
    needed = () if request.revises else ("rule",) if is_stated else ("title", "cause", "rule")
    missing = [f"--{name}" for name in needed if not getattr(request, name)]
    if not (request.verified or request.candidate_id or is_stated):
        missing.append("evidence (--verified TEXT, or the --candidate-id of a failure that recovered)")
    if missing:
        hint = "" if is_stated or request.revises else "; a rule that the user stated needs only --rule and --quote"
        raise InputError(f"a lesson needs {', '.join(missing)}{hint}")


def _check_values(request: LessonRequest) -> None:
    if request.scope not in ("", PROJECT, GLOBAL):
        raise InputError(f"--scope must be project or global, not {request.scope!r}")
    if request.confidence and request.confidence not in CONFIDENCE:
        raise InputError(f"--confidence must be low, medium or high, not {request.confidence!r}")
    if request.mentions_guard and request.mentions_trigger and not request.drops_check:
        raise InputError("give either when or the guard_ keys; the rule itself can say what to do instead")
    request.guard_expiry(0)
