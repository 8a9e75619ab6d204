"""The one judgement of health behind doctor, and the lines in which the status line and the watchdog show it."""

from __future__ import annotations

import os
import time

from myerror.health import problems
from myerror.health.beacon import SCHEMA_VERSION, Beacon, beacon_path, dropped_events, fault_counts, last_beacon
from myerror.health.client import Install, installed, latest_transcript, worked_after
from myerror.health.files import modified, parse_object, text_at
from myerror.health.paths import config_dir, data_dir
from myerror.health.problems import FILES_MISSING, NO_HOOK_YET, NOT_INSTALLED, Problem, presence_problem

WORKING, IN_DOUBT, ABSENT = "working", "in_doubt", "absent"
COUNTS = ("lessons_active", "cross_project_recalls")
UNLISTED_SECONDS = 86_400  # how long a beacon alone shows that a checkout is in use

MARKS = {WORKING: "✅", IN_DOUBT: "⚠️", ABSENT: "❌"}
START_UP_SECONDS = 2


class Health:
    """The result of a judgement.

    `problems` has the gravest first. `counts` is empty when the database could not be read.
    """

    __slots__ = ("counts", "dropped", "faults", "mode", "problems", "version")

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.counts: dict[str, int] = {}
        self.faults: dict[str, int] = {}
        self.version = self.mode = ""
        self.dropped = 0

    def add(self, problem: Problem | None) -> None:
        """Keeps only the first problem with each code."""
        if problem and all(problem.code != known.code for known in self.problems):
            self.problems.append(problem)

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
    """Judges one session or, with none named, the one that was last active."""
    config = config_dir()
    install = installed(config, cwd)
    transcript = transcript or (latest_transcript(config, cwd, session) if cwd else "")
    beacon, witness = _beacons(data_dir, session, transcript, install, now)
    faults = fault_counts(data_dir)
    read = problems.read_counts(data_dir, counts, max(SCHEMA_VERSION, witness.schema if witness else 0))

    health = Health()
    health.version = (witness.version if witness else "") or (install.version if install else "")
    health.faults = {kind: count for kind, (count, _) in faults.items()}
    health.dropped = dropped_events(data_dir)
    health.mode, bad_settings = problems.read_mode(data_dir)
    unwritable = problems.disk_problem(data_dir)
    # Where no beacon could have been written, the lack of one says nothing about a checkout.
    absence = None if unwritable and not (install or witness) else presence_problem(config, cwd, install, witness)
    health.add(absence or unwritable or problems.silence_problem(beacon, transcript))  # Each explains the next.
    if isinstance(read, Problem):
        health.add(read)
    else:
        health.counts = read
    health.add(bad_settings)
    health.add(problems.fault_problem(beacon, faults, now))
    health.add(problems.spool_problem(data_dir))
    return health


def _beacons(
    data_dir: str, session: str, transcript: str, install: Install | None, now: float
) -> tuple[Beacon | None, Beacon | None]:
    """Returns the beacon of the session to judge, and one from any session that shows the plugin to be in use."""
    beacon = last_beacon(data_dir, session)
    if session:
        return beacon, beacon or last_beacon(data_dir)
    if beacon is None or (install is None and now - beacon.time > UNLISTED_SECONDS):
        return beacon, None
    if modified(transcript) > beacon.time:  # A later session may have run without any hook.
        its_own = last_beacon(data_dir, os.path.splitext(os.path.basename(transcript))[0])
        if worked_after(transcript, its_own.time if its_own else 0):
            return its_own, beacon
    return beacon, beacon


def bar(stdin: bytes) -> str:
    health = _judge_input(stdin, COUNTS)
    if not health.healthy:
        return f"🧠 ME {MARKS[health.state]} {_trouble(health)}"
    return "🧠 ME ✅ {} · {} · L{lessons_active} · X{cross_project_recalls}".format(
        health.version, health.mode, **health.counts
    )


def watchdog_line(stdin: bytes) -> str:
    health = _judge_input(stdin, (*COUNTS, "failures_captured", "verified_corrections", "repeats"))
    if not health.healthy:
        gravest = health.problems[0]
        return f"🧠 my-error {MARKS[health.state]} {_trouble(health)} · {gravest.message} Run: {gravest.remedy}"
    return (
        "🧠 my-error ✅ {} · failures {failures_captured} · corrected {verified_corrections}"
        " · lessons {lessons_active} · repeats {repeats} · {}"
    ).format(health.version, health.mode, **health.counts)


def _trouble(health: Health) -> str:
    return " · ".join(f"{each.code} ({each.cause})" if each.cause else each.code for each in health.problems)


def _judge_input(stdin: bytes, counts: tuple[str, ...]) -> Health:
    given, data = parse_object(stdin), data_dir()
    session, transcript = text_at(given, "session_id"), text_at(given, "transcript_path")
    cwd = text_at(given, "workspace", "project_dir") or os.environ.get("CLAUDE_PROJECT_DIR") or text_at(given, "cwd")

    def look() -> Health:
        return judge(data, time.time(), session=session, transcript=transcript, cwd=cwd, counts=counts)

    health = look()
    # The bar is first drawn while SessionStart is still running, and not again until the user types.
    starting = (
        session and health.problems and health.problems[0].cause == NO_HOOK_YET and not os.path.exists(transcript)
    )
    return look() if starting and _appears(beacon_path(data, session)) else health


def _appears(path: str) -> bool:
    deadline = time.monotonic() + START_UP_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.1)
        if os.path.exists(path):
            return True
    return False


def record_run(now: float) -> None:
    chosen = os.environ.get("MY_ERROR_STATUSLINE_TRACE")
    path = chosen or os.path.join(config_dir(), "watchdogs", ".my-error-statusline.json")
    try:
        if not modified(path):
            os.makedirs(os.path.dirname(os.path.abspath(path)), 0o700, exist_ok=True)
        # Truncated after the write, so that a reader never finds it empty.
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(b'{"ran_at": %.3f}\n' % now)
            file.truncate()
    except OSError:
        pass  # the bar matters more than the record of it
