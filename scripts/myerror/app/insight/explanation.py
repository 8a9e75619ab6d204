"""Why a failure was, or was not, learned: what was diagnosed, and which check refused a lesson or a fact."""

from __future__ import annotations

from dataclasses import dataclass, field

from myerror.app import known_facts
from myerror.app.context import Context
from myerror.app.events import guarding, predicting
from myerror.app.learning import capture, facts
from myerror.core.diagnose.diagnosis import FAILURE, IGNORED, SUCCESS, Diagnosis, diagnose
from myerror.core.event import BEFORE_CALL, Decision, Event
from myerror.core.facts import observed
from myerror.core.facts.fact import sentence_of
from myerror.core.facts.file import File
from myerror.core.inputs import shortened
from myerror.core.model import (
    CORRECTION,
    DISMISSED,
    EDIT,
    ERROR,
    NO_REPAIR,
    OK,
    READ,
    REFUSED,
    RUNNING,
    SEMANTIC,
    SHELL,
    SHELL_TOOL,
    Call,
    Candidate,
    Lesson,
)
from myerror.core.repairs import gates
from myerror.store import evidence, lessons, marks, reports

_NO_FAILURE = {
    SUCCESS: "It succeeded, and its output shows no error.",
    IGNORED: "It is nobody's mistake: a network fault, an interruption, a probe's answer or a call of my-error itself.",
}
_UNCLEAR = "It ended well, and no error in its output blames a word of the command."
_REFUSED = "The client, a hook or the user refused the call, and that is no mistake."
_NOT_DETERMINISTIC = (
    "Its error blames no part of the command, as with a failing test or build. It becomes a lesson only when the "
    "same change cures it in two sessions, or when you record one with `my-error learn`."
)
_NO_FIX = "No call that answers this error was seen to work soon after it."
_NO_REPAIR = "A later call worked, but nothing in it answers the error."
_A_CORRECTION = "These are your own words. They become a rule when you or Claude record one with `my-error learn`."
_NEEDS_TWO = "It takes the same failure in two sessions, with no success between and the shell where it belongs."
_FACTS_OFF = "Facts are off."
_ONLY_FACTS = "A read or an MCP call makes no lesson, only a fact."
_FAILED_ONCE = "It has failed in one session. It becomes a fact when it fails in a second, with no success between."
_NOT_KEPT = (
    "A parameter that the tool rejects or misses becomes a fact when the same failure comes in a second session, with "
    "no success between. Until then only a fingerprint is kept. Add --output to see how an error is read."
)
_PROVES_NOTHING = "Only a file of the project that is missing or too large, or a parameter that is blamed, makes one."
_DISMISSED = "It was dismissed with `my-error ignore`."


@dataclass
class Explanation:
    command: str
    result: str = ""  # It is empty for a call that has not run.
    cause: str = ""
    pattern: str = ""
    error: str = ""
    candidate: Candidate | None = None
    lesson: Lesson | None = None
    refused: str = ""  # why there is no lesson
    then: str = ""  # the command that worked next
    teaches: str = ""  # the lesson that the two would make
    fact: Lesson | None = None
    proves: str = ""  # the fact that its error proves, whether or not that is stored
    no_fact: str = ""  # why it proves none
    expected_by: list[str] = field(default_factory=list)  # what would fire on it now


def of_candidate(ctx: Context, candidate: Candidate, root: str) -> Explanation:
    found = Explanation(candidate.command, candidate.kind, candidate.cause, candidate.signature, candidate.excerpt)
    _add_stored(ctx, found, candidate)
    if candidate.kind == FAILURE and candidate.tool == SHELL_TOOL and not (found.fact or found.lesson):
        # Only the error's line was kept, which is enough to name the check in most cases.
        call = Call(candidate.command, ERROR, candidate.excerpt, 1, tool=candidate.tool, cwd=root, root=root)
        _add_fact(ctx, found, call, diagnose(call), candidate.project_id)
    return found


def of_call(ctx: Context, call: Call, project: str, project_id: int, now: float) -> Explanation:
    """A call that has not run is taken for the stored failure with the same command, if there is one."""
    safe = capture.scrubbed(ctx.settings, call, with_output=True)
    if call.kind not in (SHELL, EDIT):
        return _of_another_tool(ctx, call, safe, project_id, now)
    stored = reports.latest_failure(ctx.db, project_id, shortened(safe.command, capture.LONGEST_COMMAND))
    if call.ending == RUNNING:
        found = of_candidate(ctx, stored, call.root) if stored else Explanation(safe.command)
    else:
        diagnosis = diagnose(safe)
        found = Explanation(safe.command, diagnosis.result, diagnosis.cause, diagnosis.signature, diagnosis.line)
        if diagnosis.result != FAILURE:
            found.refused = _REFUSED if call.ending == REFUSED else _NO_FAILURE.get(diagnosis.result, _UNCLEAR)
        elif stored and stored.signature == diagnosis.signature:
            _add_stored(ctx, found, stored)
        else:
            found.refused = _NO_FIX if diagnosis.deterministic else _NOT_DETERMINISTIC
        if not (found.fact or found.lesson) and diagnosis.result != SUCCESS:
            _add_fact(ctx, found, safe, diagnosis, project_id)
    found.expected_by = _expected_by(ctx, Event(BEFORE_CALL, now, project, call=call), project_id)
    return found


def _of_another_tool(ctx: Context, call: Call, safe: Call, project_id: int, now: float) -> Explanation:
    """For a read or an MCP call, of which no candidate is kept."""
    found = Explanation(safe.command if call.kind == READ else call.tool)
    if call.ending == OK:
        found.result, found.refused = SUCCESS, _NO_FAILURE[SUCCESS]
    elif call.ending != RUNNING:
        found.result, found.refused, found.error = FAILURE, _ONLY_FACTS, safe.output.strip().partition("\n")[0]
        safe.command, safe.is_partial = call.command, call.is_partial  # Redaction could break its JSON.
        _add_fact(ctx, found, safe, Diagnosis(IGNORED), project_id)
        found.no_fact = found.no_fact or ("" if found.proves else _PROVES_NOTHING)
    else:
        _add_known(ctx, found, call, project_id, now)
    return found


def _add_known(ctx: Context, found: Explanation, call: Call, project_id: int, now: float) -> None:
    """What earlier failures of this file or tool have left. The result stays empty if they left nothing."""
    files = File.possible_for(call) if call.kind == READ else []
    triggers = [each.subject for each in files]
    known = [
        fact
        for fact in lessons.facts(ctx.db, project_id)
        if fact.guard_trigger in triggers or fact.guard_trigger.startswith((f"{call.tool} ", f"{call.tool},"))
    ]
    failed = [each for each in files if marks.was_seen(ctx.db, *facts.failure_mark(ctx, project_id, each, now))]
    if known:
        found.fact = max(known, key=lambda fact: (fact.live, fact.matched_at))
    elif ctx.settings.values["facts"] == "off":
        found.no_fact = _FACTS_OFF
    elif failed:
        found.proves, found.no_fact = sentence_of(failed[0]), _FAILED_ONCE
    elif call.kind != READ:
        found.no_fact = _NOT_KEPT
    if known or failed:
        found.result, found.refused = FAILURE, _ONLY_FACTS


def add_fix(ctx: Context, found: Explanation, failure: Call, success: Call) -> None:
    """Judge the pair as a first sighting, with no step between the two."""
    safe = capture.scrubbed(ctx.settings, failure, with_output=True)
    fix = capture.scrubbed(ctx.settings, success, answering=safe)
    verdict = gates.judge(safe, fix, past=gates.Precedents(), world=ctx.world)
    found.then, found.refused = fix.command, verdict.refusal
    found.teaches = verdict.lesson.rule if verdict.lesson else ""


def _add_stored(ctx: Context, found: Explanation, candidate: Candidate) -> None:
    found.candidate, found.then = candidate, candidate.fix or ""
    found.lesson = lessons.get(ctx.db, candidate.lesson_id) if candidate.lesson_id else None
    if candidate.kind == FAILURE and candidate.cause != SEMANTIC:
        answers = lessons.with_signature(ctx.db, candidate.project_id, candidate.signature)
        found.lesson = found.lesson or next(iter(answers), None)
        known = lessons.facts(ctx.db, candidate.project_id)
        found.fact = next((fact for fact in known if fact.signature == candidate.signature), None)
    if found.lesson:  # One that says only what fails has a reason for that.
        found.refused = evidence.refusal_of(ctx.db, candidate.id) if found.lesson.repair == NO_REPAIR else ""
        return
    if candidate.state == DISMISSED or candidate.kind == CORRECTION:
        found.refused = _DISMISSED if candidate.state == DISMISSED else _A_CORRECTION
        return
    usual = _NOT_DETERMINISTIC if candidate.cause == SEMANTIC else _NO_REPAIR if candidate.recovered else _NO_FIX
    found.refused = evidence.refusal_of(ctx.db, candidate.id) or usual


def _add_fact(ctx: Context, found: Explanation, call: Call, diagnosis: Diagnosis, project_id: int) -> None:
    habits = facts.habits_shown_by(call, diagnosis)
    proved = [*habits, *(mistake for mistake, _ in facts.proved_by(ctx, call, project_id))]
    if ctx.settings.values["facts"] == "off":
        found.no_fact = _FACTS_OFF
    elif proved:
        found.proves = sentence_of(proved[0])
        known = lessons.with_trigger(ctx.db, project_id, proved[0].spec["trigger"])
        found.fact = next((each for each in known if each.is_fact), None)
        if not known and proved[0].needs_two_sessions:
            found.no_fact = _NEEDS_TWO
    elif call.kind == SHELL and diagnosis.findings:
        mistake = observed.proved_by(diagnosis.findings[0], call, ctx.world)
        if isinstance(mistake, str):
            found.no_fact = mistake
        elif known_facts.has_worked(ctx, mistake, project_id):
            found.no_fact = "The same thing has worked in this project."
        else:
            found.no_fact = "The shell was in another directory than the command's paths were written for."


def _expected_by(ctx: Context, event: Event, project_id: int) -> list[str]:
    decision = Decision()
    guarding.decide(ctx, event, project_id, decision)
    fired = [lessons.get(ctx.db, lesson_id) for lesson_id, _ in decision.fired]
    shipped = [sentence for fact, sentence in predicting.shipped(ctx, event, project_id) if not fact.id]
    return [*(f"{each.label}: {each.rule}" for each in fired if each), *(shipped if None in fired else ())]
