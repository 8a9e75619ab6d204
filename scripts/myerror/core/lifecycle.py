"""How a lesson moves between states, and how its outcomes change its confidence."""

from __future__ import annotations

from myerror.core.model import ACTIVE, GRADUATED, INACTIVE, LIVE_STATES, QUARANTINED, RETIRED, SUPERSEDED, TRIAL, Lesson
from myerror.core.times import MONTH

_STOPPED = (QUARANTINED, RETIRED, SUPERSEDED)
_ANY = (INACTIVE, *LIVE_STATES, *_STOPPED)

# Every change of state, under the name that the ledger gives it: the states that it may leave, and those that it may
# reach, the usual one first.
MOVES: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "accepted": ((INACTIVE,), (ACTIVE,)),
    "activated": ((TRIAL,), (ACTIVE,)),
    "graduated": ((TRIAL, ACTIVE), (GRADUATED,)),
    "quarantined": (LIVE_STATES, (QUARANTINED,)),
    "rolled_back": (LIVE_STATES, (RETIRED,)),
    "retired": ((INACTIVE, *LIVE_STATES, QUARANTINED, SUPERSEDED), (RETIRED,)),
    "withdrawn": ((INACTIVE, *LIVE_STATES, SUPERSEDED), (RETIRED,)),
    "superseded": ((INACTIVE, *LIVE_STATES, QUARANTINED, RETIRED), (SUPERSEDED,)),
    "forgotten": (_ANY, (SUPERSEDED,)),
    "purged": (_ANY, (SUPERSEDED,)),
    "restored": (_STOPPED, (TRIAL, INACTIVE)),
    "reinstated": ((SUPERSEDED,), (*LIVE_STATES, INACTIVE, QUARANTINED, RETIRED)),
    "imported": ((RETIRED,), (INACTIVE,)),  # Its author withdrew it, and then shared it again.
}

SESSIONS_TO_PASS = 2
_RECENT_OUTCOMES = 5
_RECENT_HARMS_TO_FAIL = 2

STEP = 0.1
LOWEST = 0.1
DECAY_PER_MONTH = 0.05
DECAY_FLOOR = 0.3


def move(lesson: Lesson, name: str, to: str = "") -> None:
    """Change a lesson's state, which nothing else may do. `to` chooses among the states that the move may reach."""
    origins, goals = MOVES[name]
    if lesson.state not in origins or (to and to not in goals):
        raise RuntimeError(f"a lesson that is {lesson.state} cannot be {name}")
    lesson.state = to or goals[0]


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
    """The name of a move and the reason for it, or None if the lesson stays as it is."""
    if not lesson.live:
        return None
    if lesson.predecessor_id and sum(record.harmful[-_RECENT_OUTCOMES:]) >= _RECENT_HARMS_TO_FAIL:
        return "rolled_back", "two of its last five outcomes were harms"
    if record.harms:
        from myerror.core.statistics import too_harmful

        if any(too_harmful(*view) for view in record.views):
            return "quarantined", f"it harmed {record.harms} times, which is very likely more than 5% of its uses"
    elif lesson.revision_on_trial:
        if len(record.helped_in) >= SESSIONS_TO_PASS:
            return "activated", "it helped in two sessions, and never harmed"
    elif lesson.state == TRIAL and record.restored and record.helps:
        return "activated", "it helped after it was restored"
    return None


def after_outcome(confidence: float, *, helped: bool) -> float:
    return round(min(1.0, max(LOWEST, confidence + (STEP if helped else -STEP))), 2)


def for_ranking(confidence: float, last_used_at: float, now: float) -> float:
    """Disuse lowers a lesson's place in the queue, and nothing else."""
    unused_months = max(0, int((now - last_used_at) // MONTH))
    return max(min(confidence, DECAY_FLOOR), round(confidence - DECAY_PER_MONTH * unused_months, 2))
