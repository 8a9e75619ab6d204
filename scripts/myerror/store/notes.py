"""What one process leaves for a later one outside the database: notes, idle markers and waiting events."""

from __future__ import annotations

import os

from myerror.core.keys import fingerprint
from myerror.store import files

# Each of these files in idle/ lets hooks/launch.sh answer an event without Python.
CALLS = "calls"  # It is a script that says which calls no check concerns, before they run.
EDITS = "edits"  # Nothing waits for an edit.
RESULTS = "results"  # Nothing waits for the result of a tool that is no command or edit.
BATCH = "batch"  # Nothing waits for the end of a batch.
IDLE_MARKERS = (CALLS, EDITS, RESULTS, BATCH)
_HAS_RULES = "has-rules"  # It lies among them, but only Python reads it.

# The kinds of note. Each is named after a call, except the last.
START = "call"  # The directory in which a command began. hooks/shortcut.sh writes these too.
CALLER = "caller"  # For the server: the session and the directory in which one of its tools was called.
RECEIPT = "receipt"  # From the server: what the user is to be shown.
RAN = "ran"  # The call was not refused, though its output says so.
SAID = "said"  # The marks of the words that the user typed in a session's current turn.

_PAUSED, _AWAITS_BATCH = "paused", f"awaits-{BATCH}"  # Each folder holds marks that are named after sessions.
_HELD = "held"  # Such a note is named after a project. One with no name says that there may be others.
_SPOOL_SUFFIX = ".json"


def folder(directory: str) -> str:
    return os.path.join(directory, "notes")


def leave(directory: str, kind: str, name: str, text: str) -> None:
    """Leaves a note of this kind for the call or the session with this name."""
    files.write(_named(directory, kind, name), text)


def read(directory: str, kind: str, name: str) -> str | None:
    return files.read(_named(directory, kind, name))


def take(directory: str, kind: str, name: str) -> str | None:
    return _take(_named(directory, kind, name))


def keep_read_position(directory: str, transcript: str, position: int) -> None:
    files.write(_note(directory, transcript), str(position))


def read_position(directory: str, transcript: str) -> int:
    text = files.read(_note(directory, transcript)) or ""
    return int(text) if text.isdecimal() else 0


def remove_before(directory: str, moment: float) -> None:
    files.remove_older_than(folder(directory), moment)


def leave_notice(directory: str, text: str) -> None:
    files.write(os.path.join(directory, "notice"), text)


def take_notice(directory: str) -> str | None:
    return _take(os.path.join(directory, "notice"))


def holds_notices(directory: str) -> bool:
    """Whether any project has held notices. Asking this needs no fingerprint, and so no `hashlib`."""
    return os.path.exists(_named(directory, _HELD, ""))


def held_notices(directory: str, project: str) -> str | None:
    return files.read(_held_for(directory, project))


def hold_notices(directory: str, project: str, text: str) -> None:
    """Replaces what is held for a project. An empty text removes it."""
    if text:
        files.write(_held_for(directory, project), text)
    else:
        files.remove(_held_for(directory, project))
    prefix = f"{_HELD}-"
    any_held = any(name.startswith(prefix) and name != prefix for name in files.names_in(folder(directory)))
    _set_expiring_mark(_named(directory, _HELD, ""), present=any_held)


def _held_for(directory: str, project: str) -> str:
    return _named(directory, _HELD, f"{abs(fingerprint(project)):x}")


def _note(directory: str, subject: str) -> str:
    return os.path.join(folder(directory), f"{abs(fingerprint(subject)):x}")


def _named(directory: str, kind: str, name: str) -> str:
    return os.path.join(folder(directory), f"{kind}-{_file_name(name)}")


def _file_name(name: str) -> str:
    is_plain = name.isascii() and name.replace("-", "").replace("_", "").isalnum() and len(name) <= 100
    return name if is_plain else name.encode()[-100:].hex()


def _take(path: str) -> str | None:
    text = files.read(path)
    return text if text is not None and files.remove(path) else None


def warning_is_new(directory: str, session: str, warning: str) -> bool:
    """Returns whether this session has not had this warning before. Raises OSError if that cannot be recorded."""
    path = os.path.join(folder(directory), f"warned-{abs(fingerprint(session, warning)):x}")
    if os.path.exists(path):
        return False
    files.create_empty(path)
    return True


def mark_idle(directory: str, name: str, *, idle: bool) -> None:
    """Sets or clears a marker, which tells the launcher that an event has nothing to do, so Python need not start.

    A missing marker is always safe. Set one only under the write lock, or it could outlive the change that cleared it.
    """
    _set_lasting_mark(os.path.join(directory, "idle", name), present=idle)


def _set_lasting_mark(path: str, *, present: bool) -> None:
    if not present:
        files.remove(path)
    elif not os.path.exists(path):
        files.create_empty(path)


def wake(directory: str, *names: str) -> None:
    for name in names:
        mark_idle(directory, name, idle=False)


def mark_has_rules(directory: str, *, present: bool) -> None:
    _set_lasting_mark(os.path.join(directory, "idle", _HAS_RULES), present=present)


def has_rules(directory: str) -> bool:
    """Whether the store had a rule with a trigger when it could last be read."""
    return os.path.exists(os.path.join(directory, "idle", _HAS_RULES))


def calls_script_path(directory: str) -> str:
    return os.path.join(directory, "idle", CALLS)


def add_to_session(directory: str, session: str, part: str, lines: list[str]) -> None:
    """Appends in one write, so that parallel hooks need no lock. Raises OSError unless all of it was written."""
    files.make_directory(folder(directory))
    with open(_named(directory, part, session), "ab", buffering=0) as file:
        # The first line break ends whatever a full disk left torn.
        content = "".join(f"\n{line}" for line in lines).encode()
        if file.write(content) != len(content):
            raise OSError("the disk is full")


def session_lines(directory: str, session: str, part: str, *, take: bool = False) -> list[str]:
    text = (_take if take else files.read)(_named(directory, part, session))
    return [line for line in (text or "").split("\n") if line]


def mark_paused(directory: str, session: str, *, paused: bool) -> None:
    """While a session has this mark, the launcher passes on all of its events, whatever is idle."""
    _set_expiring_mark(_mark_of(directory, _PAUSED, session), present=paused)


def mark_awaits_batch(directory: str, session: str, *, awaits: bool) -> None:
    """While a session has this mark, the launcher passes on the end of its batch."""
    _set_expiring_mark(_mark_of(directory, _AWAITS_BATCH, session), present=awaits)


def _set_expiring_mark(path: str, *, present: bool) -> None:
    """It is written afresh each time, because `remove_marks_before` goes by its age."""
    if present:
        files.write(path, "")
    else:
        files.remove(path)


def is_paused(directory: str, session: str) -> bool:
    return os.path.exists(_mark_of(directory, _PAUSED, session))


def _mark_of(directory: str, kind: str, session: str) -> str:
    return os.path.join(directory, kind, _file_name(session) or "unknown")


def remove_marks_before(directory: str, moment: float) -> None:
    for kind in (_PAUSED, _AWAITS_BATCH):
        files.remove_older_than(os.path.join(directory, kind), moment)


def spool_folder(directory: str) -> str:
    return os.path.join(directory, "spool")


def spool(directory: str, at: float, text: str) -> None:
    files.write(os.path.join(spool_folder(directory), f"{at:018.6f}-{os.urandom(6).hex()}{_SPOOL_SUFFIX}"), text)


def spooled(directory: str) -> list[str]:
    """Returns the names of the waiting events, oldest first."""
    return [name for name in files.names_in(spool_folder(directory)) if name.endswith(_SPOOL_SUFFIX)]


def read_spooled(directory: str, name: str) -> str | None:
    return files.read(os.path.join(spool_folder(directory), name))


def remove_spooled(directory: str, names: list[str]) -> None:
    for name in names:
        files.remove(os.path.join(spool_folder(directory), name))
