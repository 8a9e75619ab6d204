"""What a lesson's outcomes say should happen to it next."""

from __future__ import annotations

from myerror.core.lesson import TRIAL, Lesson

QUARANTINE = "quarantine"
ROLL_BACK = "roll_back"
ACTIVATE = "activate"

SESSIONS_TO_PASS = 2
_RECENT_OUTCOMES = 5
_RECENT_HARMS_TO_FAIL = 2


class Record:
    """A lesson's attributable outcomes since it was learned, or last restored."""

    __slots__ = ("broke", "harmful", "helped_in", "kept", "restored")

    def __init__(self) -> None:
        self.harmful: list[bool] = []  # one for each outcome, oldest first; a broken pair is a harm
        self.helped_in: set[str] = set()  # sessions
        self.broke = 0
        self.kept = 0
        self.restored = False

    @property
    def harms(self) -> int:
        return sum(self.harmful)

    @property
    def helps(self) -> int:
        return len(self.harmful) - self.harms

    @property
    def views(self) -> tuple[tuple[int, int], ...]:
        """(Harmed, unharmed) in use, in trials, and in both: a good result in one must not hide harm in the other."""
        return (self.harms - self.broke, self.helps), (self.broke, self.kept), (self.harms, self.helps + self.kept)


def next_step(lesson: Lesson, record: Record) -> tuple[str, str] | None:
    """The step and the reason for it, or None if the lesson stays as it is."""
    if not lesson.live:
        return None
    if lesson.predecessor_id and sum(record.harmful[-_RECENT_OUTCOMES:]) >= _RECENT_HARMS_TO_FAIL:
        return ROLL_BACK, "two of its last five outcomes were harms"
    if record.harms:
        from myerror.core.odds import too_harmful

        if any(too_harmful(*view) for view in record.views):
            return QUARANTINE, f"it harmed {record.harms} times, which is very likely more than 5% of its uses"
    elif lesson.revision_on_trial:
        if len(record.helped_in) >= SESSIONS_TO_PASS:
            return ACTIVATE, "it helped in two sessions, and never harmed"
    elif lesson.state == TRIAL and record.restored and record.helps:
        return ACTIVATE, "it helped after it was restored"
    return None
