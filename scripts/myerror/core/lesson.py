"""A lesson, and what follows from its state."""

from __future__ import annotations

from myerror.core import jsontext
from myerror.core.ids import lesson_label
from myerror.core.times import DAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.guards.guard import Guard

INACTIVE = "inactive"
TRIAL = "trial"
ACTIVE = "active"
GRADUATED = "graduated"
QUARANTINED = "quarantined"
SUPERSEDED = "superseded"
RETIRED = "retired"
LIVE_STATES = (TRIAL, ACTIVE, GRADUATED)

ONE_TOKEN = "one_token"
CONVENTION = "convention"
REVIEWED = "reviewed"
IMPORTED = "imported"
GATES = (ONE_TOKEN, CONVENTION)

NO_REPAIR = "(none)"  # the repair of an automatic lesson that says only what fails

PROJECT = "project"
GLOBAL = "global"
EVERYWHERE = 0  # the audience of a global lesson; any other audience is a project's id

CONFIDENCE = {"low": 0.55, "medium": 0.75, "high": 0.9}
GUARD_LIFETIME = 90 * DAY


class Lesson:
    """The defaults below, in order, are also the columns that the store reads and writes."""

    id: int = 0
    project_id: int = 0  # where it was learned
    scope: str = PROJECT
    state: str = TRIAL
    source: str = REVIEWED
    title: str = ""
    cause: str = ""
    rule: str = ""
    verified: str = ""  # what showed that the fix works
    tags: str = ""
    subject: str = ""
    confidence: float = CONFIDENCE["high"]
    wrong: str | None = None
    fix: str | None = None
    signature: str = ""  # the pattern of mistakes that it answers
    repair: str = ""  # lessons on one subject or trigger conflict when this differs
    identity: int = 0  # equal for the same lesson learned twice
    predecessor_id: int | None = None
    guard_json: str = ""
    guard_trigger: str = ""
    guard_expires_at: float | None = None
    created_at: float = 0.0
    matched_at: float = 0.0  # when a prompt, a call or a failure last made it relevant
    purged: bool = False

    _decoded: tuple[str, Guard] | None = None

    @property
    def label(self) -> str:
        return lesson_label(self.id)

    @property
    def automatic(self) -> bool:
        return self.source in GATES

    @property
    def live(self) -> bool:
        return self.state in LIVE_STATES

    @property
    def revision_on_trial(self) -> bool:
        return self.state == TRIAL and self.predecessor_id is not None

    @property
    def deliverable(self) -> bool:
        return self.state in (ACTIVE, GRADUATED) or self.revision_on_trial

    @property
    def audience(self) -> int:
        return EVERYWHERE if self.scope == GLOBAL else self.project_id

    @property
    def precedence(self) -> tuple[bool, bool, float, int]:
        """Of conflicting lessons the greatest is served: project, then a person's, then the newer."""
        return self.scope == PROJECT, not self.automatic, self.created_at, self.id

    @property
    def mistake_seen_at(self) -> float:
        """When its automatic guard was last armed."""
        return float(self.guard().spec.get("armed", {}).get("seen", self.created_at))

    @property
    def stood_down(self) -> bool:
        """Whether the cause of its automatic guard's mistake may have gone since then."""
        return bool(self.guard_json) and self.guard().spec.get("armed", {}).get("cured", 0) > self.mistake_seen_at

    def guard(self) -> Guard:
        if self._decoded is None or self._decoded[0] is not self.guard_json:
            from myerror.core.guards.guard import Guard

            self._decoded = self.guard_json, Guard(jsontext.loads(self.guard_json))
        return self._decoded[1]

    def set_guard(self, guard: Guard, expires_at: float | None) -> None:
        self.guard_json = jsontext.dumps(guard.spec)
        self.guard_trigger = guard.trigger
        self.guard_expires_at = expires_at


FIELDS = tuple(name for name, value in vars(Lesson).items() if name[0] != "_" and not hasattr(value, "__get__"))
