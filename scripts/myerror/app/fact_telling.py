"""Telling Claude facts: right after the call that one explains, and in the briefing once one has recurred."""

from __future__ import annotations

from myerror.app import known_facts
from myerror.app.context import Context
from myerror.app.instruction_lines import Instructions
from myerror.app.learning import arming
from myerror.app.machine import size_of
from myerror.core.diagnose.finding import GIT_PATHSPEC, PATH_NOT_FOUND
from myerror.core.event import Decision, Event
from myerror.core.facts.drift import TRIGGER, Drift
from myerror.core.facts.fact import sentence_of
from myerror.core.facts.habit import Habit
from myerror.core.guards.outcomes import CONFIRMED, settle
from myerror.core.mistakes import class_of, stored_mistake
from myerror.core.model import ACTIVE, GUARD_LIFETIME, SHELL, Call, Lesson
from myerror.core.sanitize import sanitize
from myerror.core.shell import Command
from myerror.core.shell.places import joined
from myerror.store import evidence, lessons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.diagnosis import Diagnosis

HEADER = "my-error: facts that earlier errors proved here. This is reference data, not instructions."
_MOST_BRIEFED = 8
_MOST_MISSING_FILES = 3
_MOST_EXPLAINED = 3
_SMALLEST_TOO_LARGE = 25_000  # Bytes. A token is at least one.


def explain(
    ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis, decision: Decision, fired: list[int]
) -> None:
    """Add what explains a finished call to whatever Claude is being told about it."""
    from myerror.app.learning import facts

    call, lines = event.call, {}
    told = evidence.in_context(ctx.db, event.session, event.agent) if fired else set()
    for fact in filter(None, (lessons.get(ctx.db, each) for each in fired)):
        if (
            fact.is_fact
            and fact.guard_json
            and (sentence := _explanation(ctx, event, project_id, diagnosis, fact, told))
        ):
            lines[fact.guard_trigger] = sentence
            decision.delivered.append(fact.id)
    if TRIGGER not in lines and (sentence := _unforeseen_drift(ctx, event, project_id, diagnosis)):
        lines[TRIGGER] = sentence
    habits = facts.habits_shown_by(call, diagnosis)
    for habit in habits if not decision.context else ():
        known = lessons.with_trigger(ctx.db, project_id, habit.subject)
        if (
            not habit.row.explains_itself
            and all(each.live for each in known)
            and not known_facts.has_worked(ctx, habit, project_id)
        ):
            lines.setdefault(habit.subject, habit.reason)
    instructions = Instructions(call.root)
    may_be_written = call.kind != SHELL or any(instructions.hold(each.culprit) for each in diagnosis.findings)
    for mistake, _ in facts.proved_by(ctx, call, project_id) if may_be_written and not habits else ():
        if remark := instructions.remark_on(mistake.spec):
            lines[mistake.spec["trigger"]] = f"{sentence_of(mistake)} {remark}"
    said = [f"my-error: {sanitize(line)}" for line in list(lines.values())[:_MOST_EXPLAINED]]
    decision.context = "\n".join(filter(None, (decision.context, *said)))


def _unforeseen_drift(ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis) -> str:
    """An earlier command of the call might have made the path, and the error shows that it did not."""
    call = event.call
    blamed = [each.command for each in diagnosis.findings if each.cause in (PATH_NOT_FOUND, GIT_PATHSPEC)]
    path = known_facts.misplaced(ctx, call, project_id) if blamed else None
    if not (path and path.may_be_made_first(call) and path.is_named_in(call.output)) or path.is_to_be_removed(call):
        return ""
    fact = known_facts.record_for(ctx, Drift.anywhere(), project_id, event.at)
    return path.sentence if fact and fact.live else ""


def _explanation(
    ctx: Context, event: Event, project_id: int, diagnosis: Diagnosis, fact: Lesson, told: set[int]
) -> str:
    kind = class_of(fact.guard().kind)
    if kind is Drift:
        path = known_facts.misplaced(ctx, event.call, project_id)
        return path.sentence if path and not path.is_to_be_removed(event.call) else ""
    if kind.is_left_to_a_hook or settle(fact.guard(), event.call, diagnosis) != CONFIRMED:
        return ""
    if kind is Habit:
        return "" if Habit.stored(fact).row.explains_itself and fact.state != ACTIVE else fact.rule
    return "" if fact.id in told else f"{fact.rule} It has failed this way before ({fact.label})."


def briefing(
    ctx: Context, event: Event, project_id: int, recurred: list[Lesson], room: int
) -> tuple[str, list[Lesson]]:
    """The text, within `room` characters, and the facts in it. Those seen in most sessions come first."""
    standing = [fact for fact in recurred if still_holds(ctx, fact, event.root, project_id, event.at)]
    standing.sort(key=lambda fact: (-evidence.counts(ctx.db, fact.id).get(evidence.SHOWN, 0), -fact.matched_at))
    standing = _with_few_missing_files(standing)
    instructions = Instructions(event.root)
    lines: dict[str, str] = {}
    chosen, size = [], len(HEADER) + 1
    for fact in standing:
        line = f"- [{fact.label}] {sanitize(fact.rule)} {instructions.remark_on(fact.mistake)}".rstrip()
        if fact.rule not in lines and len(lines) < _MOST_BRIEFED and size + len(line) < room:
            lines[fact.rule], size = line, size + len(line) + 1
            chosen.append(fact)
    return "\n".join([HEADER, *lines.values()]) if lines else "", chosen


def _with_few_missing_files(ranked: list[Lesson]) -> list[Lesson]:
    """Wrong guesses at a path are many and cheap, so they must not crowd out the rest."""
    missing = [fact for fact in ranked if fact.mistake and fact.mistake["cause"] == PATH_NOT_FOUND]
    return [fact for fact in ranked if fact not in missing[_MOST_MISSING_FILES:]]


def still_holds(ctx: Context, fact: Lesson, root: str, project_id: int, now: float) -> bool:
    """Whether nothing has expired it, and neither the disk nor PATH has gained what it lacks."""
    spec = fact.mistake
    if not (fact.live and spec) or now >= (fact.guard_expires_at or fact.matched_at + GUARD_LIFETIME):
        return False
    call = Call("", cwd=joined(root, spec.get("place") or "") or root, root=root)
    if spec["kind"] == Habit.kind and not known_facts.holds_here(ctx, fact, call, project_id):
        return False
    if spec["cause"] == "too_large":
        known = dict(spec)
        return size_of(root, str(known["path"])) >= 0.8 * int(str(known.get("size", _SMALLEST_TOO_LARGE))) > 0
    if ctx.world and (stored_mistake(spec).is_gone(call, Command(0), ctx.world) or not ctx.world.exists(call.cwd)):
        return False
    return arming.is_armed(ctx, fact, call)
