"""A captured failure or user correction. It is never given to Claude as advice."""

from __future__ import annotations

from myerror.core.ids import candidate_label
from myerror.core.times import DAY

FAILURE = "failure"
CORRECTION = "correction"

OPEN = "open"
LEARNED = "learned"
DISMISSED = "dismissed"

SEMANTIC = "semantic"

LIFETIME = 90 * DAY

_WITHOUT_DIGITS = str.maketrans("", "", "0123456789")
_TELLING_LENGTH = 200  # a stored line may have been cut short


def same_error(line: str, other: str) -> bool:
    """Counts, timings and line numbers change from one run to the next."""
    first, second = (" ".join(each.translate(_WITHOUT_DIGITS).split())[:_TELLING_LENGTH] for each in (line, other))
    return first == second


class Candidate:
    """The defaults below, in order, are also the columns that the store reads and writes."""

    id: int = 0
    project_id: int = 0
    identity: int = 0  # equal for the same failure again
    kind: str = FAILURE
    state: str = OPEN
    tool: str = ""
    cause: str = ""
    signature: str = ""  # the name of its pattern
    command: str = ""
    excerpt: str = ""  # the error line, or the user's words
    fix: str | None = None  # the call that later succeeded
    lesson_id: int | None = None
    count: int = 1
    session: str = ""  # where it last happened or recovered
    first_at: float = 0.0
    last_at: float = 0.0

    @property
    def label(self) -> str:
        return candidate_label(self.id)

    @property
    def recovered(self) -> bool:
        return self.fix is not None


FIELDS = tuple(name for name, value in vars(Candidate).items() if name[0] != "_" and not hasattr(value, "__get__"))
