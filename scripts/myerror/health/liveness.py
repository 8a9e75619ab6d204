"""Are the hooks firing, and getting through?"""

from __future__ import annotations

from myerror.health.activity import worked_after
from myerror.health.presence import is_broken
from myerror.health.problem import (
    BAD_SETTINGS,
    DB_RESTORED,
    DB_UNAVAILABLE,
    DISK_UNWRITABLE,
    HOOK_FAULT,
    HOOKS_INACTIVE,
    PLUGIN_ID,
    Problem,
    reinstall,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.health.signals import Beacon

RECENT_SECONDS = 600
NEW_SESSION = "claude --continue"
UPDATE = f"claude plugin update {PLUGIN_ID}"
NO_HOOK_YET = "no hook has run"

# Fault kind: code, cause, message, remedy. These hold until a hook gets through.
LAUNCHER_FAULTS = {
    "no_python": (
        HOOKS_INACTIVE,
        "no Python",
        "Hooks found no Python 3.9+ with SQLite 3.31+ on their PATH. Install one, and check it with this.",
        "python3 -c 'import sys, sqlite3; print(sys.version, sqlite3.sqlite_version)'",
    ),
    "script_missing": (HOOKS_INACTIVE, "script missing", "Hooks could not find their script.", reinstall(PLUGIN_ID)),
    "crashed": (HOOKS_INACTIVE, "Python crashed", "The last hook crashed before it finished.", reinstall(PLUGIN_ID)),
}
# These pass with the next clean hook, or with time.
PASSING_FAULTS = {
    "bad_input": (HOOK_FAULT, "unreadable event", "The last hook could not read its event.", UPDATE),
    "too_large": (HOOK_FAULT, "event too large", "The last event was too large, and was skipped.", "my-error doctor"),
    "disk": (DISK_UNWRITABLE, "write failed", "The last hook could not write to the data directory.", "df -h"),
    "corrupt": (
        DB_RESTORED,
        "was corrupt",
        "A corrupt database was set aside. Check what is left.",
        "my-error lessons",
    ),
    "newer_schema": (DB_UNAVAILABLE, "newer version", "A newer my-error wrote the database. Update this one.", UPDATE),
    "foreign_database": (
        DB_UNAVAILABLE,
        "not ours",
        "The last hook found another program's database in the place of ours.",
        "my-error doctor",
    ),
    "bad_settings": (BAD_SETTINGS, "", "The last hook ignored a setting that is not valid.", "my-error config"),
}


def silence_problem(beacon: Beacon | None, transcript: str) -> Problem | None:
    if beacon is None:
        message = "No hook has run in this session. Plugins load when a session starts, so start one."
        return Problem(HOOKS_INACTIVE, NO_HOOK_YET, message, NEW_SESSION)
    if beacon.root and is_broken(beacon.root):
        message = f"This session's hooks ran from {beacon.root}, which is gone. Restart it."
        return Problem(HOOKS_INACTIVE, "script missing", message, NEW_SESSION)
    if beacon.fault in LAUNCHER_FAULTS:
        return Problem(*LAUNCHER_FAULTS[beacon.fault])
    if worked_after(transcript, beacon.time):
        return Problem(HOOKS_INACTIVE, "stopped", "The session went on, but its hooks stopped firing.", NEW_SESSION)
    return None


def fault_problem(beacon: Beacon | None, faults: dict[str, tuple[int, float]], now: float) -> Problem | None:
    if beacon and beacon.fault in PASSING_FAULTS and now - beacon.time < RECENT_SECONDS:
        return Problem(*PASSING_FAULTS[beacon.fault])
    # A bug in one event's handler must not be hidden by the next event's clean beacon.
    for kind, (_, latest) in faults.items():
        if kind.startswith("internal") and now - latest < RECENT_SECONDS:
            return Problem(HOOK_FAULT, kind, f"A hook hit a bug in my-error ({kind}).", UPDATE)
    return None
