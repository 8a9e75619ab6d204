"""What a project's rules do at one event, given the session so far. Hooks and `backtest` both ask here."""

from __future__ import annotations

from myerror.core.actions import action_for, mark_of_call
from myerror.core.event import AFTER_CALL, CONTINUING, HEEDED, OVERRIDDEN, STOP, Event
from myerror.core.model import ASK, DENY, PAUSE, READ, REMIND, Lesson
from myerror.core.settings import Settings
from myerror.core.shell.anatomy import runs_own_cli
from myerror.core.triggers import matching
from myerror.core.triggers.matching import Hit, Scene
from myerror.core.triggers.runs import awaited, entries_after, mark_of
from myerror.core.triggers.session import AT_STOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from myerror.core.triggers.matching import Surroundings
    from myerror.core.triggers.session import Entry, SessionState

_PASSIVE = ("cd", "echo", "cat", "head", "tail", "printf")


class Catch:
    """A rule acts."""

    def __init__(self, lesson: Lesson, action: str, hit: Hit) -> None:
        self.lesson, self.action, self.hit = lesson, action, hit


class Judgement:
    """`entries` are for the caller to add to the session."""

    def __init__(
        self,
        projects: Sequence[tuple[Surroundings, list[Lesson]]],
        event: Event,
        settings: Settings,
        state: Callable[[], SessionState],
    ) -> None:
        """`projects` are those whose rules the event meets, its own first."""
        self.matches: list[tuple[Lesson, Hit]] = []  # Every one, however often its rule has spoken.
        self.catches: list[Catch] = []
        self.overridden: list[tuple[int, str]] = []  # The rule, and the id of the call that it had paused.
        self.entries: list[Entry] = []
        self.call_id = event.call.id or f"stop-{event.session}-{event.at}"
        self._event, self._settings, self._state = event, settings, state
        moment = {STOP: matching.STOP, AFTER_CALL: matching.AFTER}.get(event.kind, matching.BEFORE)
        scenes = [(Scene(moment, event.call, here, state), rules) for here, rules in projects]
        self.steps = scenes[0][0].steps
        if _is_our_own_command(scenes[0][0]):
            return
        for scene, rules in scenes:
            for lesson in rules:
                self._judge(lesson, scene)
        self._keep_the_strongest()
        every_rule = [lesson for _, rules in projects for lesson in rules]
        if event.kind == AFTER_CALL and any(map(needs_history, every_rule)):

            def places(path: str) -> list[str]:
                return next(filter(None, (here.places(path) for here, _ in projects)), [])

            self.entries += entries_after(event.call, self.steps, awaited(every_rule), places)

    @property
    def stops_the_call(self) -> bool:
        return self._event.kind != STOP and any(catch.action in (PAUSE, DENY) for catch in self.catches)

    def _judge(self, lesson: Lesson, scene: Scene) -> None:
        assert lesson.trigger
        found = matching.hits(lesson.trigger, scene, anywhere=not lesson.audience)
        live = {hit.mark: hit for hit in reversed(found) if not hit.passed}
        self.matches += [(lesson, hit) for hit in live.values()]
        if scene.moment == matching.STOP:
            self._settle_last_stop(lesson, holds_again=bool(live))
        for mark in {hit.mark for hit in found} - live.keys():
            self._end_pause(lesson, mark)
        if not live and scene.call.kind == READ and scene.moment == matching.BEFORE:
            ahead = matching.hits(lesson.trigger, scene.as_edit(), anywhere=not lesson.audience)
            live = {hit.mark: hit for hit in ahead if not hit.passed}
        for hit in reversed(live.values()):
            self._act(lesson, hit)

    def _act(self, lesson: Lesson, hit: Hit) -> None:
        event, state = self._event, self._state()
        action = action_for(lesson, event, self._settings, state, hit)
        if action == OVERRIDDEN:
            self._override(lesson, hit.mark)
        elif action == HEEDED:
            self.entries.append({**self._about(lesson, hit.mark), "what": "heed", "passed": False})
        elif action and not (event.kind == STOP and event.text == CONTINUING):
            self.catches.append(Catch(lesson, action, hit))

    def _end_pause(self, lesson: Lesson, mark: int) -> None:
        """The call now meets the rule, so the next one that breaks it is paused afresh."""
        pause = self._state().pauses.get((lesson.id, self._event.agent, mark))
        if pause and mark != AT_STOP and (pause.seen or pause.something_ran or not self._event.reports_batches):
            self.entries.append({**self._about(lesson, mark), "what": "heed", "passed": True})

    def _settle_last_stop(self, lesson: Lesson, *, holds_again: bool) -> None:
        """Decides whether Claude followed the rule that it was given when it last stopped."""
        state = self._state()
        pause = state.pauses.get((lesson.id, "", AT_STOP))
        if pause is None:
            return
        checks = awaited([lesson])
        if checks:
            ignored = all(state.runs.get(mark_of(check), (0, False))[0] < pause.at for check in checks)
        else:
            ignored = not pause.something_ran if self._event.text == CONTINUING else holds_again
        if ignored:
            self._override(lesson, AT_STOP)
        else:
            self.entries.append({**self._about(lesson, AT_STOP), "what": "heed", "passed": True})

    def _override(self, lesson: Lesson, mark: int) -> None:
        state = self._state()
        self.overridden += [(lesson.id, each) for each in state.pauses[lesson.id, self._event.agent, mark].calls]
        self.entries.append({**self._about(lesson, mark), "what": "override"})
        if mark == AT_STOP:  # This very stop may be the one at which it has been ignored often enough.
            self._state = lambda: state.after(self.entries)

    def _keep_the_strongest(self) -> None:
        """A call that does not run brings no reminder and asks no one, so those rules keep their word for later."""
        if self.stops_the_call:
            self.catches = [catch for catch in self.catches if catch.action not in (REMIND, ASK)]
        for catch in self.catches:
            about = self._about(catch.lesson, catch.hit.mark)
            if catch.action == PAUSE:
                call = mark_of_call(self._event.call)
                self.entries.append({**about, "what": "pause", "call": call, "call_id": self.call_id})
            elif catch.action == REMIND:
                self.entries.append({"what": "tell", "rule": catch.lesson.id, "agent": self._event.agent})
        self.catches = list({catch.lesson.id: catch for catch in reversed(self.catches)}.values())[::-1]

    def _about(self, lesson: Lesson, mark: int) -> Entry:
        return {"rule": lesson.id, "agent": self._event.agent, "subject": mark}


def needs_history(lesson: Lesson) -> bool:
    trigger = lesson.trigger or {}
    return any(not each.keys().isdisjoint(("ran", "changed", "stop")) for each in (*trigger["when"], trigger["unless"]))


def _is_our_own_command(scene: Scene) -> bool:
    """Rules are recorded and undone through our command line, whose input may well quote what a rule forbids."""
    if "my-error" not in scene.call.command and "my_error" not in scene.call.command:
        return False
    doing = [step for step in scene.steps if step.program not in _PASSIVE or step.written()]
    return bool(doing) and all(runs_own_cli(step.command) and not step.written() for step in doing)
