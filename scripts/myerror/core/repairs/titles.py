"""The title of an automatic lesson: what went wrong, in which command, and where if that is the point."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.repairs.attempt import Attempt, Repair
from myerror.core.shell.anatomy import head_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.guards.sightings import Spec

_LONGEST_COMMAND = 50
_LONGEST_PART = 70


def title(attempt: Attempt, repair: Repair, spec: Spec) -> str:
    """`spec` is the mistake alone, without its set-up and directory."""
    finding, bad = attempt.finding, attempt.bad
    subject = " ".join(spec["trigger"].split())
    if spec["kind"] == "exact" and len(subject) > _LONGEST_COMMAND:
        subject = " ".join(dict.fromkeys([*head_words(bad.command), *finding.culprit.split()]))
    if finding.cause == causes.WRONG_DIRECTORY or "place" in repair.fix:
        return f"Wrong directory: {_clipped(subject)} {in_place(_clipped(bad.place or '.'))}"
    label = "not known to git" if finding.cause == causes.GIT_PATHSPEC else finding.cause.replace("_", " ")
    return f"{label.capitalize()}: {_clipped(subject)}"


def in_place(place: str) -> str:
    return "(in the top directory)" if place == "." else f"(in {place})"


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_PART else text[: _LONGEST_PART - 1] + "…"
