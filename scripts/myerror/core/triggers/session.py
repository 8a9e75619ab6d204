"""What has happened in a session, as far as rules care: a fold of its edits, runs and pauses.

Hooks append each entry to a file and fold that, and `backtest` folds the entries that a transcript would have made.
Commands are known only by fingerprints.
"""

from __future__ import annotations

from myerror.core.shell.places import is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TypedDict

    class Entry(TypedDict, total=False):
        what: str  # It names a method of SessionState, and the other keys are that method's arguments.
        agent: str
        rule: int
        subject: int  # The fingerprint of a file or a subcommand.
        call: int  # The fingerprint of the call's input.
        call_id: str
        places: list[str]
        command: int  # The fingerprint of a `ran` condition.
        passed: bool


AT_STOP = 0  # This is the subject of a rule that was given at the end of a turn.
_IGNORED_AT_STOP = 2
_ENTRIES = "prompt stop compact batch finished edit undo run tell pause heed override".split()  # noqa: SIM905


class Pause:
    """A rule has stopped one agent on one file or subcommand."""

    def __init__(self, at: int) -> None:
        self.at = at
        self.calls: dict[str, int] = {}  # By id, the fingerprint of each call that was paused.
        self.seen = False  # Its batch has ended, so Claude has read the rule.
        self.something_ran = False
        self.heeded = False

    def copy(self) -> Pause:
        pause = Pause(self.at)
        vars(pause).update(vars(self), calls=dict(self.calls))
        return pause


class SessionState:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.clock = 0  # It counts entries, and dates them.
        self.prompts = 0
        self.turn_began = 0
        self.edits: dict[tuple[str, ...], int] = {}  # By the places of a file, when it was last written.
        self.runs: dict[int, tuple[int, bool]] = {}  # By command, when it last ran, and whether it passed.
        self.pauses: dict[tuple[int, str, int], Pause] = {}  # By rule, agent and subject.
        self._told: set[tuple[int, str]] = set()
        self._overridden: dict[tuple[int, int], int] = {}
        for entry in entries:
            self.apply(entry)

    def apply(self, entry: Entry) -> None:
        """An entry that only a later release knows is passed over."""
        self.clock += 1
        arguments = dict(entry)
        if (what := str(arguments.pop("what"))) in _ENTRIES:
            getattr(self, f"_{what}")(**arguments)

    def after(self, entries: Iterable[Entry]) -> SessionState:
        """The state that these further entries would bring. This one stays as it is."""
        state = SessionState()
        vars(state).update(
            {name: value if isinstance(value, int) else value.copy() for name, value in vars(self).items()}
        )
        state.pauses = {key: pause.copy() for key, pause in self.pauses.items()}
        for entry in entries:
            state.apply(entry)
        return state

    @property
    def is_waiting(self) -> bool:
        """Whether the end of a batch, or any call that finishes, would still change a pause."""
        return any(not (pause.seen and pause.something_ran) for pause in self.pauses.values())

    def was_told(self, rule: int, agent: str) -> bool:
        return (rule, agent) in self._told

    def is_quiet(self, rule: int, subject: int) -> bool:
        return self._overridden.get((rule, subject), 0) >= (_IGNORED_AT_STOP if subject == AT_STOP else 1)

    @property
    def edited_in_this_turn(self) -> bool:
        return any(at > self.turn_began for at in self.edits.values())

    def _prompt(self) -> None:
        self.prompts += 1
        self._end_pauses()  # A turn that the user interrupted has no stop.

    def _stop(self) -> None:
        self.turn_began = self.clock
        self._end_pauses()

    def _end_pauses(self) -> None:
        """A subagent's pauses last, because it may work on through several of the user's turns."""
        self.pauses = {key: pause for key, pause in self.pauses.items() if key[1] or key[2] == AT_STOP}

    def _compact(self, agent: str) -> None:
        self._told = {told for told in self._told if told[1] != agent}

    def _batch(self, agent: str) -> None:
        for pause in self._pauses_of(agent):
            pause.seen = True

    def _finished(self, agent: str) -> None:
        for pause in self._pauses_of(agent):
            pause.something_ran = True

    def _edit(self, places: list[str]) -> None:
        self.edits[tuple(places)] = self.clock

    def _undo(self, places: list[str]) -> None:
        self.edits = {each: at for each, at in self.edits.items() if not is_within(each[0], places[0])}

    def _run(self, command: int, passed: bool) -> None:
        self.runs[command] = self.clock, passed

    def _tell(self, rule: int, agent: str) -> None:
        self._told.add((rule, agent))

    def _pause(self, rule: int, agent: str, subject: int, call: int, call_id: str) -> None:
        key = (rule, agent, subject)
        if key not in self.pauses or subject == AT_STOP:
            self.pauses[key] = Pause(self.clock)
        self.pauses[key].calls[call_id] = call

    def _heed(self, rule: int, agent: str, subject: int, passed: bool) -> None:
        """A call that `passed` the rule ends the pause. After any other, the rest of the turn runs too."""
        if passed:
            self.pauses.pop((rule, agent, subject), None)
        elif pause := self.pauses.get((rule, agent, subject)):
            pause.heeded = True

    def _override(self, rule: int, agent: str, subject: int) -> None:
        self.pauses.pop((rule, agent, subject), None)
        self._overridden[rule, subject] = self._overridden.get((rule, subject), 0) + 1

    def _pauses_of(self, agent: str) -> list[Pause]:
        return [pause for (_, paused, _), pause in self.pauses.items() if paused == agent]
