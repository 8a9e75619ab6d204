"""A lesson as JSON, and as text. Every view takes a lesson's words from here, which keeps imported ones from Claude."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import datetime, timezone

from myerror.cli.style import bad, bold, dim, doubtful, good, one_line, table
from myerror.core.inputs import lesson_label
from myerror.core.model import ACTIVE, GLOBAL, GRADUATED, IMPORTED, INACTIVE, QUARANTINED, TRIAL, Lesson
from myerror.core.redaction.purged_text import without_text

_STATE_STYLES = {ACTIVE: good, GRADUATED: good, TRIAL: doubtful, QUARANTINED: bad}
_WITHHELD = "Imported text is kept from Claude until it is accepted. Read it in a terminal, with `my-error why ID`."


def timestamp(moment: float | None) -> str | None:
    return None if moment is None else datetime.fromtimestamp(moment, timezone.utc).isoformat(timespec="milliseconds")


def claude_session() -> str:
    """The session in whose shell this command runs, where Claude reads what it prints; empty in a terminal."""
    return os.environ.get("CLAUDE_CODE_SESSION_ID", "")


def is_withheld(lesson: Lesson) -> bool:
    """Any import that is not in use counts, or forgetting an inactive one would reveal it."""
    unaccepted = lesson.state == INACTIVE or (lesson.source == IMPORTED and not lesson.live)
    return unaccepted and not lesson.purged and bool(claude_session())


def shown(lesson: Lesson) -> Lesson:
    return without_text(lesson) if is_withheld(lesson) else lesson


def readable(lesson: Lesson, text: str) -> str:
    """`text` is about the lesson, and may quote it."""
    return "" if is_withheld(lesson) else text


def title_of(lesson: Lesson, limit: int = 80) -> str:
    if lesson.purged or is_withheld(lesson):
        return dim("(purged)" if lesson.purged else "(withheld)")
    return one_line(lesson.title, limit)


def withheld_notice(lessons: Iterable[Lesson]) -> list[str]:
    return [_WITHHELD] if any(map(is_withheld, lessons)) else []


def lesson_json(lesson: Lesson) -> dict[str, object]:
    withheld = {"withheld": _WITHHELD} if is_withheld(lesson) else {}
    lesson = shown(lesson)
    guard = {"trigger": lesson.guard_trigger, "expires_at": timestamp(lesson.guard_expires_at)}
    names = ("state", "source", "scope", "title", "cause", "rule", "confidence", "wrong", "fix", "verified", "tags")
    return {
        "id": lesson.label,
        **{name: getattr(lesson, name) for name in names},
        "subject": lesson.subject,
        "revises": lesson_label(lesson.predecessor_id) if lesson.predecessor_id else None,
        "guard": guard if lesson.guard_json else None,
        "created_at": timestamp(lesson.created_at),
        **withheld,
    }


def styled_state(state: str) -> str:
    return _STATE_STYLES.get(state, dim)(state)


def lesson_table(lessons: list[Lesson], indent: str = "", places: dict[int, str] | None = None) -> str:
    """With `places`, a project's lesson names its project."""
    rows: list[tuple[str, ...]] = []
    for lesson in lessons:
        scope = lesson.scope
        if places and scope != GLOBAL:
            scope = one_line(os.path.basename(places.get(lesson.project_id, ""))) or scope
        rows.append((bold(lesson.label), styled_state(lesson.state), lesson.source, scope, title_of(lesson)))
        if rule := shown(lesson).rule:
            rows.append(("", "", "", "", dim(one_line(rule, 80))))
    listing = table(rows, ("id", "state", "source", "scope", "lesson"), indent)
    return "\n".join([listing, *withheld_notice(lessons)])
