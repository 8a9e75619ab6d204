"""What a finished call says about a guard's prediction, and about its lesson's fix."""

from __future__ import annotations

from myerror.core.diagnose.diagnosis import FAILURE, SUCCESS, Diagnosis
from myerror.core.guards import sightings
from myerror.core.mistakes import KINDS, stored_mistake
from myerror.core.model import EXECUTION_ERROR, SHELL, Call, Guard
from myerror.core.shell import Command
from myerror.core.shell.places import place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.finding import Finding
    from myerror.core.specs import FixSpec, MistakeSpec, ReviewedSpec

CONFIRMED, REFUTED, UNVERIFIED = "confirmed", "refuted", "unverified"
HELPED, HARMED = "helped", "harmed"

_MOST_COMMANDS = 100


def settle(guard: Guard, call: Call, diagnosis: Diagnosis) -> str:
    if guard.guard_class != EXECUTION_ERROR:
        return UNVERIFIED
    if "cause" not in guard.spec:
        return _settle_reviewed(guard.spec, call, diagnosis)
    mistake = stored_mistake(guard.spec)
    if guard.kind not in KINDS:  # A kind that only facts have knows its own error.
        outcome: str = mistake.outcome(call, diagnosis)  # type: ignore[attr-defined]
        return outcome
    found = mistake.predictions(call)
    # The error may be blamed on a twin of the predicted command, as in `python a; python b`.
    programs = [command.program for command, _ in found]
    for finding in diagnosis.findings:
        if finding.command and finding.command.program in programs and _is_predicted(guard.spec, finding):
            return CONFIRMED
    return REFUTED if any(_is_among(command, diagnosis) for command, _ in found) else UNVERIFIED


def disproves(guard: Guard, call: Call, diagnosis: Diagnosis) -> bool:
    """The mistake itself really succeeded."""
    if call.kind != SHELL or diagnosis.result != SUCCESS:
        return False
    return any(_is_among(command, diagnosis) for command, _ in sightings(guard, call))


def fix_outcome(guard: Guard, call: Call, diagnosis: Diagnosis) -> str:
    """Whether the call used the lesson's fix and it helped or harmed. A failure that it did not cause is neither."""
    fix = guard.spec.get("fix")
    if not fix or call.kind != SHELL or fix["starts"][0] not in call.command:
        return ""
    script = call.script
    for command in script.commands[:_MOST_COMMANDS]:
        if not _uses(fix, call, command):
            continue
        if any(_blames_fix(guard, command, finding) for finding in diagnosis.findings):
            return HARMED
        if _is_among(command, diagnosis):
            return HELPED
    return ""


def _blames_fix(guard: Guard, command: Command, finding: Finding) -> bool:
    fix, blamed = guard.spec["fix"], finding.command
    marks = [*fix["starts"], *fix.get("has", ()), *fix.get("after", "").split()]
    if blamed is command:
        return finding.culprit in marks or bool(guard.mistake and _is_predicted(guard.mistake, finding))
    return bool(blamed and blamed.number <= command.number and blamed.program in marks and finding.culprit in marks)


def _settle_reviewed(spec: ReviewedSpec, call: Call, diagnosis: Diagnosis) -> str:
    """A reviewed guard names no cause, so any failure confirms it unless another command is to blame."""
    if call.kind != SHELL or "when" in spec:  # Nothing here could stop a slow regular expression.
        return {SUCCESS: REFUTED, FAILURE: CONFIRMED}.get(diagnosis.result, UNVERIFIED)
    from myerror.core.guards.reviewed import matches_in
    from myerror.core.triggers.past import scene_of

    steps = [hit.step for hit in matches_in(spec, scene_of(call)) if hit.step][:_MOST_COMMANDS]
    found = call.script.commands if spec["kind"] == "whole_command" else [step.outer for step in steps]
    if diagnosis.result == FAILURE:
        blamed = [finding.command.number for finding in diagnosis.findings if finding.command]
        at_fault = any(command.number in blamed if blamed else not command.hidden for command in found)
        return CONFIRMED if at_fault else UNVERIFIED
    return REFUTED if diagnosis.result == SUCCESS and any(_is_among(each, diagnosis) for each in found) else UNVERIFIED


def _is_predicted(spec: MistakeSpec, finding: Finding) -> bool:
    if finding.cause != spec["cause"]:
        return False
    # A parent of the missing module may be missing too, and a bare usage error names nothing.
    return f"{spec.get('culprit', finding.culprit)}.".startswith(finding.culprit + ".") or not finding.culprit


def _is_among(command: Command, diagnosis: Diagnosis) -> bool:
    return any(worked.number == command.number for worked in diagnosis.proven)


def _uses(fix: FixSpec, call: Call, command: Command) -> bool:
    starts = fix["starts"]
    if not any(command.words[at : at + len(starts)] == starts for at in (*command.wrappers, command.first)):
        return False
    if "place" in fix and fix["place"] != place(call, command):
        return False
    if fix.get("after", "") not in call.command[: command.spans[command.first][0]]:
        return False
    parts = {part for word in command.words for part in (word, *word.replace("=", ",").split(","))}
    return parts.issuperset(fix.get("has", ())) and parts.isdisjoint(fix.get("lacks", ()))
