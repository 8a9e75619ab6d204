"""How bad a recurring mistake is, given when it happened."""

from __future__ import annotations

from myerror.core.times import MONTH

NORMAL = "normal"
WARNING = "warning"
CRITICAL = "critical"
SEVERITIES = (NORMAL, WARNING, CRITICAL)

QUIET_PERIOD = MONTH


class Assessment:
    __slots__ = ("regressed", "resolved", "sessions", "severity")

    def __init__(self, occurrences: list[tuple[float, str]], now: float) -> None:
        """`occurrences` are (time, session), at least one."""
        times = sorted([at for at, _ in occurrences])
        self.sessions = len({session for _, session in occurrences})
        self.resolved = now - times[-1] >= QUIET_PERIOD
        self.regressed = any(later - earlier >= QUIET_PERIOD for earlier, later in zip(times, times[1:]))
        self.severity = CRITICAL if self.regressed else SEVERITIES[min(self.sessions, 3) - 1]
