"""Before a call: which guards match, and whether one denies it."""

from __future__ import annotations

from myerror.app import neighbours
from myerror.app.context import Context
from myerror.core.event import DENIED, SCAN, Decision, Event
from myerror.core.keys import ANY_KEY, lookup_keys, program_key
from myerror.core.model import MCP_PREFIX, READ, READ_KEY, SHELL, Call, Lesson
from myerror.store import evidence, lessons, notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from myerror.core.shell import Command
    from myerror.core.triggers.matching import Scene


# Every row of `core/facts/table.py` needs an unquoted pattern, a backslash, a name or a redirect of Windows, or one of
# these programs with one of its signs. Most hooks must not load the table to find that out.
_HABITUAL = "date stat du tac timeout mapfile readarray shopt del copy move ren cls taskkill tasklist dir findstr"
_ASSIGNED = ("status", "path")
_SIGNS_OF_A_HABIT = {
    **dict.fromkeys(("for", "read", "export", "local", "declare", "typeset", "readonly"), _ASSIGNED),
    **dict.fromkeys(_HABITUAL.split(), ("",)),
    "cat": ("cat -",),
    "cd": (" /d ", " /D "),
    "gh": ("--json", "--stat", " -- "),
    "git": ("--no-stat",),
    "grep": ("P",),
    "head": ("-n -", "-c -", "-n-", "-c-"),
    "ls": ("--time-style",),
    "sed": (" -i ",),
}


def guards_for(ctx: Context, event: Event, project_id: int, more_keys: Iterable[str] = ()) -> list[Lesson]:
    """Lessons and facts whose guard is on and might match this call, the one that takes precedence first."""
    call = event.call
    if call.kind == READ:
        keys = [READ_KEY, ANY_KEY]
    else:
        keys = lookup_keys(call) or ([program_key(call.tool)] if call.tool.startswith(MCP_PREFIX) else [])
    keyed = ctx.routine.guarding(project_id, list({*keys, *more_keys}) if more_keys else keys, call)
    if not keyed:
        return []
    # A fact about a missing file concerns any program, but only a call that holds the file's name.
    keyed = [
        each for each in keyed if not (each.is_fact and each.guard().key == ANY_KEY) or _name_in(each) in call.command
    ]
    if not keyed:
        return []
    from myerror.app.delivery import holds_in  # Most calls concern no guard, and need not load it.

    found = [lesson for lesson in keyed if _is_on(ctx, event, lesson) and holds_in(ctx, lesson, project_id)]
    return sorted(found, key=lambda lesson: lesson.precedence, reverse=True) if len(found) > 1 else found


def _name_in(fact: Lesson) -> str:
    return str(dict(fact.guard().spec).get("path", "")).rpartition("/")[2]


def _is_on(ctx: Context, event: Event, lesson: Lesson) -> bool:
    return (
        (lesson.guard_expires_at is None or event.at < lesson.guard_expires_at)
        and (event.origin != SCAN or lesson.created_at <= event.at)  # a backtest knows only the past
        and (ctx.settings.values["facts"] != "off" if lesson.is_fact else ctx.settings.gate_is_on(lesson.source))
        and (ctx.settings.values["rules"] == "on" or lesson.guard().automatic)
    )


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    more_keys = _keys_behind_runners(event.call) if ctx.can_reply else set()
    guarded = guards_for(ctx, event, project_id, more_keys)
    hits = _hits(ctx, event, guarded, more_keys) if guarded or ctx.world else []
    if not hits:
        facts = [fact for fact in guarded if fact.is_fact]
        if (may_be_shipped := _concerns_shipped_facts(ctx, event.call)) or facts:
            from myerror.app.events import predicting

            predicting.decide(ctx, event, project_id, decision, facts, may_be_shipped=may_be_shipped)
        return
    from myerror.core.actions import action_for

    decision.matched = [lesson.id for lesson, _ in hits]
    # A reviewed guard goes first, because its denial offers no way out.
    for lesson, instead in sorted(hits, key=lambda hit: hit[0].guard().automatic):
        action = action_for(lesson, event, ctx.settings, can_reply=ctx.can_reply)
        if action == DENIED:
            from myerror.core.framing import denial

            decision.denial = denial(*_as_of_now(ctx, event, lesson, instead))
            decision.fired = [(lesson.id, DENIED)]
            decision.delivered = [lesson.id]
            return
        decision.fired.append((lesson.id, action))


def _concerns_shipped_facts(ctx: Context, call: Call) -> bool:
    """It errs only toward yes, and spares most calls the modules that know."""
    if call.kind != SHELL or ctx.settings.values["facts"] == "off":
        return False
    return may_be_a_habit(call, is_predicted=True) or _may_have_drifted(ctx, call)


def may_be_a_habit(call: Call, *, is_predicted: bool = False) -> bool:
    """It errs only toward yes. `is_predicted` leaves out a plain `*`, as nothing predicts that it matches no file."""
    text = call.command
    for command in call.script.commands:
        program = command.program
        if program[:1].isupper() or program[:1] == "$":
            return True
        if command.globs and not (is_predicted and _are_plain_patterns(command)):
            return True
        signs = _SIGNS_OF_A_HABIT.get(program, ())
        if command.assignments or command.wrappers:
            signs += (*_ASSIGNED, "timeout")
        if signs and any(map(text.__contains__, signs)):
            return True
        if command.redirects and any(to.lower() in ("$null", "nul") for _, to in command.redirects):
            return True
    return "\\" in text and any(_has_lost_a_backslash(text, command) for command in call.script.commands)


def _are_plain_patterns(command: Command) -> bool:
    from myerror.core.shell.anatomy import pattern_kind

    return not any(pattern_kind(command.words[at].partition("$(")[0]) for at in command.globs)


def _has_lost_a_backslash(text: str, command: Command) -> bool:
    if text.find("\\", command.start, command.end) < 0:
        return False
    return any("\\" in text[slice(*span)] and "\\" not in word for word, span in zip(command.words, command.spans))


def _may_have_drifted(ctx: Context, call: Call) -> bool:
    commands = call.script.commands
    away = [command for command in commands if (command.directory or call.cwd) != call.root]
    if away and ctx.world is None:
        return True
    if any(command.program == "cd" and call.cwd.endswith(command.words[-1].rstrip("/")) for command in commands):
        return True
    if ctx.world is None:
        return False
    starts = {word.removeprefix("./").partition("/")[0] for command in away for word in command.words[:60]}
    return any(
        f"/{start}/" in f"{call.cwd}/" or ctx.world.exists(f"{call.root}/{start}") for start in starts - {"", ".", ".."}
    )


def _hits(ctx: Context, event: Event, guarded: list[Lesson], more_keys: set[str]) -> list[tuple[Lesson, str]]:
    """One for each trigger, or conflicting lessons would score one prediction twice."""
    hits: dict[str, tuple[Lesson, str]] = {}
    for lesson in guarded:
        instead = None if lesson.is_fact or lesson.guard_trigger in hits else _instead(ctx, event.call, lesson)
        if instead is not None:
            hits[lesson.guard_trigger] = lesson, instead
    for top, theirs in neighbours.checks(ctx, event, list({*lookup_keys(event.call), *more_keys})).items():
        for lesson in theirs:
            instead = None if lesson.guard_trigger in hits else _instead(ctx, event.call, lesson, top)
            if instead is not None and _is_on(ctx, event, lesson):
                hits[lesson.guard_trigger] = lesson, instead
    return list(hits.values())


def _as_of_now(ctx: Context, event: Event, lesson: Lesson, instead: str) -> tuple[Lesson, str]:
    from myerror.app.learning.prescribing import as_of_now
    from myerror.core.guards import match

    current = as_of_now(ctx, event, lesson)
    return current, instead if current is lesson else match(current.guard(), event.call, ctx.world) or ""


def _keys_behind_runners(call: Call) -> set[str]:
    """A reviewed guard also matches a program that another starts, and a file that a command writes."""
    from myerror.core.triggers.steps import index_keys

    return index_keys(call)


def _instead(ctx: Context, call: Call, lesson: Lesson, top: str = "") -> str | None:
    """What the guard advises for this call, or None if it does not fire. `top` is that of a neighbour's worktree."""
    if ctx.world is None and "when" in lesson.guard().spec:  # A scan could not stop a slow regular expression.
        return None
    if lesson.guard().reviewed:
        from myerror.core.guards.reviewed import instead_of

        return instead_of(
            lessons.made_safe(ctx.db, lesson).guard().reviewed or {}, _scene(ctx, call, top), anywhere=not top
        )
    from myerror.core.guards import match

    instead = match(lesson.guard(), call, ctx.world)
    if instead is None:
        return None
    from myerror.app.learning import arming

    if not arming.is_armed(ctx, lesson, call):
        return None
    stored = lesson.guard_json
    is_reworded = lessons.made_safe(ctx.db, lesson).guard_json != stored
    return match(lesson.guard(), call, ctx.world) or "" if is_reworded else instead


def _scene(ctx: Context, call: Call, top: str) -> Scene:
    if ctx.world is None:
        from myerror.core.triggers.past import scene_of

        return scene_of(call)
    from myerror.app.surroundings import Disk
    from myerror.core.triggers.matching import BEFORE, Scene
    from myerror.core.triggers.session import SessionState

    return Scene(BEFORE, call, Disk(top or call.root, is_neighbour=bool(top)), SessionState)


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    if not all(lesson_id for lesson_id, _ in decision.fired):
        from myerror.app.events import predicting

        predicting.record_new(ctx, event, project_id, decision)
    if decision.fired and event.call.kind != SHELL:  # A success must reach Python to be scored.
        ctx.wake(notes.EDITS, notes.RESULTS, notes.BATCH)
    ctx.routine.note_firing(event.call.id)
    told = evidence.in_context(ctx.db, event.session, event.agent)
    for lesson_id, action in decision.fired:
        lesson = lessons.get(ctx.db, lesson_id)
        if lesson is None:
            continue
        outcome = DENIED if action == DENIED else evidence.PENDING
        is_new = evidence.add_firing(
            ctx.db, event, project_id, lesson, action, outcome, after_delivery=lesson_id in told
        )
        if is_new and action == DENIED and not lesson.is_fact:
            from myerror.app.learning import recurrence

            recurrence.note(ctx, event, project_id, [lesson])
