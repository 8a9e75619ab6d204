"""A lesson as JSON, and as text."""

from __future__ import annotations

from datetime import datetime, timezone

from myerror.cli.style import bad, bold, dim, doubtful, good, one_line, table
from myerror.core.ids import lesson_label
from myerror.core.lesson import ACTIVE, GRADUATED, QUARANTINED, TRIAL, Lesson

_STATE_STYLES = {ACTIVE: good, GRADUATED: good, TRIAL: doubtful, QUARANTINED: bad}


def timestamp(moment: float | None) -> str | None:
    return None if moment is None else datetime.fromtimestamp(moment, timezone.utc).isoformat(timespec="milliseconds")


def lesson_json(lesson: Lesson) -> dict[str, object]:
    guard = {"trigger": lesson.guard_trigger, "expires_at": timestamp(lesson.guard_expires_at)}
    names = ("state", "source", "scope", "title", "cause", "rule", "confidence", "wrong", "fix", "verified", "tags")
    return {
        "id": lesson.label,
        **{name: getattr(lesson, name) for name in names},
        "subject": lesson.subject,
        "revises": lesson_label(lesson.predecessor_id) if lesson.predecessor_id else None,
        "guard": guard if lesson.guard_json else None,
        "created_at": timestamp(lesson.created_at),
    }


def styled_state(state: str) -> str:
    return _STATE_STYLES.get(state, dim)(state)


def lesson_table(lessons: list[Lesson], indent: str = "") -> str:
    rows: list[tuple[str, ...]] = []
    for lesson in lessons:
        title = one_line(lesson.title, 80)
        rows.append((bold(lesson.label), styled_state(lesson.state), lesson.source, lesson.scope, title))
        rows.append(("", "", "", "", dim(one_line(lesson.rule, 80))))
    return table(rows, ("id", "state", "source", "scope", "lesson"), indent)
