"""Replaying past sessions through the matcher and the session state that hooks use. Nothing is stored."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from myerror.app.bounded_search import BoundedSearch
from myerror.core.event import AFTER_CALL, AT_PROMPT, BEFORE_CALL, PROMPT, STOP, Event
from myerror.core.guards import match
from myerror.core.guards.reviewed import matches_in
from myerror.core.inputs import shortened
from myerror.core.model import EDIT, OTHER, POWERSHELL, READ, REMIND, SHELL, Call, Lesson
from myerror.core.sanitize import sanitize
from myerror.core.settings import Settings
from myerror.core.triggers.commands import pattern
from myerror.core.triggers.judging import Judgement
from myerror.core.triggers.matching import BEFORE, Hit, Scene
from myerror.core.triggers.past import Replay
from myerror.core.triggers.session import SessionState
from myerror.core.triggers.steps import Step

_LONGEST_EXCERPT = 200
_MOST_REDACTED = 2000


class Match(NamedTuple):
    session: str
    at: float
    excerpt: str
    why: str


class Result:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.matches: list[Match] = []
        self.stops = 0  # Of several matches on one subject in one turn, only the first would stop Claude.
        self.sessions_stopped: set[str] = set()
        clauses = lesson.trigger["when"] if lesson.trigger else []
        commands = {
            pattern(text).head
            for when in clauses
            for text in when.get("command", ["git commit"] if "staged" in when else [""])
            if text
        }
        is_about_commands = all("command" in when or "staged" in when for when in clauses)
        self.commands = sorted(commands) if is_about_commands else []
        self.calls = 0  # Those that ran one of `commands`, whether or not they matched.

    @property
    def sessions_hit(self) -> int:
        return len({each.session for each in self.matches})


class Backtest:
    def __init__(self, lessons: list[Lesson], settings: Settings) -> None:
        """The lessons need distinct ids."""
        self.results = {lesson.id: Result(lesson) for lesson in lessons}
        self.sessions: set[str] = set()
        self.search = BoundedSearch()
        self._settings = settings
        self._rules = [lesson for lesson in lessons if lesson.trigger]
        self._guarded = [lesson for lesson in lessons if lesson.check and not lesson.trigger]
        self._counted: set[tuple[int, str]] = set()  # A resumed session repeats the calls of the one before it.
        self._stopped: set[tuple[int, str, int]] = set()  # By rule, agent and subject, in this turn.
        self._state, self._past = SessionState(), Replay("")

    @property
    def kinds(self) -> set[str]:
        """The kinds of call that these lessons could concern."""
        names = {name for rule in self._rules if rule.trigger for when in rule.trigger["when"] for name in when}
        others = (READ, OTHER) if names & {"tool", "output"} else (READ,) if "read" in names else ()
        return {SHELL, POWERSHELL, EDIT, *others}

    def is_noisy(self, result: Result) -> bool:
        return 2 * len(result.sessions_stopped) > len(self.sessions)

    def replay(self, session: Iterable[tuple[Event, str]]) -> None:
        self._state, self._past = SessionState(), Replay("", self.search.added)
        last = None
        for event, branch in session:
            self.sessions.add(event.session)
            self._past.top = event.root
            if event.kind != PROMPT:
                self._past.note_branch(branch)
                self._replay_call(event)
                last = event
            elif event.channel == AT_PROMPT:
                self._end_turn(None if event.interrupts else last)
                last = None
        self._end_turn(last)

    def _replay_call(self, event: Event) -> None:
        call = event.call
        event.kind = BEFORE_CALL
        steps = self._judge(event)
        self._count_commands(call.id, steps)
        for lesson in self._guarded:
            if (reviewed := lesson.guard().reviewed) is None:
                found = [] if match(lesson.guard(), call, None) is None else [Hit(call.tool, "")]
            else:
                found = matches_in(reviewed, Scene(BEFORE, call, self._past, SessionState))
            for hit in found[:1]:
                self._note(lesson, hit, event)
        event.kind = AFTER_CALL
        self._judge(event)
        self._past.note_finished(call, steps)

    def _end_turn(self, last: Event | None) -> None:
        """A transcript has no record of a stop, so a turn ends with its last call."""
        if last:
            stop = Event(STOP, last.at, "", last.session)
            stop.call = Call("", id=f"stop {last.call.id}", cwd=last.call.cwd, root=last.root)
            self._judge(stop)
        self._state.apply({"what": "stop"})
        self._stopped.clear()

    def _judge(self, event: Event) -> list[Step]:
        judgement = Judgement([(self._past, self._rules)], event, self._settings, lambda: self._state)
        for lesson, hit in judgement.matches:
            self._note(lesson, hit, event)
        # No pause really happened, so only what the session did goes into its state.
        for entry in judgement.entries:
            if entry["what"] in ("edit", "undo", "run"):
                self._state.apply(entry)
        return judgement.steps

    def _note(self, lesson: Lesson, hit: Hit, event: Event) -> None:
        if (lesson.id, event.call.id) in self._counted:
            return
        self._counted.add((lesson.id, event.call.id))
        result = self.results[lesson.id]
        excerpt = self._shown(_excerpt(hit, event))
        result.matches.append(Match(event.session, event.at, excerpt, self._shown(", and ".join(hit.reasons[-2:]))))
        only_reminds = event.kind == AFTER_CALL or (
            lesson.trigger and lesson.trigger["action"] == REMIND and event.kind != STOP
        )
        if not only_reminds and (lesson.id, event.agent, hit.mark) not in self._stopped:
            self._stopped.add((lesson.id, event.agent, hit.mark))
            result.stops += 1
            result.sessions_stopped.add(event.session)

    def _shown(self, text: str) -> str:
        """It is redacted before it is cut, or the start of a secret would be left."""
        return shortened(sanitize(self._settings.redact(text[:_MOST_REDACTED])), _LONGEST_EXCERPT)

    def _count_commands(self, call_id: str, steps: list[Step]) -> None:
        for number, result in self.results.items():
            if any(pattern(text).start_in(step) is not None for text in result.commands for step in steps):
                result.calls += (-number, call_id) not in self._counted
                self._counted.add((-number, call_id))


def _excerpt(hit: Hit, event: Event) -> str:
    call = event.call
    if event.kind == STOP:
        return "(the end of a turn)"
    if hit.step:
        start = hit.step.outer.spans[0][0] if hit.step.outer.spans and call.kind == SHELL else 0
        return call.command[start : hit.step.outer.end if call.kind == SHELL else None] or call.command
    return call.command if call.kind == SHELL else f"{call.tool} {hit.subject if hit.path else call.command}"
