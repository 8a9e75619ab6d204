"""Our own format. docs/maintainers/CAPSULES.md describes it.

Version 1 has one checksum over everything, and is what `export` prints. Version 2 is the team's file: it has a
checksum for each lesson and a list of withdrawals, and is laid out for git to merge.
"""

from __future__ import annotations

import hashlib
import json
import re

from myerror.core import json_input
from myerror.core.inputs import InputError, storable
from myerror.core.sharing.portable_lesson import FIRST_EDITION, PROOF, WORDS, Home, PortableLesson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

FORMAT = "my-error-capsule"
PRINTED_VERSION = 1
VERSION = 2
_DEEPEST = 12
_LONGEST_LIFETIME = 36_500  # days
_ID = re.compile(r"[0-7][0-9a-f]{15}")
_STANDING = ("source", "state", "helped", "harmed", "repeats")
_CONFLICT = re.compile(
    r"^<{7}[^\n]*\n(?P<ours>(?:(?![<|=>]{7})[^\n]*\n)*)(?:\|{7}[^\n]*\n(?:(?![<=>]{7})[^\n]*\n)*)?"
    r"={7}[^\n]*\n(?P<theirs>(?:(?![<>]{7})[^\n]*\n)*)>{7}[^\n]*",
    re.MULTILINE,
)
_WAY_OUT = "restore it from git, or move it away and run `my-error export --team` to start a new one"


class NewerVersionError(InputError):
    """The capsule may be whole, so the user is not told to replace it."""


class Capsule:
    """Lessons and withdrawals, each by id. A withdrawal holds for its edition and all earlier ones."""

    def __init__(self) -> None:
        self.lessons: dict[str, PortableLesson] = {}
        self.withdrawn: dict[str, int] = {}

    def add(self, portable: PortableLesson) -> None:
        """Take in a lesson, unless this edition is here already or was withdrawn."""
        present = self.lessons[portable.id].edition if portable.id in self.lessons else 0
        if portable.edition > max(present, self.withdrawn.get(portable.id, 0)):
            self.lessons[portable.id] = portable
            self.withdrawn.pop(portable.id, None)

    def withdraw(self, key: str, edition: int) -> None:
        """Take a lesson out and name it as withdrawn, unless a later edition is here."""
        if key not in self.lessons or self.lessons[key].edition <= edition:
            self.lessons.pop(key, None)
            self.withdrawn[key] = max(edition, self.withdrawn.get(key, 0))

    def join(self, other: Capsule) -> None:
        for portable in other.lessons.values():
            self.add(portable)
        for key, edition in other.withdrawn.items():
            self.withdraw(key, edition)

    def replaced(self) -> set[str]:
        """The ids of the lessons whose revisions are here."""
        return {key for portable in self.lessons.values() for key in portable.replaces if key != portable.id}

    def lists(self) -> dict[str, list[dict[str, Any]]]:
        """What the team's file would hold."""
        withdrawn = [{"id": key, "edition": edition} for key, edition in sorted(self.withdrawn.items())]
        return {"lessons": _entries(self.lessons.values()), "withdrawn": withdrawn}


def printed(lessons: Iterable[PortableLesson]) -> dict[str, Any]:
    """A capsule under one checksum. It holds no time, path or local id, so the same lessons make the same bytes."""
    body = {"format": FORMAT, "version": PRINTED_VERSION, "lessons": _entries(lessons)}
    return {**body, "sha256": _checksum(body)}


def team_text(capsule: Capsule, previous: str) -> str:
    """The team's file, given the text that it replaces. It is ASCII, so nothing invisible can hide from a reviewer."""
    old_lines = {line.strip() for line in json_input.lines_of(previous)}
    parts = [f'  "format": "{FORMAT}"', f'  "version": {VERSION}']
    for name, entries in capsule.lists().items():
        lines = _with_commas([json.dumps(each) for each in entries], old_lines)
        parts.append("\n".join([f'  "{name}": [', *lines, "  ]"]))
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _with_commas(items: list[str], old_lines: set[str]) -> list[str]:
    """One line an item. One item has no comma, those above it end with one, and those below it start with one.

    With the usual commas, adding a last item would change the line above it, and git would call that a conflict with
    any lesson added there. Here no other line changes, and keeping both sides of a conflict is still valid JSON.
    """
    bare = [at for at, item in enumerate(items) if item in old_lines]
    bare += [at for at, item in enumerate(items) if f"{item}," not in old_lines]
    middle = bare[0] if bare else len(items) - 1
    return [
        f"    {item}," if at < middle else f"   ,{item}" if at > middle else f"    {item}"
        for at, item in enumerate(items)
    ]


def _entries(lessons: Iterable[PortableLesson]) -> list[dict[str, Any]]:
    return [_entry(each) for each in sorted(lessons, key=lambda each: (each.texts["title"].casefold(), each.id))]


def _entry(portable: PortableLesson) -> dict[str, Any]:
    entry: dict[str, Any] = {name: portable.texts[name] for name in WORDS if portable.texts[name]}
    if portable.guard:
        entry |= {"guard": portable.guard, "guard_expires": bool(portable.guard_days)}
    marks = {
        "guard_days": portable.guard and portable.guard_days,
        "stated": portable.stated,
        "projects": [home._asdict() for home in portable.homes],
        "global": portable.is_global,
        "confidence": portable.confidence,
    }
    entry |= {name: value for name, value in marks.items() if value}
    if portable.replaces:
        entry["replaces"] = portable.replaces
    if portable.edition != FIRST_EDITION:
        entry["edition"] = portable.edition
    proof = {name: portable.texts[name] for name in PROOF if portable.texts[name]}
    entry |= {"evidence": {**proof, **portable.standing}, "id": portable.id}
    return {**entry, "sha256": _checksum(entry)}


def resembles(document: object) -> bool:
    return isinstance(document, dict) and ("sha256" in document or document.get("format") == FORMAT)


def read_team(text: str, *, join_sides: bool = False) -> Capsule:
    """Read the team's file, or say what to do about it. With `join_sides`, both sides of a merge conflict are read."""
    sides = [text]
    if json_input.conflict_line(text):
        if not join_sides:
            step = "`my-error export --team --merge` keeps the lessons of both sides"
            raise InputError(f"it holds a merge conflict (line {json_input.conflict_line(text)}); {step}")
        sides = [_CONFLICT.sub(rf"\g<{side}>", text) for side in ("ours", "theirs")]
    capsule = Capsule()
    try:
        for side in sides:
            capsule.join(read(json_input.parsed(side), in_git=True))
    except NewerVersionError:
        raise
    except InputError as error:
        raise damaged(error) from None
    return capsule


def damaged(cause: InputError) -> InputError:
    return InputError(f"{cause}; {_WAY_OUT}")


def read(document: Any, *, in_git: bool = False) -> Capsule:
    """Read a capsule that is whole. A merge breaks a checksum over everything, so `in_git` checks each lesson."""
    version = _version_of(document)
    sealed = document.get("sha256") == _checksum(document)
    if not (sealed or in_git or version == VERSION):
        raise InputError("its SHA-256 checksum does not match: it was edited or tampered with; export it again")
    capsule = Capsule()
    for number, entry in enumerate(document["lessons"], 1):
        capsule.add(_portable(entry, f"lesson {number}", sealed=sealed))
    for number, given in enumerate(document.get("withdrawn", []), 1):
        where = f"withdrawal {number}"
        withdrawal = json_input.record(given, where)
        if not _is_id(withdrawal.get("id")):
            raise InputError(f"{where} needs a lesson's id")
        capsule.withdraw(withdrawal["id"], json_input.count(withdrawal, "edition", where) or FIRST_EDITION)
    return capsule


def _version_of(document: Any) -> int:
    if not resembles(document):
        raise InputError("it is not a my-error capsule")
    if json_input.is_deeper_than(document, _DEEPEST):
        raise InputError("it is nested too deeply")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise NewerVersionError("it was written by a newer version of my-error; update the plugin")
    has_lists = isinstance(document.get("lessons"), list) and isinstance(document.get("withdrawn", []), list)
    if document.get("format") != FORMAT or version not in (PRINTED_VERSION, VERSION) or not has_lists:
        raise InputError("it is not a my-error capsule")
    return int(version)


def _portable(given: object, where: str, *, sealed: bool) -> PortableLesson:
    """Check and read one entry. `sealed` says that a checksum over the whole capsule has vouched for it."""
    entry = json_input.record(given, where)
    proof = json_input.record(entry.get("evidence"), f"{where}: evidence")
    portable = PortableLesson(
        **{name: json_input.text(entry, name, where, required=name in ("title", "rule")) for name in WORDS},
        **{name: json_input.text(proof, name, where) for name in PROOF},
    )
    portable.guard = json_input.record(entry.get("guard"), f"{where}: guard") or None
    portable.guard_days = min(json_input.count(entry, "guard_days", where), _LONGEST_LIFETIME)
    portable.stated, portable.is_global = entry.get("stated") is True, entry.get("global") is True
    portable.confidence, portable.homes = storable(entry.get("confidence")), _homes(entry, where)
    portable.edition = json_input.count(entry, "edition", where) or FIRST_EDITION
    portable.standing = {name: proof[name] for name in _STANDING if name in proof}
    portable.replaces = entry.get("replaces", [])
    if not (isinstance(portable.replaces, list) and all(isinstance(key, str) for key in portable.replaces)):
        raise InputError(f"{where}: replaces must be a list of ids")
    if entry.get("sha256") == _checksum(entry) and _is_id(entry.get("id")):
        portable.id = entry["id"]
    # An entry from before lessons had checksums of their own has its key as its id, which covers what acts.
    elif sealed or ("sha256" not in entry and entry.get("id") == portable.key):
        portable.id = portable.key
    else:
        raise InputError(f"the checksum of {where} does not match: it was edited or tampered with")
    return portable


def _homes(entry: dict[str, Any], where: str) -> list[Home]:
    given = entry.get("projects", [])
    if not isinstance(given, list):
        raise InputError(f"{where}: projects must be a list")
    records = [json_input.record(each, f"{where}: projects") for each in given]
    return [
        Home(json_input.text(each, "path", where, required=True), json_input.text(each, "origin", where))
        for each in records
    ]


def _is_id(value: object) -> bool:
    return isinstance(value, str) and bool(_ID.fullmatch(value))


def _checksum(record: dict[str, Any]) -> str:
    """Digest the content and not the bytes, so that editors, formatters and git may save it as they like."""
    body = {name: value for name, value in record.items() if name != "sha256"}
    return hashlib.sha256(json.dumps(body, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
