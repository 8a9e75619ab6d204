"""Our own format. docs/SHARING.md describes it."""

from __future__ import annotations

import hashlib
import json

from myerror.core import jsontext
from myerror.core.errors import InputError
from myerror.core.sharing import fields
from myerror.core.sharing.parcel import PROOF, WORDS, Parcel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = "my-error-capsule"
VERSION = 1
_DEEPEST = 12


def entry(parcel: Parcel, tally: dict[str, object]) -> dict[str, Any]:
    """`tally` is for the people who read the capsule. An import ignores it."""
    written: dict[str, Any] = {name: parcel.texts[name] for name in WORDS if parcel.texts[name]}
    if parcel.guard:
        written |= {"guard": parcel.guard, "guard_expires": parcel.guard_expires}
    if parcel.replaces:
        written["replaces"] = parcel.replaces
    proof = {name: parcel.texts[name] for name in PROOF if parcel.texts[name]}
    return {**written, "evidence": {**proof, **tally}, "id": parcel.key}


def sealed(entries: list[dict[str, Any]]) -> dict[str, Any]:
    """It holds no time, path or local id, so the same lessons always make the same bytes."""
    ordered = sorted(entries, key=lambda each: (str(each["title"]).casefold(), _canonical(each)))
    body = {"format": FORMAT, "version": VERSION, "lessons": ordered}
    return {**body, "sha256": _checksum(body)}


def written(capsule: dict[str, Any]) -> str:
    """ASCII, so no terminal or code page can alter it, and nothing invisible can hide from a reviewer."""
    return json.dumps(capsule, indent=2)


def resembles(document: object) -> bool:
    return isinstance(document, dict) and ("sha256" in document or document.get("format") == FORMAT)


def entries(document: Any) -> list[Any]:
    """Those of a capsule that is whole."""
    if not resembles(document):
        raise InputError("it is not a my-error capsule")
    if jsontext.nested_deeper_than(document, _DEEPEST):
        raise InputError("it is nested too deeply")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InputError("it was written by a newer version of my-error; update the plugin")
    if document.get("sha256") != _checksum({name: value for name, value in document.items() if name != "sha256"}):
        raise InputError("its SHA-256 checksum does not match: it was edited or tampered with; export it again")
    if document.get("format") != FORMAT or version != VERSION or not isinstance(document.get("lessons"), list):
        raise InputError("it is not a my-error capsule")
    return list(document["lessons"])


def parcels(found: list[Any]) -> list[Parcel]:
    return [_parcel(each, f"lesson {number}") for number, each in enumerate(found, 1)]


def _parcel(given: object, where: str) -> Parcel:
    lesson = fields.record(given, where)
    proof = fields.record(lesson.get("evidence"), f"{where}: evidence")
    parcel = Parcel(
        **{name: fields.text(lesson, name, where, required=name in ("title", "rule")) for name in WORDS},
        **{name: fields.text(proof, name, where) for name in PROOF},
    )
    parcel.guard = fields.record(lesson.get("guard"), f"{where}: guard") or None
    parcel.guard_expires = lesson.get("guard_expires") is not False
    replaces = lesson.get("replaces", [])
    if not (isinstance(replaces, list) and all(isinstance(key, str) for key in replaces)):
        raise InputError(f"{where}: replaces must be a list of ids")
    parcel.replaces = replaces
    return parcel


def _checksum(body: dict[str, Any]) -> str:
    """Of the content and not the bytes, so that editors, formatters and git may save it as they like."""
    return hashlib.sha256(_canonical(body).encode()).hexdigest()


def _canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))
