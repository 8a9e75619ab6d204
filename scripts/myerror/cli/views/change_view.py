"""Entries of the ledger, and the account of a person's change."""

from __future__ import annotations

from myerror.app.lifecycle.decisions import Change
from myerror.cli.style import bold, date_and_time, one_line, table
from myerror.cli.views.lesson_view import lesson_json, readable, styled_state, timestamp, title_of
from myerror.cli.workspace import Output
from myerror.core.model import GLOBAL, INACTIVE, TRIAL, Lesson
from myerror.store.ledger import Entry


def entry_json(entry: Entry) -> dict[str, object]:
    lesson = lesson_json(entry.lesson)
    then = {name: lesson[name] for name in ("id", "state", "title", "confidence")}
    return {"at": timestamp(entry.at), "action": entry.action, "note": readable(entry.lesson, entry.note), **then}


def timeline_table(entries: list[Entry]) -> str:
    rows = [(date_and_time(entry.at), *_row(entry)) for entry in entries]
    return table(rows, ("when", "id", "what", "state", "why"))


def change_output(change: Change, verb: str) -> Output:
    lesson = change.lesson
    if change.entries:
        lines = [f"{verb} {bold(lesson.label)}: {title_of(lesson)}", table(map(_row, change.entries), indent="  ")]
    else:
        lines = [f"Nothing changed: {bold(lesson.label)} ({lesson.state}) has that on record already."]
    data = {**lesson_json(lesson), "changes": [entry_json(entry) for entry in change.entries]}
    return Output(data, "\n".join([*lines, *_what_next(change)]))


def _row(entry: Entry) -> tuple[str, ...]:
    lesson = entry.lesson
    note = one_line(readable(lesson, entry.note), 200)
    return bold(lesson.label), entry.action.replace("_", " "), styled_state(lesson.state), note


def _what_next(change: Change) -> list[str]:
    lesson = change.lesson
    lines = [
        f"{other.label} was global, so it is off in every project; `my-error restore {other.label}` undoes that."
        for other in (entry.lesson for entry in change.entries if entry.action == "retired")
        if other.id != lesson.id and other.scope == GLOBAL
    ]
    if change.could_return:
        lines.append(
            f"{change.could_return.label} stays out of use; `my-error rollback {lesson.label}` brings it back."
        )
    return [*lines, *way_forward(lesson)]


def way_forward(lesson: Lesson) -> list[str]:
    """What would change the state that the lesson is in."""
    label = lesson.label
    if lesson.deliverable and lesson.state == TRIAL:
        return ["It is served on trial. Helps in two sessions, with no harm, make it active."]
    if lesson.state == TRIAL:
        return [f"It is delivered once its mistake comes back, or at once after `my-error restore {label} --active`."]
    if lesson.state == INACTIVE:
        return [f"It is not delivered until `my-error accept {label}`."]
    return [] if lesson.live or lesson.purged else [f"{label} is not delivered, and guards nothing."]
