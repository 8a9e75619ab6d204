"""A fact's record, and what the kinds of mistake that only facts have share."""

from __future__ import annotations

from myerror.core.guards.outcomes import CONFIRMED, REFUTED, UNVERIFIED
from myerror.core.keys import fingerprint
from myerror.core.mistakes.mistake import Mistake
from myerror.core.model import CONFIDENCE, FACT, GUARD_LIFETIME, NO_REPAIR, OK, SHELL, Call, Guard, Lesson
from myerror.core.shell import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.mistakes.mistake import Sighting

WHOLE_CALL: list[Sighting] = [(Command(0), 0)]  # This is the sighting in a call that is no shell command.


class FactKind(Mistake):
    """It is built complete, and knows its own error, which `diagnose` may have no name for."""

    depends_on_set_up = keeps_culprit = False

    def is_shown_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        """Whether a finished call failed in this way."""
        raise NotImplementedError

    def predictions(self, call: Call) -> list[Sighting]:
        return super().predictions(call) if call.kind == SHELL else self.sightings(call)

    def outcome(self, call: Call, diagnosis: Diagnosis) -> str:
        if self.is_shown_by(call, diagnosis):
            return CONFIRMED
        if call.kind != SHELL:
            return REFUTED if call.ending == OK else UNVERIFIED
        worked = {command.number for command in diagnosis.proven}
        return REFUTED if any(command.number in worked for command, _ in self.predictions(call)) else UNVERIFIED


def sentence_of(mistake: Mistake) -> str:
    """A lesson's reason may lean on its title, and a fact has only its sentence."""
    return f"`{mistake.subject}` {mistake.reason[3:]}" if mistake.reason.startswith("It ") else mistake.reason


def record_of(mistake: Mistake, project_id: int, at: float, signature: str = "") -> Lesson:
    """It holds no command, only the words that its sentence and its guard need."""
    mistake.spec["judged"] = True  # It advises nothing.
    fact = Lesson(
        project_id=project_id,
        source=FACT,
        confidence=CONFIDENCE["medium"],
        title=sentence_of(mistake),
        cause=mistake.reason,
        rule=sentence_of(mistake),
        repair=NO_REPAIR,
        signature=signature,
        identity=fingerprint(FACT, mistake.spec["trigger"]),
        created_at=at,
        matched_at=at,
    )
    fact.set_guard(Guard(mistake.spec), at + GUARD_LIFETIME)
    return fact
