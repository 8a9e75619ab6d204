"""The lessons.jsonl of an errlore store. Its other files log errors and injections, which teach nothing alone."""

from __future__ import annotations

from typing import Any

from myerror.core.errors import InputError
from myerror.core.odds import too_harmful
from myerror.core.sharing import fields
from myerror.core.sharing.parcel import Parcel, Shipment

FILE_NAME = "lessons.jsonl"
# errlore quarantines by the same harm gate as ours: (harmed, helped) in live use, and in paired trials.
_HARM_COUNTERS = (("failure_count", "success_count"), ("harm_break", "harm_keep"))
_MOST_TRIES = 2000  # beyond this only the ratio matters, and the exact sum takes time


def resembles(document: object) -> bool:
    return isinstance(document, dict) and "pattern" in document and "solution" in document


def read(text: str) -> Shipment:
    fields.refuse_conflict(text)
    latest: dict[object, Parcel] = {}
    torn = []
    for number, line in enumerate(fields.lines_of(text), 1):
        where = f"line {number}"
        try:
            given = fields.parsed(line, where)
        except InputError:  # errlore appends to this file, and itself passes over a line that a crash cut short
            torn += [number] if line.strip() else []
            continue
        row = fields.record(given, where)
        latest[fields.text(row, "id", where) or number] = _parcel(row, where)
    if torn and not latest:
        raise InputError(f"line {torn[0]} is cut off or is not valid JSON, and no line is whole")
    usable = [parcel for parcel in latest.values() if parcel.texts["title"] and parcel.texts["rule"]]
    shipment = Shipment("an errlore store", usable, len(latest) - len(usable))
    shipment.torn_lines = torn
    return shipment


def _parcel(row: dict[str, Any], where: str) -> Parcel:
    pattern = fields.text(row, "pattern", where).removeprefix("UnclassifiedError: ")
    kinds = (fields.text(row, name, where) for name in ("task_type", "error_type"))
    tags = ", ".join(kind for kind in kinds if kind not in ("", "UnclassifiedError"))
    parcel = Parcel(title=pattern, cause=pattern, rule=fields.text(row, "solution", where), tags=tags)
    parcel.harmful = any(_harmful(*(fields.count(row, name, where) for name in pair)) for pair in _HARM_COUNTERS)
    return parcel


def _harmful(harmed: int, helped: int) -> bool:
    scale = 1 + (harmed + helped) // _MOST_TRIES
    return too_harmful(harmed // scale, helped // scale)
