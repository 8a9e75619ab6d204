"""Reads back what beacon.py and the launcher wrote."""

from __future__ import annotations

import os

from myerror.health.beacon import FIELDS, NO_SESSION, beacon_path
from myerror.health.files import entries, modified, read_bytes, size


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
    """The latest word from this session's hooks, or from anyone's if no session is named."""
    if not session:
        paths = entries(os.path.join(data_dir, "beacons"))
        return Beacon(max(paths, key=modified)) if paths else None
    path = beacon_path(data_dir, session)
    own = Beacon(path) if modified(path) else None
    # A hook that failed before it could read its input may have been this session's.
    stray = Beacon(beacon_path(data_dir, NO_SESSION))
    return stray if stray.fault and stray.time > (own.time if own else 0) else own


def faults(data_dir: str) -> dict[str, tuple[int, float]]:
    """Each kind of swallowed fault, with its count and the time of the latest."""
    paths = sorted(entries(os.path.join(data_dir, "faults")))
    return {os.path.basename(path).replace("-", ":"): (size(path), modified(path)) for path in paths}


def dropped_events(data_dir: str) -> int:
    return size(os.path.join(data_dir, "dropped"))
