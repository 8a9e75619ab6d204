"""What a finished call says about the guards that saw it coming, and about the fixes that Claude was given."""

from __future__ import annotations

from functools import lru_cache

from myerror.app.context import Context
from myerror.app.events.guarding import guards_for
from myerror.core.diagnose.diagnosis import FAILURE, IGNORED, SUCCESS, Diagnosis
from myerror.core.diagnose.known_good import worked_keys
from myerror.core.event import SCAN, Event
from myerror.core.keys import MACHINE, WORKED, clue_name
from myerror.core.mistakes.clues import FILE, changes_by_commands, changes_by_edit, proofs
from myerror.core.model import EDIT, ERROR, OK, REFUSED, SHELL, Call, Lesson
from myerror.core.shell import Command
from myerror.core.shell.places import place
from myerror.store import evidence, lessons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.keys import Clue, Clues
    from myerror.core.specs import MistakeSpec


def score(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> list[Lesson]:
    """Returns the lessons whose prediction came true."""
    confirmed = _settle_firings(ctx, event, project_id, diagnosis) if ctx.routine.may_have_fired(event.call.id) else []
    if diagnosis.result != IGNORED and event.origin != SCAN:  # nothing was delivered to the past
        _credit_fixes(ctx, event, project_id, diagnosis)
    return confirmed


def weigh(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> None:
    """Retire, stand down or arm automatic guards by what the call showed. Doing it twice for one call is harmless."""
    call = event.call
    found = _changes_by(call, diagnosis)
    is_machine_wide = found and any(where == MACHINE for _, where in found)
    if found and (guarded := ctx.routine.automatic_guards(None if is_machine_wide else project_id)):
        from myerror.app.learning import arming

        arming.note_changes(ctx, event, project_id, found, guarded)
    clues: list[Clues] = [((name,), where) for name, where in found] if found else []
    if diagnosis.result == SUCCESS:
        _retire_disproved(ctx, event, project_id, diagnosis)
        if diagnosis.proven:
            clues += [(_as_clues(*worked_keys(call, diagnosis)), ""), *proofs(call, diagnosis.proven)]
    elif diagnosis.result == FAILURE:
        _arm_confirmed(ctx, event, project_id, diagnosis)
    ctx.routine.add_clues(project_id, clues, event.at)


@lru_cache(maxsize=1024)
def _as_clues(*worked: str) -> tuple[str, ...]:
    return tuple([clue_name(WORKED, key) for key in worked])


def _changes_by(call: Call, diagnosis: Diagnosis) -> set[Clue]:
    if call.kind == EDIT:
        return changes_by_edit(call) if call.ending == OK else set()
    failed = call.ending in (ERROR, REFUSED)
    if call.kind != SHELL or (failed and call.exit_code is None):  # The client did not run it.
        return set()
    commands = call.script.commands
    if failed:  # What came before the step that failed may well have worked.
        last = max((command.number for command in commands if command.joint != "|"), default=0)
        commands = commands[:last]
    if diagnosis.findings:
        blamed = [finding.command.number for finding in diagnosis.findings if finding.command]
        commands = [command for command in commands if command.number not in blamed]
    found = changes_by_commands(call, commands)
    return found | _staged_ignore_rules(call, commands) if "ignore" in call.command else found


def _staged_ignore_rules(call: Call, commands: list[Command]) -> set[Clue]:
    """Staging them shows that they changed, even if the user made the edit."""
    staged = [(each, word) for each in commands if each.argv[:2] == ["git", "add"] for word in each.words]
    return {
        (clue_name(FILE, place(call, each, word) or ""), "") for each, word in staged if word.endswith(".gitignore")
    }


def _arm_confirmed(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> None:
    for lesson in guards_for(ctx, event, project_id):
        if lesson.guard().automatic:
            from myerror.app.learning import arming

            arming.note_failure(ctx, event, lesson, diagnosis)


def _settle_firings(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> list[Lesson]:
    confirmed = []
    for lesson_id, outcome in evidence.outcomes_of_call(ctx.db, event.call.id).items():
        lesson = lessons.get(ctx.db, lesson_id)
        if outcome != evidence.PENDING or lesson is None or not lesson.guard_json:
            continue
        from myerror.core.guards.outcomes import settle

        outcome = settle(lesson.guard(), event.call, diagnosis)
        if outcome == "unverified" and lesson.mistake and _had_its_error(lesson.mistake, event.call, diagnosis):
            outcome = "confirmed"
        evidence.settle_firing(ctx.db, event.call.id, lesson_id, outcome, event.at)
        if outcome == "confirmed":
            confirmed.append(lesson)
        elif outcome == "refuted":
            # Every repair of a mistake falls with the mistake.
            rivals = lessons.rivals(ctx.db, lesson, project_id)
            for rival in rivals if _refute(ctx, lesson, event, fired=True) else ():
                _refute(ctx, rival, event, fired=True)
    return confirmed


def _had_its_error(spec: MistakeSpec, call: Call, diagnosis: Diagnosis) -> bool:
    from myerror.core.mistakes import stored_mistake

    return stored_mistake(spec).is_confirmed_by(call, diagnosis)


def _retire_disproved(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> None:
    """A guard is silent once the world has changed, but its lesson would go on being taught."""
    guarded = guards_for(ctx, event, project_id)
    if not guarded:
        return
    from myerror.core.guards.outcomes import disproves

    for lesson in guarded:
        # Read again: this same call may just have retired it.
        if disproves(lesson.guard(), event.call, diagnosis) and (current := lessons.get(ctx.db, lesson.id)):
            _refute(ctx, current, event, fired=False)


def _refute(ctx: Context, lesson: Lesson, event: Event, *, fired: bool) -> bool:
    """Returns whether its guard falls."""
    if not lesson.mistake:
        return True
    from myerror.app.learning import arming, refuting

    reason = refuting.FIRED_IN_VAIN if fired else refuting.NOW_WORKS
    falls = refuting.refute(ctx, lesson, event.at, event.call.id, reason)
    if falls and not lesson.automatic:  # A person's lesson stays, without its guard.
        arming.stand_down(ctx, lesson, event.at)
    return falls


def _credit_fixes(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> None:
    for lesson in lessons.guarded_in_context(ctx.db, event.session, event.agent):
        from myerror.core.guards.outcomes import fix_outcome

        outcome = fix_outcome(lesson.guard(), event.call, diagnosis) if lesson.live else ""
        if outcome:
            from myerror.app.lifecycle import outcomes

            # One delivery earns one outcome of each kind, however often its fix is then used.
            delivery = f"{event.session}/{event.agent}"
            outcomes.observe(
                ctx,
                lesson,
                outcome,
                event.at,
                ref=delivery,
                project_id=project_id,
                session=event.session,
                may_demote=lesson.automatic,
            )
