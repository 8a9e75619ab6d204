"""What an automatic guard says about a call that is about to run."""

from __future__ import annotations

from myerror.core.mistakes import stored_mistake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.mistakes.cures import Cures
    from myerror.core.mistakes.mistake import Sighting
    from myerror.core.model import Call, Guard, Lesson, World


def match(guard: Guard, call: Call, world: World | None) -> str | None:
    """What to do instead, which is empty if there is no safe advice, or None if the guard does not match."""
    assert guard.mistake
    mistake = stored_mistake(guard.mistake)
    found = mistake.predictions(call)
    if not found or (world and mistake.is_gone(call, found[0][0], world)):
        return None
    if "repair" not in guard.mistake:
        return ""
    from myerror.core.repairs import rewritten

    return rewritten(mistake, call, found)


def sightings(guard: Guard, call: Call) -> list[Sighting]:
    """Where the call makes an automatic guard's mistake, whether or not it is ready for the failure."""
    return stored_mistake(guard.mistake).sightings(call) if guard.mistake else []


def cures_for(lesson: Lesson, here: str = ".") -> Cures:
    """For a lesson with an automatic guard, whose mistake is being made in `here`."""
    from myerror.core.mistakes.cures import Cures

    assert lesson.mistake
    mistake, edit, is_misspelt = stored_mistake(lesson.mistake, lesson.cause), lesson.edit, False
    if edit and edit["how"] == "word":
        from myerror.core.repairs.typos import is_typo

        is_misspelt = is_typo(mistake.wrong, edit["new"])
    cures = Cures(mistake.spec, here, is_typo=is_misspelt)
    mistake.add_cures(cures)
    return cures
