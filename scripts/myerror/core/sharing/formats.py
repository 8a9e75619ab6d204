"""Reading errlore's and ACC's files, and telling all formats apart by their content."""

from __future__ import annotations

from typing import Any

from myerror.core import json_input
from myerror.core.inputs import InputError
from myerror.core.sharing import capsule
from myerror.core.sharing.portable_lesson import LessonFile, PortableLesson
from myerror.core.statistics import too_harmful

ERRLORE_FILE = "lessons.jsonl"
# errlore quarantines by the same harm test as ours: (harmed, helped) in live use, and in paired trials.
_HARM_COUNTERS = (("failure_count", "success_count"), ("harm_break", "harm_keep"))
_MOST_TRIES = 2000  # beyond this only the ratio matters, and the exact sum takes time

ACC_FILE = "acc-state.json"
_SECTIONS = ("resolved", "activePatterns")  # a pattern that came back is in both, and the active one is newer
_ACC_PLACEHOLDER = "learned to avoid this"  # ACC writes it when it is given no lesson.


def read(text: str) -> LessonFile:
    try:
        document = json_input.parsed(text)
    except InputError:
        rows = [_row_on(line) for line in json_input.lines_of(text.lstrip())]
        if any(map(_resembles_errlore, rows)):
            return read_errlore(text)
        if not (isinstance(rows[0], dict) and any(rows[1:])):  # It is not JSON Lines either.
            raise
        document = None
    if capsule.resembles(document):
        return from_capsule(capsule.read(document))
    if _resembles_acc(document):
        return _read_acc(document)
    if _resembles_errlore(document) and _row_on(json_input.lines_of(text.lstrip())[0]):
        return read_errlore(text)
    raise InputError(f"it is not a my-error capsule, an errlore {ERRLORE_FILE} or an ACC state file")


def from_capsule(found: capsule.Capsule) -> LessonFile:
    file = LessonFile("a capsule", list(found.lessons.values()))
    file.withdrawn = found.withdrawn
    return file


def _row_on(line: str) -> object:
    try:
        return json_input.parsed(line) if line.startswith("{") else None
    except InputError:
        return None


def _resembles_errlore(document: object) -> bool:
    return isinstance(document, dict) and ("pattern" in document or "solution" in document)


def read_errlore(text: str) -> LessonFile:
    json_input.refuse_conflict(text)
    latest: dict[object, PortableLesson] = {}
    torn = []
    for number, line in enumerate(json_input.lines_of(text), 1):
        where = f"line {number}"
        try:
            given = json_input.parsed(line, where)
        except InputError:  # errlore appends to this file, and itself passes over a line that a crash cut short
            torn += [number] if line.strip() else []
            continue
        row = json_input.record(given, where)
        latest[json_input.text(row, "id", where) or number] = _from_errlore(row, where)
    if torn and not latest:
        raise InputError(f"line {torn[0]} is cut off or is not valid JSON, and no line is whole")
    usable = [portable for portable in latest.values() if portable.texts["title"] and portable.texts["rule"]]
    file = LessonFile("an errlore store", usable, len(latest) - len(usable))
    file.torn_lines = torn
    return file


def _from_errlore(row: dict[str, Any], where: str) -> PortableLesson:
    pattern = json_input.text(row, "pattern", where).removeprefix("UnclassifiedError: ")
    kinds = (json_input.text(row, name, where) for name in ("task_type", "error_type"))
    tags = ", ".join(kind for kind in kinds if kind not in ("", "UnclassifiedError"))
    portable = PortableLesson(title=pattern, cause=pattern, rule=json_input.text(row, "solution", where), tags=tags)
    portable.harmful = any(_harmful(*(json_input.count(row, name, where) for name in pair)) for pair in _HARM_COUNTERS)
    return portable


def _harmful(harmed: int, helped: int) -> bool:
    scale = 1 + (harmed + helped) // _MOST_TRIES
    return too_harmful(harmed // scale, helped // scale)


def _resembles_acc(document: object) -> bool:
    return isinstance(document, dict) and any(section in document for section in _SECTIONS)


def _read_acc(document: dict[str, Any]) -> LessonFile:
    names: set[str] = set()
    found: dict[str, PortableLesson] = {}
    for section in _SECTIONS:
        patterns = json_input.record(document.get(section) or None, section)
        for number, (name, given) in enumerate(patterns.items(), 1):
            where = f"pattern {number} of {section}"
            title = json_input.text({"name": name}, "name", where, required=True)
            portable = _from_acc(title, json_input.record(given, where), where)
            names.add(title)
            if portable.texts["rule"]:
                found[title] = portable
    return LessonFile("an ACC state file", list(found.values()), len(names) - len(found))


def _from_acc(name: str, pattern: dict[str, Any], where: str) -> PortableLesson:
    lesson = pattern.get("lesson")
    nested = lesson if isinstance(lesson, dict) else {"mitigation": lesson}
    remedies = ((pattern, "mitigation"), (nested, "mitigation"), (pattern, "lessonLearned"))
    given = (json_input.text(holder, key, where) for holder, key in remedies)
    rule = next((text for text in given if text.casefold().rstrip(".") not in ("", _ACC_PLACEHOLDER)), "")
    count = json_input.count(pattern, "count", where)
    seen = f"The mistake was seen {count:,} time{'' if count == 1 else 's'}." if count else ""
    return PortableLesson(
        title=name, cause=json_input.text(pattern, "context", where) or name, rule=rule, verified=seen
    )
