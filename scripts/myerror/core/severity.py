"""How bad a recurring mistake is, given when it happened."""

from __future__ import annotations

import re

from myerror.core.model import SEMANTIC
from myerror.core.times import MONTH

NORMAL = "normal"
WARNING = "warning"
CRITICAL = "critical"
SEVERITIES = (NORMAL, WARNING, CRITICAL)

QUIET_PERIOD = MONTH

# Words in the name of a job that fails every day while the work is unfinished, and the names of failed edits.
_EVERYDAY = (
    r"(?i)test|spec\b|build|compile|lint|check|verify|f(or)?ma?t\b|^(Edit|Write|NotebookEdit) failed"
    r"|\b(ci|e2e|tsc|mypy|pyright|ruff|flake8|black|biome|prettier|vet|clippy|jest|mocha|playwright|cypress|tox|nox"
    r"|make|cmake|ninja|gradlew?|mvn|bazel|gcc|clang|javac|rustc|phpunit|rubocop|pre-commit|prek)\b"
)


def is_everyday(cause: str, signature: str) -> bool:
    """Whether a pattern is only a failing test, build or edit. It is no mistake, however often it happens."""
    return cause == SEMANTIC and re.search(_EVERYDAY, signature) is not None


class Assessment:
    __slots__ = ("regressed", "resolved", "sessions", "severity")

    def __init__(self, occurrences: list[tuple[float, str]], now: float) -> None:
        """`occurrences` are (time, session), at least one."""
        times = sorted([at for at, _ in occurrences])
        self.sessions = len({session for _, session in occurrences})
        self.resolved = now - times[-1] >= QUIET_PERIOD
        self.regressed = any(later - earlier >= QUIET_PERIOD for earlier, later in zip(times, times[1:]))
        self.severity = CRITICAL if self.regressed else SEVERITIES[min(self.sessions, 3) - 1]
