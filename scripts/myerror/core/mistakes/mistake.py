"""What all kinds of mistake share: how one is completed for storing, and how it is found in a call."""

from __future__ import annotations

from myerror.core.keys import clue_name, program_key, step_mark, trigger_text
from myerror.core.model import SHELL, Call
from myerror.core.shell import Command, Script
from myerror.core.shell.anatomy import PROBES, head, operands
from myerror.core.shell.effects import changes_files, environment_of, installs
from myerror.core.shell.places import place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.diagnose.finding import Finding
    from myerror.core.mistakes.cures import Cures
    from myerror.core.model import World
    from myerror.core.specs import MistakeSpec

    Sighting = tuple[Command, int]  # a simple command, and the index of its wrong word

_MOST_SIGHTINGS = 20


class Side:
    """One simple command, in its call."""

    __slots__ = ("call", "command", "place", "script", "words")

    def __init__(self, call: Call, command: Command) -> None:
        self.call = call
        self.command = command
        self.words = command.words
        self.script = call.script
        self.place = place(call, command)

    def typed(self, start: int, stop: int | None = None) -> str:
        return self.script.typed(self.command, start, stop)

    def operands(self, depth: int | None = None) -> list[str]:
        """Those after the head, or its first `depth` words. The values of options are among them."""
        return operands(self.words[head(self.command)[:depth][-1] + 1 :])

    def earlier(self) -> list[Command]:
        return self.script.commands[: self.command.number]

    def set_up(self) -> list[str]:
        return environment_of(self.command, self.script)


class Mistake:
    """A kind must define `kind`, `describe` and `find`. The other methods have defaults.

    Without `disproofs`, a later success of the wrong command is seen only where the guard fires on it.
    """

    kind: str
    depends_on_set_up = True  # Another environment may not have the mistake.
    keeps_culprit = True  # Only an error that blames the same word confirms it.
    is_of_the_shell = False  # It holds on the whole machine.
    stops_the_call = False  # The shell rejects it before any redirect or `||` can deal with that.
    cured_by_install = False  # An install earlier in the same call may supply what it lacks.
    needs_two_sessions = False  # One such failure is an everyday slip, and makes no fact.
    is_left_to_a_hook = False  # Another hook denies it and says why, so a fact does neither.
    is_checked_on_disk = False  # Its error may mean something else, so it makes no fact if it `is_gone` already.

    def __init__(self, spec: MistakeSpec, reason: str = "") -> None:
        self.spec = spec
        self.reason = reason  # why it fails, in one sentence for Claude
        self.subject = spec["trigger"]  # `complete` adds the set-up and the directory to the trigger only.

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        """None if the failure is not of this kind. `good` is the command that then worked, if one has."""
        raise NotImplementedError

    def find(self, command: Command, call: Call) -> list[int]:
        """The indexes of the words with which this command makes the mistake."""
        raise NotImplementedError

    @property
    def wrong(self) -> str:
        """The name that is wrong, for a kind that blames one."""
        return ""

    @property
    def is_local(self) -> bool:
        """Whether it depends on the directory in which the shell was."""
        return "place" in self.spec

    def respelled(self, command: Command, at: int, typed: str, new: str) -> tuple[int, str] | None:
        """Which word to replace, and with what, to put `new` for the wrong name. `typed` is the word at `at`."""
        return at, new

    def disproofs(self) -> list[str]:
        """The names of the clues, from `clues.proofs`, that show the mistake itself working."""
        return []

    def add_cures(self, cures: Cures) -> None:
        """Name the files and installs that could remove its cause."""

    def lacking(self, word: str) -> str:
        """What a careful call would look for before it runs this wrong word."""
        return word

    def is_gone(self, call: Call, command: Command, world: World) -> bool:
        """Whether what it lacked has appeared on this machine."""
        return False

    def is_confirmed_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        """For a kind whose error has no known cause: whether this call, which it predicted, had that error."""
        return False

    def complete(self, finding: Finding, bad: Side, world: World | None) -> None:
        """Add to a new spec what it needs to be stored: its index key, and the circumstances of the failure."""
        spec = self.spec
        spec["kind"] = self.kind
        spec.setdefault("key", program_key(bad.command.program))
        if self.keeps_culprit and finding.culprit in bad.call.command + bad.command.heredoc:
            spec["culprit"] = finding.culprit
        if self.depends_on_set_up:
            spec["set_up"] = bad.set_up()
        spec["trigger"] = trigger_text(spec.get("set_up", []), self.subject, spec.get("place"))

    def clue(self, *parts: str) -> str:
        return clue_name(" && ".join(self.spec.get("set_up", ())), *parts)

    def sightings(self, call: Call) -> list[Sighting]:
        """Each time that the call makes the mistake."""
        spec, script = self.spec, call.script
        found: list[Sighting] = []
        for command in script.commands:
            indexes = self.find(command, call) if command.words else []
            if not indexes or ("place" in spec and spec["place"] != place(call, command)):
                continue
            if "set_up" not in spec or _is_same(spec["set_up"], environment_of(command, script)):
                found += [(command, at) for at in indexes]
                if len(found) >= _MOST_SIGHTINGS:
                    break
        return found

    def predictions(self, call: Call) -> list[Sighting]:
        """The sightings that the call itself makes no provision for."""
        return [
            (command, at)
            for command, at in (self.sightings(call) if call.kind == SHELL else ())
            if (self.stops_the_call or not _tolerates_failure(command))
            and not self._is_prepared(call.script, command, at)
        ]

    def _is_prepared(self, script: Script, command: Command, at: int) -> bool:
        depends = command.optional or command.joint == "&&"
        return command.program in script.functions or any(
            (depends and earlier.program in PROBES and self.lacking(command.words[at]) in earlier.words[1:])
            or earlier.program in ("setopt", "unsetopt", "alias")
            or self._may_cure(earlier)
            for earlier in script.commands[: command.number]
        )

    def _may_cure(self, earlier: Command) -> bool:
        if earlier.words in self.spec.get("despite", ()):
            return False
        return changes_files(earlier) if "place" in self.spec else self.cured_by_install and installs(earlier)


def where(place: str) -> str:
    return "the project's top directory" if place == "." else f"`{place}`"


def _is_same(stored: list[str], steps: list[str]) -> bool:
    if len(stored) != len(steps):
        return False
    return all(kept == step or kept.endswith(step_mark(step)) for kept, step in zip(stored, steps))


def _tolerates_failure(command: Command) -> bool:
    if command.fallback or command.joint == "||":
        return True
    return command.silenced and (not command.redirects or any(to == "/dev/null" for _, to in command.redirects))
