"""What hooks leave behind for other processes to judge. It needs no SQLite, and never raises.

beacons/SESSION   one line of tab-separated FIELDS; the file's time is the hook's
faults/KIND       one byte per fault; the file's time is the latest one's
dropped           one byte per event that was lost

hooks/launch.sh writes these too, when Python cannot.
"""

from __future__ import annotations

import os

FIELDS = ("fault", "origin", "root", "version", "mode", "event", "schema")
SCHEMA_VERSION = 2  # in the beacon, so that an older copy of this package can tell an upgrade from a mismatch
_DAY = 86_400
KEPT_SECONDS = 30 * _DAY
NO_SESSION = "unknown"


def leave(data_dir: str, *, version: str, mode: str, session: str, event: str, now: float, fault: str = "") -> None:
    origin = os.path.basename(os.environ.get("CLAUDE_PLUGIN_DATA", ""))
    root = os.environ.get("CLAUDE_PLUGIN_ROOT", "")
    if not (root + origin).isprintable():
        root = origin = ""
    event = event if event.isalpha() and len(event) < 40 else ""
    line = "\t".join((fault, origin, root, version, mode, event, str(SCHEMA_VERSION))) + "\n"
    path = beacon_path(data_dir, session or os.environ.get("CLAUDE_CODE_SESSION_ID", ""))
    # Written over the old line, not truncated first: a reader never finds it empty, and a full disk has room.
    _write(path, 0, line.encode(errors="replace"), now)


def note_fault(data_dir: str, kind: str, now: float, *, dropped: bool = False) -> None:
    _write(os.path.join(data_dir, "faults", _file_name(kind.replace(":", "-"))), os.O_APPEND, b".", now)
    if dropped:
        _write(os.path.join(data_dir, "dropped"), os.O_APPEND, b".", now)


def prune(data_dir: str, now: float) -> None:
    """Age is measured from the last earlier day of use, because today's clock may be wrong."""
    try:
        times = {entry.path: entry.stat().st_mtime for entry in os.scandir(os.path.join(data_dir, "beacons"))}
        last_used = max((at for at in times.values() if at < now - _DAY), default=0)
        for path, at in times.items():
            if at < last_used - KEPT_SECONDS:
                os.unlink(path)
    except OSError:
        pass  # another session is pruning, or the next one will


def beacon_path(data_dir: str, session: str) -> str:
    return os.path.join(data_dir, "beacons", _file_name(session) or NO_SESSION)


def _file_name(text: str) -> str:
    return "".join(c if c.isascii() and (c.isalnum() or c in "-_") else f"%{ord(c):x}" for c in text[:120])[:200]


def _write(path: str, flags: int, content: bytes, now: float) -> None:
    flags |= os.O_WRONLY | os.O_CREAT
    try:
        try:
            file = os.open(path, flags, 0o600)
        except FileNotFoundError:
            _make_private(os.path.dirname(path))
            file = os.open(path, flags, 0o600)
        try:
            os.write(file, content)
        finally:
            os.close(file)
        os.utime(path, (now, now))
    except (OSError, ValueError, OverflowError):
        pass  # the judge sees an unwritable disk for itself


def _make_private(folder: str) -> None:
    # makedirs gives its mode to the last directory only, and the one above may be the data directory.
    for each in (os.path.dirname(folder), folder):
        os.makedirs(each, 0o700, exist_ok=True)
