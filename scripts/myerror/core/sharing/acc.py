"""An ACC state file: patterns by name, active or resolved, each with what mitigates it."""

from __future__ import annotations

from typing import Any

from myerror.core.sharing import fields
from myerror.core.sharing.parcel import Parcel, Shipment

FILE_NAME = "acc-state.json"
_SECTIONS = ("resolved", "activePatterns")  # a pattern that came back is in both, and the active one is newer


def resembles(document: object) -> bool:
    return isinstance(document, dict) and any(section in document for section in _SECTIONS)


def read(document: dict[str, Any]) -> Shipment:
    names: set[str] = set()
    found: dict[str, Parcel] = {}
    for section in _SECTIONS:
        patterns = fields.record(document.get(section) or None, section)
        for number, (name, given) in enumerate(patterns.items(), 1):
            where = f"pattern {number} of {section}"
            title = fields.text({"name": name}, "name", where, required=True)
            parcel = _parcel(title, fields.record(given, where), where)
            names.add(title)
            if parcel.texts["rule"]:
                found[title] = parcel
    return Shipment("an ACC state file", list(found.values()), len(names) - len(found))


def _parcel(name: str, pattern: dict[str, Any], where: str) -> Parcel:
    lesson = pattern.get("lesson")
    nested = lesson if isinstance(lesson, dict) else {"mitigation": lesson}
    remedies = ((pattern, "mitigation"), (nested, "mitigation"), (pattern, "lessonLearned"))
    rule = next(filter(None, (fields.text(holder, key, where) for holder, key in remedies)), "")
    count = fields.count(pattern, "count", where)
    seen = f"The mistake was seen {count:,} time{'' if count == 1 else 's'}." if count else ""
    return Parcel(title=name, cause=fields.text(pattern, "context", where) or name, rule=rule, verified=seen)
