"""The one judgement behind doctor, the status line and the watchdog."""

from __future__ import annotations

import os

from myerror.health import liveness, signals, storage
from myerror.health.activity import latest_transcript, worked_after
from myerror.health.beacon import SCHEMA_VERSION
from myerror.health.files import modified
from myerror.health.paths import config_dir
from myerror.health.presence import presence_problem
from myerror.health.problem import FILES_MISSING, NOT_INSTALLED, Problem
from myerror.health.registry import installed

WORKING, IN_DOUBT, ABSENT = "working", "in_doubt", "absent"
COUNTS = ("lessons_active", "cross_project_recalls")
UNLISTED_SECONDS = 86_400  # how long a beacon alone shows that a checkout is in use


class Health:
    """`problems` has the gravest first. `counts` is empty when the database could not be read."""

    __slots__ = ("counts", "dropped", "faults", "mode", "problems", "version")

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.counts: dict[str, int] = {}
        self.faults: dict[str, int] = {}
        self.version = self.mode = ""
        self.dropped = 0

    @property
    def healthy(self) -> bool:
        return not self.problems

    @property
    def state(self) -> str:
        if self.healthy:
            return WORKING
        return ABSENT if self.problems[0].code in (NOT_INSTALLED, FILES_MISSING) else IN_DOUBT


def judge(
    data_dir: str,
    now: float,
    *,
    session: str = "",
    transcript: str = "",
    cwd: str = "",
    counts: tuple[str, ...] = COUNTS,
) -> Health:
    """Judge one session, or with none named, the one that was last active."""
    config = config_dir()
    install = installed(config, cwd)
    transcript = transcript or (latest_transcript(config, cwd, session) if cwd else "")
    beacon = signals.last_beacon(data_dir, session)
    witness = beacon if beacon or not session else signals.last_beacon(data_dir)
    if not session and beacon:
        if install is None and now - beacon.time > UNLISTED_SECONDS:
            witness = None
        elif modified(transcript) > beacon.time:
            its_own = signals.last_beacon(data_dir, os.path.splitext(os.path.basename(transcript))[0])
            beacon = its_own if worked_after(transcript, its_own.time if its_own else 0) else beacon

    health, faults = Health(), signals.faults(data_dir)
    health.version = (witness.version if witness else "") or (install.version if install else "")
    health.faults = {kind: count for kind, (count, _) in faults.items()}
    health.dropped = signals.dropped_events(data_dir)
    health.mode, bad_settings = storage.read_mode(data_dir)
    read = storage.read_counts(data_dir, counts, max(SCHEMA_VERSION, witness.schema if witness else 0))
    health.counts = {} if isinstance(read, Problem) else read
    unwritable = storage.disk_problem(data_dir)
    # Where no beacon could have been written, the lack of one says nothing about a checkout.
    absence = None if unwritable and not (install or witness) else presence_problem(config, cwd, install, witness)
    found = (
        absence or unwritable or liveness.silence_problem(beacon, transcript),  # each explains the next
        read if isinstance(read, Problem) else None,
        bad_settings,
        liveness.fault_problem(beacon, faults, now),
        storage.spool_problem(data_dir),
    )
    for problem in found:
        if problem and all(problem.code != known.code for known in health.problems):
            health.problems.append(problem)
    return health
