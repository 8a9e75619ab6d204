"""Applying a project's rules to a live event. What they do is noted in a file for the session, which needs no lock."""

from __future__ import annotations

import json

from myerror.app import neighbours
from myerror.app.context import Context
from myerror.core import event as kinds
from myerror.core.event import Decision, Event
from myerror.core.model import ASK, DENY, PAUSE, REMIND, RULE_KEY, SHELL, Call, Lesson
from myerror.store import notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.triggers import Conditions
    from myerror.core.triggers.judging import Judgement
    from myerror.core.triggers.session import Entry, SessionState

_ENTRIES, _CATCHES = "session", "catches"
_SIGNS_OF_A_CHANGE = (">", "tee", "sed", "perl", "cp", "mv", "rm ", "restore", "checkout")


class SessionLog:
    """A session's entries on disk. They are read only if a rule needs them."""

    def __init__(self, ctx: Context, event: Event) -> None:
        self._directory, self._session, self._settings = ctx.session_notes, event.session, ctx.settings
        self._state: SessionState | None = None

    def state(self) -> SessionState:
        from myerror.core.triggers.session import SessionState

        if self._state is None:
            self._state = SessionState()
            for line in self._lines():
                try:
                    self._state.apply(json.loads(line))
                except (ValueError, TypeError, KeyError):
                    continue  # A full disk tore it.
        return self._state

    def _lines(self) -> list[str]:
        try:
            return notes.session_lines(self._directory, self._session, _ENTRIES) if self._directory else []
        except OSError:
            return []  # Denials need no history, and a pause that cannot be added to it is a reminder.

    @property
    def is_waiting(self) -> bool:
        """Whether a pause waits for the end of its batch, or for something to run."""
        return bool(self._directory) and notes.is_paused(self._directory, self._session)

    def add(self, entries: list[Entry]) -> bool:
        """Returns whether they were recorded."""
        if not self._directory:
            return False
        for entry in entries:
            if "places" in entry and self._settings.patterns:
                entry["places"] = [self._settings.redact(place) for place in entry["places"]]
        try:
            was_waiting = self.is_waiting
            state = self.state().after(entries) if was_waiting or any("call" in each for each in entries) else None
            notes.add_to_session(self._directory, self._session, _ENTRIES, [json.dumps(each) for each in entries])
            if state and state.is_waiting != was_waiting:
                notes.mark_paused(self._directory, self._session, paused=state.is_waiting)
        except OSError:
            return False
        return True


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    by_top = _rules_by_top(ctx, event, project_id) if ctx.settings.values["rules"] == "on" else {}
    rules = [rule for some in by_top.values() for rule in some]
    log = SessionLog(ctx, event)
    if not (rules or log.is_waiting):
        return
    entries = _passing_of_time(event, log)
    if rules and _may_concern(ctx, event, rules, log):
        from myerror.app.surroundings import Disk
        from myerror.core.triggers.judging import Judgement

        root = event.call.root or event.root
        here = Disk(root)
        projects = [(here if top == root else Disk(top, here.search, is_neighbour=True), by_top[top]) for top in by_top]
        judgement = Judgement(projects, event, ctx.settings, log.state)
        here.search.close()
        entries = [*judgement.entries, *entries]
        _answer(event, judgement, decision, recorded=not entries or log.add(entries))
        decision.catches += _about_slow_rules(ctx, event, rules, here.search.too_slow)
    elif entries:
        log.add(entries)
    _pass_on_catches(ctx, event, decision)


def _rules_by_top(ctx: Context, event: Event, project_id: int) -> dict[str, list[Lesson]]:
    own = {event.call.root or event.root: ctx.routine.guarding(project_id, [RULE_KEY])}
    return {
        top: [rule for rule in rules if rule.guard_expires_at is None or event.at < rule.guard_expires_at]
        for top, rules in {**own, **neighbours.checks(ctx, event, [RULE_KEY])}.items()
    }


def _passing_of_time(event: Event, log: SessionLog) -> list[Entry]:
    if event.kind in (kinds.PROMPT, kinds.STOP):
        return [{"what": "prompt" if event.kind == kinds.PROMPT else "stop"}]
    if event.kind == kinds.SESSION_START and event.text == "compact":
        return [{"what": "compact", "agent": event.agent}]
    if event.kind in (kinds.BATCH_END, kinds.AFTER_CALL) and log.is_waiting:
        return [{"what": "batch" if event.kind == kinds.BATCH_END else "finished", "agent": event.agent}]
    return []


def _may_concern(ctx: Context, event: Event, rules: list[Lesson], log: SessionLog) -> bool:
    if event.kind == kinds.STOP:
        return _may_speak_at_stop(ctx, event, log) and any("stop" in each for each in _conditions(rules))
    if event.kind == kinds.AFTER_CALL and event.call.kind == SHELL:
        return _may_matter_afterwards(event.call, rules)
    return event.kind in (kinds.BEFORE_CALL, kinds.AFTER_CALL)


def _may_speak_at_stop(ctx: Context, event: Event, log: SessionLog) -> bool:
    """Claude's answer to a rule would replace a script's result. Only a person sends a second prompt."""
    if event.text in (kinds.ATTENDED, kinds.CONTINUING) or ctx.settings.values["stop_review"] == "always":
        return True
    return event.text == kinds.FRONT_END and log.state().prompts > 1


def _may_matter_afterwards(call: Call, rules: list[Lesson]) -> bool:
    """This quick look spares most finished commands the cost of loading the matcher."""
    command = call.command.replace(">&", "").replace(">/dev/", "").replace("> /dev/", "")
    for conditions in _conditions(rules):
        if "output" in conditions:
            return True
        for check in conditions.get("ran", ()):
            name = check.split()[0].rpartition("/")[2].partition("-")[0]
            if not name.isalpha() or name in command:
                return True
    return any(sign in command for sign in _SIGNS_OF_A_CHANGE)


def _conditions(rules: list[Lesson]) -> list[Conditions]:
    return [each for rule in rules if rule.trigger for each in (*rule.trigger["when"], rule.trigger["unless"])]


def _answer(event: Event, judgement: Judgement, decision: Decision, *, recorded: bool) -> None:
    decision.ruled = [(rule, call_id, PAUSE, kinds.OVERRIDDEN) for rule, call_id in judgement.overridden]
    catches = judgement.catches
    if not catches or (event.kind == kinds.STOP and not recorded):
        return
    from myerror.core.triggers import wording

    for catch in catches:
        # Claude's next try would be paused too, and so would every later one.
        if catch.action == PAUSE and not recorded:
            catch.action = REMIND
        if not catch.hit.is_ahead:
            outcome = kinds.HEEDED if catch.action == PAUSE else kinds.TOLD
            decision.ruled.append((catch.lesson.id, judgement.call_id, catch.action, outcome))
    stopping = [catch for catch in catches if catch.action in (PAUSE, DENY)]
    if event.kind == kinds.STOP:
        decision.reminder = wording.at_stop(catches)
    elif stopping:
        decision.denial = wording.refusal(stopping)
        decision.catches = [wording.catch_line(catch) for catch in stopping]
    else:
        asking = [catch for catch in catches if catch.action == ASK]
        reminding = [catch for catch in catches if catch.action == REMIND]
        decision.question = wording.question(asking) if asking else ""
        decision.reminder = wording.reminder(reminding) if reminding else ""


def _about_slow_rules(ctx: Context, event: Event, rules: list[Lesson], expressions: list[str]) -> list[str]:
    """The user is told once a session of a rule that could not be checked."""
    lines = [
        f"my-error: {rule.label} was not checked, because its regular expression took too long. "
        f"`my-error edit {rule.label}` changes it."
        for rule in rules
        if any(json.dumps(expression) in rule.guard_json for expression in expressions)
    ]
    try:
        return [
            line for line in lines if ctx.session_notes and notes.warning_is_new(ctx.session_notes, event.session, line)
        ]
    except OSError:
        return []


def _pass_on_catches(ctx: Context, event: Event, decision: Decision) -> None:
    """The user is not shown a subagent's messages, so its lines wait for the main conversation's next hook."""
    if not ctx.session_notes:
        return
    try:
        if not event.agent:
            decision.catches[:0] = notes.session_lines(ctx.session_notes, event.session, _CATCHES, take=True)
        elif decision.catches:
            lines = [f"{line}, in a subagent" for line in decision.catches]
            notes.add_to_session(ctx.session_notes, event.session, _CATCHES, lines)
            decision.catches = []
    except OSError:
        pass  # The rule has acted, which matters more than the line about it.
