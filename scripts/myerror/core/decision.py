"""The answer to an event. It is reached by reading alone, so it stands even when nothing can be written."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.outcome.diagnosis import Diagnosis

# What became of a call that a guard matched.
SHADOWED = "shadowed"
DENIED = "denied"
WAIVED = "waived"  # it carried the comment that lets it run


class Decision:
    __slots__ = (
        "context",
        "correction",
        "delivered",
        "denial",
        "diagnosis",
        "fired",
        "matched",
        "noted",
        "notices",
        "to_review",
    )

    def __init__(self) -> None:
        self.context = ""  # for Claude
        self.denial = ""
        self.notices: dict[str, str] = {}  # for the user, by the key that keeps each from being said twice
        self.noted: list[str] = []  # more such keys, for what was looked at and needs no second look
        self.delivered: list[int] = []
        self.matched: list[int] = []  # lessons that proved relevant, delivered now or not
        self.fired: list[tuple[int, str]] = []  # lesson, and what became of the call
        self.to_review: list[int] = []
        self.correction = ""  # the redacted excerpt, if the user corrected Claude
        self.diagnosis: Diagnosis | None = None
