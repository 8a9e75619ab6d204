"""Reading errlore's and ACC's files, and telling all formats apart by their content."""

from __future__ import annotations

from typing import Any

from myerror.core.inputs import InputError
from myerror.core.sharing import capsule, portable_lesson
from myerror.core.sharing.portable_lesson import PortableLesson, Shipment
from myerror.core.statistics import too_harmful


def read(text: str) -> Shipment:
    if _opens_with_errlore_row(text):
        return _read_errlore(text)
    document = portable_lesson.parsed(text)
    if capsule.resembles(document):
        return shipment_of(capsule.read(document))
    if _resembles_acc(document):
        return _read_acc(document)
    raise InputError(f"it is not a my-error capsule, an errlore {ERRLORE_FILE} or an ACC state file")


def shipment_of(found: capsule.Capsule) -> Shipment:
    shipment = Shipment("a capsule", list(found.parcels.values()))
    shipment.withdrawn = found.withdrawn
    return shipment


def _opens_with_errlore_row(text: str) -> bool:
    try:
        return _resembles_errlore(portable_lesson.parsed(portable_lesson.lines_of(text.lstrip())[0]))
    except InputError:
        return False


ERRLORE_FILE = "lessons.jsonl"
# errlore quarantines by the same harm gate as ours: (harmed, helped) in live use, and in paired trials.
_HARM_COUNTERS = (("failure_count", "success_count"), ("harm_break", "harm_keep"))
_MOST_TRIES = 2000  # beyond this only the ratio matters, and the exact sum takes time


def _resembles_errlore(document: object) -> bool:
    return isinstance(document, dict) and "pattern" in document and "solution" in document


def _read_errlore(text: str) -> Shipment:
    portable_lesson.refuse_conflict(text)
    latest: dict[object, PortableLesson] = {}
    torn = []
    for number, line in enumerate(portable_lesson.lines_of(text), 1):
        where = f"line {number}"
        try:
            given = portable_lesson.parsed(line, where)
        except InputError:  # errlore appends to this file, and itself passes over a line that a crash cut short
            torn += [number] if line.strip() else []
            continue
        row = portable_lesson.record(given, where)
        latest[portable_lesson.text(row, "id", where) or number] = _from_errlore(row, where)
    if torn and not latest:
        raise InputError(f"line {torn[0]} is cut off or is not valid JSON, and no line is whole")
    usable = [parcel for parcel in latest.values() if parcel.texts["title"] and parcel.texts["rule"]]
    shipment = Shipment("an errlore store", usable, len(latest) - len(usable))
    shipment.torn_lines = torn
    return shipment


def _from_errlore(row: dict[str, Any], where: str) -> PortableLesson:
    pattern = portable_lesson.text(row, "pattern", where).removeprefix("UnclassifiedError: ")
    kinds = (portable_lesson.text(row, name, where) for name in ("task_type", "error_type"))
    tags = ", ".join(kind for kind in kinds if kind not in ("", "UnclassifiedError"))
    parcel = PortableLesson(title=pattern, cause=pattern, rule=portable_lesson.text(row, "solution", where), tags=tags)
    parcel.harmful = any(
        _harmful(*(portable_lesson.count(row, name, where) for name in pair)) for pair in _HARM_COUNTERS
    )
    return parcel


def _harmful(harmed: int, helped: int) -> bool:
    scale = 1 + (harmed + helped) // _MOST_TRIES
    return too_harmful(harmed // scale, helped // scale)


ACC_FILE = "acc-state.json"
_SECTIONS = ("resolved", "activePatterns")  # a pattern that came back is in both, and the active one is newer


def _resembles_acc(document: object) -> bool:
    return isinstance(document, dict) and any(section in document for section in _SECTIONS)


def _read_acc(document: dict[str, Any]) -> Shipment:
    names: set[str] = set()
    found: dict[str, PortableLesson] = {}
    for section in _SECTIONS:
        patterns = portable_lesson.record(document.get(section) or None, section)
        for number, (name, given) in enumerate(patterns.items(), 1):
            where = f"pattern {number} of {section}"
            title = portable_lesson.text({"name": name}, "name", where, required=True)
            parcel = _from_acc(title, portable_lesson.record(given, where), where)
            names.add(title)
            if parcel.texts["rule"]:
                found[title] = parcel
    return Shipment("an ACC state file", list(found.values()), len(names) - len(found))


def _from_acc(name: str, pattern: dict[str, Any], where: str) -> PortableLesson:
    lesson = pattern.get("lesson")
    nested = lesson if isinstance(lesson, dict) else {"mitigation": lesson}
    remedies = ((pattern, "mitigation"), (nested, "mitigation"), (pattern, "lessonLearned"))
    rule = next(filter(None, (portable_lesson.text(holder, key, where) for holder, key in remedies)), "")
    count = portable_lesson.count(pattern, "count", where)
    seen = f"The mistake was seen {count:,} time{'' if count == 1 else 's'}." if count else ""
    return PortableLesson(
        title=name, cause=portable_lesson.text(pattern, "context", where) or name, rule=rule, verified=seen
    )
