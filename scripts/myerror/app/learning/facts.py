"""Learning facts from finished calls, and letting one gain its fix."""

from __future__ import annotations

from myerror.app import known_facts
from myerror.app.context import Context
from myerror.app.learning import arming, capture, refuting
from myerror.app.machine import size_of
from myerror.core import lifecycle
from myerror.core.diagnose.diagnosis import FAILURE, Diagnosis, diagnose
from myerror.core.event import Event
from myerror.core.facts import observed
from myerror.core.facts.drift import Drift
from myerror.core.facts.habit import Habit, habits_in
from myerror.core.guards.outcomes import CONFIRMED, REFUTED, UNVERIFIED
from myerror.core.model import EVERYWHERE, GUARD_LIFETIME, READ, REFUSED, SHELL, TRIAL, Call, Guard, Lesson
from myerror.core.shell import Command
from myerror.core.times import DAY
from myerror.store import evidence, ledger, lessons, marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.mistakes.mistake import Mistake

_MOST_FINDINGS = 4


def settle_drift(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis, fired: list[int]) -> None:
    """The disk is asked afresh before each call, so a false alarm is counted, and retires nothing."""
    for fact in (lessons.get(ctx.db, each) for each in fired):
        if fact and fact.guard_json and fact.guard().kind == Drift.kind:
            path = known_facts.misplaced(ctx, event.call, project_id)
            outcome = path.outcome(event.call, diagnosis) if path else UNVERIFIED
            evidence.settle_firing(ctx.db, event.call.id, fact.id, outcome, event.at)
            if path and outcome == REFUTED and ctx.world is None and path.command.program != "cd":
                ctx.past_of(project_id).see(f"{path.here}/{path.path}", event.at)
            elif outcome == CONFIRMED:
                _note_shown(ctx, event, fact, project_id)


def learn(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> None:
    """Keep what a call that did not succeed has proved."""
    habits = habits_shown_by(event.call, diagnosis)
    for habit in habits:
        _keep_habit(ctx, event, project_id, habit)
    if habits or (event.call.kind == SHELL and event.call.ending != REFUSED and diagnosis.result != FAILURE):
        return  # A habit is the cause of the other errors too, as when `path` was assigned.
    call = capture.scrubbed(ctx.settings, event.call, with_output=True)
    if call.kind != SHELL:  # Redaction could break its JSON, of which only the keys are kept.
        call.command, call.is_partial = event.call.command, event.call.is_partial
    for mistake, signature in proved_by(ctx, call, project_id):
        if not observed.can_be_stored(mistake) or ctx.settings.redact(mistake.reason) != mistake.reason:
            continue
        if not mistake.needs_two_sessions or _failed_in_another_session(ctx, event, project_id, mistake):
            _keep(ctx, event, project_id, mistake, ctx.settings.redact(signature))


def habits_shown_by(call: Call, diagnosis: Diagnosis) -> list[Habit]:
    return [habit for habit in habits_in(call) if habit.is_shown_by(call, diagnosis)] if call.kind == SHELL else []


def proved_by(ctx: Context, call: Call, project_id: int) -> list[tuple[Mistake, str]]:
    """Each mistake that the call's errors prove, with the name of its pattern if it has one."""
    if call.ending == REFUSED or call.kind != SHELL:
        return [(mistake, "") for mistake in _of_another_tool(call) if mistake]
    from myerror.core.diagnose.failure import signature_of

    diagnosis, found = diagnose(call), []
    if diagnosis.result == FAILURE and not diagnosis.findings:
        from myerror.core.facts.policy import Policy

        policy = Policy.of_failure(call, diagnosis, ctx.world)
        return [(policy, diagnosis.signature)] if policy and not known_facts.has_worked(ctx, policy, project_id) else []
    for finding in diagnosis.findings[:_MOST_FINDINGS] if diagnosis.result == FAILURE else ():
        mistake = observed.proved_by(finding, call, ctx.world)
        if isinstance(mistake, str) or known_facts.has_worked(ctx, mistake, project_id):
            continue
        found.append((mistake, signature_of(finding)))
    # Where the shell had drifted, what was missing there is no news.
    is_local = any(mistake.is_local for mistake, _ in found)
    return [] if is_local and known_facts.misplaced(ctx, call, project_id) else found


def _of_another_tool(call: Call) -> list[Mistake | None]:
    from myerror.core.facts.denial import Denial
    from myerror.core.facts.file import File
    from myerror.core.facts.parameter import Parameter

    return [Denial.of_call(call) or (File.of_read(call) if call.kind == READ else Parameter.of_call(call))]


def _failed_in_another_session(ctx: Context, event: Event, project_id: int, mistake: Mistake) -> bool:
    """Until then only fingerprints are kept. They hold the time of the last success, so a success starts afresh."""
    name = failure_mark(ctx, project_id, mistake, event.at)
    is_first, is_first_here = marks.see(ctx.db, *name), marks.see(ctx.db, *name, event.session)
    return is_first_here and not is_first


def failure_mark(ctx: Context, project_id: int, mistake: Mistake, now: float) -> tuple[str, ...]:
    """The name under which a failure that needs two sessions is marked as seen."""
    times = [at for at in ctx.routine.clue_times(project_id, mistake.disproofs()) if at <= now]
    if mistake.disproofs() and "path" in mistake.spec:
        times.append(known_facts.view_of(ctx, project_id).seen_at(str(dict(mistake.spec)["path"])))
    return "failed", str(project_id), mistake.spec["trigger"], str(max([0.0, *times]))


def _keep(ctx: Context, event: Event, project_id: int, mistake: Mistake, signature: str) -> None:
    call = event.call
    if ctx.world and mistake.spec["cause"] == "too_large":
        mistake.spec["size"] = size_of(call.root, call.command)  # type: ignore[typeddict-unknown-key]
    elif ctx.world and mistake.is_checked_on_disk:
        command = next((command for command, _ in mistake.sightings(call)), Command(0))
        if mistake.is_gone(call, command, ctx.world):  # The file is there, so the error meant something else.
            return
    fact = known_facts.record_for(ctx, mistake, project_id, event.at, signature)
    if fact is None or not _is_kept(ctx, event, fact):
        return
    if mistake.needs_two_sessions:
        evidence.add(ctx.db, fact.id, evidence.SHOWN, event.at, ref="(an earlier session)", project_id=project_id)
    _note_shown(ctx, event, fact, project_id)


def _keep_habit(ctx: Context, event: Event, project_id: int, habit: Habit) -> None:
    fact = known_facts.record_for(ctx, habit, project_id, event.at)
    if fact is None or known_facts.has_worked(ctx, habit, project_id) or not fact.guard_json:
        return
    before = fact.guard_json
    if fact.guard().kind == habit.kind:
        proven = Habit.stored(fact)
        proven.spec["proven"] = True
        if known_facts.view_of(ctx, project_id).has_trait(event.call, habit.spec["needs"]) is False and ctx.world:
            proven.spec["needs"] = ""  # The error knows better than the hook's environment.
        fact.set_guard(Guard(proven.spec), None)
    if fact.id and fact.live and fact.guard_json != before:
        ledger.save(ctx.db, fact, max(event.at, fact.created_at), "confirmed", "its error was seen")
    if _is_kept(ctx, event, fact):
        _note_shown(ctx, event, fact, project_id)


def _is_kept(ctx: Context, event: Event, fact: Lesson) -> bool:
    """Save a new fact, and bring back one that a success had refuted. One that the user stopped stays stopped."""
    if fact.id and not fact.live:
        if not fact.guard_json or (refuting.retired_at(ctx, fact) or event.at) >= event.at:
            return False
        lifecycle.move(fact, "restored")
    elif fact.id and not fact.stood_down:
        return True
    arming.arm(ctx, fact, event.call, event.at)
    ledger.save(ctx.db, fact, max(event.at, fact.created_at), "armed" if fact.id else "proved", "its error was seen")
    return True


def _note_shown(ctx: Context, event: Event, fact: Lesson, project_id: int) -> None:
    """Each new session in which its mistake is made renews it, and the second puts it in the briefing."""
    if not evidence.add(ctx.db, fact.id, evidence.SHOWN, event.at, ref=event.session, project_id=project_id):
        return
    sessions, at = evidence.counts(ctx.db, fact.id)[evidence.SHOWN], max(event.at, fact.created_at)
    if sessions < 2:
        return
    fact.matched_at = max(fact.matched_at, event.at)
    # A change to a record also rewrites the files beside the store, so one a day is enough.
    is_due = fact.guard_expires_at is not None and fact.guard_expires_at + DAY < event.at + GUARD_LIFETIME
    if is_due:
        fact.guard_expires_at = event.at + GUARD_LIFETIME
    if fact.state == TRIAL:
        ledger.move(ctx.db, fact, at, "activated", "it happened in a second session")
    elif is_due:
        ledger.save(ctx.db, fact, at, "renewed", "it happened in another session")
    else:
        lessons.note_matched(ctx.db, fact.id, event.at)


def save_with_fix(ctx: Context, lesson: Lesson, at: float) -> None:
    """Save a new lesson. It takes the place and the evidence of the fact about the same mistake, if there is one."""
    known = lessons.with_trigger(ctx.db, lesson.project_id, lesson.guard_trigger)
    # Where a shipped fact first fired in another project, it stays for that one.
    own = [each for each in known if each.project_id == lesson.project_id or lesson.audience == EVERYWHERE]
    fact = next((each for each in own if each.is_fact and each.live), None)
    if fact:
        lesson.id = fact.id
        evidence.take_out_of_contexts(ctx.db, fact.id)  # Claude has not been told the fix.
    ledger.save(ctx.db, lesson, at, "learned", "a failure and its fix were seen")


def take_fix_back(ctx: Context, lesson_id: int) -> None:
    """Undo `save_with_fix`."""
    entries = ledger.of_lesson(ctx.db, lesson_id)
    as_fact = [entry for entry in entries if entry.lesson.is_fact]
    if as_fact:
        ledger.save(ctx.db, as_fact[-1].lesson, entries[-1].at, "taken_back", "the call that worked was no correction")
    else:
        ledger.discard(ctx.db, lesson_id)
