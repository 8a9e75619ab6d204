"""What hooks leave behind for other processes to judge. Nothing here needs SQLite, and nothing raises.

beacons/SESSION   one line of tab-separated FIELDS; the file's time is the hook's
faults/KIND       one byte per fault; the file's time is the latest one's
dropped           one byte per event that was lost
traceback         one line of JSON on where the latest error was raised

hooks/launch.sh writes the first three too, when Python cannot.
"""

from __future__ import annotations

import json
import os
import time

from myerror import __version__
from myerror.health.files import entries, modified, parse_object, read_bytes, size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FIELDS = ("fault", "origin", "root", "version", "mode", "event", "schema")
SCHEMA_VERSION = 3  # in the beacon, so that an older copy of this package can tell an upgrade from a mismatch
_DAY = 86_400
KEPT_SECONDS = 30 * _DAY
NO_SESSION = "unknown"
_TRACEBACK = "traceback"  # It is not in faults/, where the status line takes every file for a kind of fault.
_MOST_FRAMES = 40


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


def keep_traceback(data_dir: str, error: BaseException) -> None:
    """Records where an error was raised. Its message and all values are left out, because they may hold a secret."""
    places, step = [], error.__traceback__
    while step:
        places.append((step.tb_frame.f_code.co_filename, step.tb_lineno, step.tb_frame.f_code.co_name))
        step = step.tb_next
    if isinstance(error, SyntaxError) and os.path.isfile(error.filename or ""):  # A damaged module has no frame.
        places.append((str(error.filename), error.lineno or 0, "<module>"))
    ours = os.path.join(os.path.abspath(__file__).rpartition("myerror")[0], "")
    frames = [{"file": file.removeprefix(ours), "line": line, "function": name} for file, line, name in places]
    record = {"error": type(error).__name__, "version": __version__, "frames": frames[-_MOST_FRAMES:]}
    _write(os.path.join(data_dir, _TRACEBACK), 0, json.dumps(record).encode() + b"\n", time.time())


def last_traceback(data_dir: str) -> dict[str, Any] | None:
    """Returns what `keep_traceback` last recorded, with its time as `at`, or None if there is no such record."""
    path = os.path.join(data_dir, _TRACEBACK)
    record: Any = parse_object(read_bytes(path).partition(b"\n")[0])
    try:
        frames = [{key: frame[key] for key in ("file", "line", "function")} for frame in record["frames"]]
        return {"at": modified(path), "error": record["error"], "version": record["version"], "frames": frames}
    except (KeyError, TypeError):
        return None


def prune(data_dir: str, now: float) -> None:
    """Removes old beacons. Age is measured from the last earlier day of use, because today's clock may be wrong."""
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


class Beacon:
    __slots__ = ("event", "fault", "mode", "origin", "root", "schema", "time", "version")

    def __init__(self, path: str) -> None:
        line = read_bytes(path).partition(b"\n")[0].decode(errors="replace")
        fields = dict.fromkeys(FIELDS, "") | dict(zip(FIELDS, line.split("\t")))
        self.time = modified(path)
        self.fault, self.origin, self.root = fields["fault"], fields["origin"], fields["root"]
        self.version, self.mode, self.event = fields["version"], fields["mode"], fields["event"]
        self.schema = int(fields["schema"]) if fields["schema"].isdecimal() else 0


def last_beacon(data_dir: str, session: str = "") -> Beacon | None:
    """Returns the latest word from this session's hooks, or from anyone's if no session is named."""
    if not session:
        paths = entries(os.path.join(data_dir, "beacons"))
        return Beacon(max(paths, key=modified)) if paths else None
    path = beacon_path(data_dir, session)
    own = Beacon(path) if modified(path) else None
    # A hook that failed before it could read its input may have been this session's.
    stray = Beacon(beacon_path(data_dir, NO_SESSION))
    return stray if stray.fault and stray.time > (own.time if own else 0) else own


def fault_counts(data_dir: str) -> dict[str, tuple[int, float]]:
    """Returns each kind of swallowed fault, with its count and the time of the latest."""
    paths = sorted(entries(os.path.join(data_dir, "faults")))
    return {os.path.basename(path).replace("-", ":"): (size(path), modified(path)) for path in paths}


def dropped_events(data_dir: str) -> int:
    return size(os.path.join(data_dir, "dropped"))
