"""Making lessons of the rows of a my-error 0.5 store. Its releases had different columns, so any may be missing."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timezone
from itertools import permutations

from myerror.core.inputs import InputError, shortened, storable
from myerror.core.lesson_request import title_for
from myerror.core.model import (
    ACTIVE,
    CONFIDENCE,
    GLOBAL,
    GUARD_CLASSES,
    IMPORTED,
    NO_REPAIR,
    PROJECT,
    REVIEWED,
    Guard,
    Lesson,
)
from myerror.core.redaction.inline_code import Elision
from myerror.core.repairs.advice import NOT_ADVISED, VERIFIED, private_names, safe_rule
from myerror.core.repairs.safety import weakens
from myerror.core.sharing.old_guards import OldGuard, observed, translated
from myerror.core.sharing.portable_lesson import key_of
from myerror.core.triggers.form import texts_in

Row = Mapping[str, object]

_AUTOMATIC = "auto-verified-recovery"
_LONGEST_TITLE = 300
_VERIFIED = "It was recorded in my-error 0.5."
_HOLDS_A_SECRET = "it holds a secret, a variable's value or inline code"


@dataclass
class OldLesson:
    key: str  # It is the same in a copy of the store.
    root: str  # It is empty if the store does not say.
    is_active: bool
    row: Row
    guards: list[OldGuard]

    @property
    def is_global(self) -> bool:
        return _text(self.row, "scope") == GLOBAL

    @property
    def created_at(self) -> float | None:
        return _time(self.row, "created_at")


@dataclass
class Drafted:
    lessons: list[Lesson] = field(default_factory=list)  # A lesson has one guard, so each further one makes a copy.
    left_out: list[str] = field(default_factory=list)  # Why each guard that was on could not come.


def lessons_in(tables: Mapping[str, Sequence[Row]]) -> list[OldLesson]:
    roots = {_text(row, "id"): _text(row, "root") for row in tables["projects"]}
    guards: dict[str, list[OldGuard]] = {}
    for row in tables["guards"]:
        guards.setdefault(_text(row, "lesson_id"), []).append(_guard_in(row))
    found = []
    for row in tables["lessons"]:
        project = _text(row, "project_id")
        root = roots.get(project, "")
        key = key_of(root or project, *(_text(row, name) for name in ("created_at", "title", "rule_text")))
        is_active = _text(row, "status") in ("", "active") and bool(_text(row, "rule_text"))
        found.append(OldLesson(key, root, is_active, row, guards.get(_text(row, "id"), [])))
    return found


def _guard_in(row: Row) -> OldGuard:
    guard_class = _text(row, "guard_class")
    return OldGuard(
        tool=_text(row, "tool_name") or "Bash",
        field=_text(row, "field_name"),
        match=_text(row, "match_type") or "exact",
        pattern=storable(row.get("pattern")),
        replacement=_text(row, "replacement"),
        guard_class=guard_class if guard_class in GUARD_CLASSES else "",
        is_on=_text(row, "active") != "0",
        expires_at=_time(row, "expires_at"),
    )


def _text(row: Row, name: str) -> str:
    value = row.get(name)
    return storable(str(value) if isinstance(value, (int, float)) else value).strip()


def _time(row: Row, name: str) -> float | None:
    try:
        moment = datetime.fromisoformat(_text(row, name).replace("Z", "+00:00"))
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()


def drafted(old: OldLesson, redact: Callable[[str], str], now: float) -> Drafted:
    """The lessons still lack their project, and the keys by which twins are found."""
    found, on = Drafted(), [each for each in old.guards if each.is_on and (each.expires_at or now) >= now]
    is_automatic = _text(old.row, "source") == _AUTOMATIC
    build = _automatic if is_automatic else _reviewed
    for guard in {(each.tool, each.field, each.match, each.pattern): each for each in on}.values():
        try:
            found.lessons.append(build(old, guard, redact, now))
        except InputError as error:
            found.left_out.append(str(error))
    for copy in found.lessons[1:]:  # The briefing need not say it twice.
        copy.confidence = min(copy.confidence, CONFIDENCE["medium"])
    found.lessons = found.lessons or [build(old, None, redact, now)]
    return found


def _unguarded(old: OldLesson, clean: Callable[[str], str], now: float) -> Lesson:
    title, cause, rule, tags = (clean(_text(old.row, name)) for name in ("title", "cause", "rule_text", "tags"))
    title = shortened(title, _LONGEST_TITLE) or title_for(rule)
    return Lesson(
        state=ACTIVE,
        source=REVIEWED,
        scope=GLOBAL if old.is_global else PROJECT,
        title=title,
        cause=cause or title,
        rule=rule,
        tags=", ".join(filter(None, (tag.strip(" \"'[]") for tag in tags.split(",")))),
        verified=_VERIFIED,
        confidence=_confidence(_text(old.row, "confidence").lower()),
        signature=title,
        created_at=min(max(old.created_at or now, 0), now),
        matched_at=now,
    )


def _confidence(given: str) -> float:
    """It takes the nearest of our levels, so that what 0.5 trusted is in the briefing."""
    try:
        return min(reversed(CONFIDENCE.values()), key=lambda level: abs(level - float(given)))
    except ValueError:
        return CONFIDENCE.get(given, CONFIDENCE["high"])


def _reviewed(old: OldLesson, guard: OldGuard | None, redact: Callable[[str], str], now: float) -> Lesson:
    lesson = _unguarded(old, redact, now)
    if guard:
        _refuse_secret(guard, redact)
        lesson.set_guard(translated(guard, redact(guard.replacement)), guard.expires_at)
    return lesson


def _refuse_secret(guard: OldGuard, clean: Callable[[str], str]) -> None:
    texts = texts_in(guard.pattern, "text") if guard.is_expression else [guard.pattern]
    if any(clean(text) != text or "[REDACTED]" in text for text in texts):
        raise InputError(_HOLDS_A_SECRET)


def _automatic(old: OldLesson, guard: OldGuard | None, redact: Callable[[str], str], now: float) -> Lesson:
    """0.5 advised whatever worked next, so its advice is held to the test that ours must pass."""
    told = _text(old.row, "rule_text")
    pair = guard or next(iter(old.guards), None)  # A guard that is off still says what failed and what worked.
    wrong, fix = (pair.pattern, pair.replacement) if pair else ("", "")
    commands = [each for each in (wrong, fix, *told.split("`")[1::2]) if each]

    def clean(text: str) -> str:
        return redact(_without_private_parts(text, commands, old.root))

    lesson = _unguarded(old, clean, now)
    lesson.source, lesson.verified, lesson.wrong = IMPORTED, VERIFIED, clean(wrong) or None
    # Without a guard nothing says which command is the advised one, so it must be safe either way round.
    changes = [(wrong, fix)] if wrong and fix else list(permutations(commands[:4], 2))
    is_safe = not any(weakens(*change) for change in changes) and all(clean(each) == each for each in commands)
    if is_safe and wrong and fix and safe_rule(told, "", wrong, old.root) != told:
        lesson.rule = f"Run `{fix}` instead of `{wrong}`."
    if not is_safe or safe_rule(lesson.rule, "", wrong, old.root) != lesson.rule:
        _drop_advice(lesson, set(fix.split()) - set(wrong.split()))
    else:
        lesson.fix = fix or None
    if guard:
        _refuse_secret(guard, clean)
        lesson.set_guard(_automatic_guard(guard, lesson, old.root), guard.expires_at)
    if not (guard and lesson.fix):  # With more, the briefing would rank it among what people wrote.
        lesson.confidence = min(lesson.confidence, CONFIDENCE["medium"])
    return lesson


def _drop_advice(lesson: Lesson, advised_words: set[str]) -> None:
    """It then says only what fails. Its title stays if that is known not to hold the advice."""
    if not advised_words or any(word in lesson.title for word in advised_words):
        lesson.title = shortened(f"Failed command: {lesson.wrong or 'not recorded'}", _LONGEST_TITLE)
    lesson.cause = lesson.rule = f"`{lesson.wrong}` fails." if lesson.wrong else "A command failed."
    lesson.signature, lesson.repair, lesson.verified, lesson.tags = lesson.title, NO_REPAIR, NOT_ADVISED, ""


def _automatic_guard(old: OldGuard, lesson: Lesson, root: str) -> Guard:
    is_a_command = (old.tool, old.match) == ("Bash", "exact")
    guard = observed(old.pattern, old.replacement, root or "/") if is_a_command else None
    if guard and guard.mistake:
        guard.mistake["repair"] = {"how": "advice", "advice": lesson.rule if lesson.fix else ""}
    return guard or translated(old, lesson.fix or "")


def _without_private_parts(text: str, commands: list[str], root: str) -> str:
    """Takes the inline code of these commands, and the values that they give to variables, out of a text."""
    for command in commands:
        text = text.replace(command, Elision(command, "").command)
        for name in private_names(command, root):
            text = re.sub(rf"""\b{re.escape(name)}=(?:"[^"]*"|'[^']*'|[^\s`])+""", f"{name}=…", text)
    return text
