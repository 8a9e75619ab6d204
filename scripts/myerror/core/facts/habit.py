"""A habit from the shipped table. Its spec holds only the row's trigger, so a release may mend the row."""

from __future__ import annotations

import json
import re

from myerror.core.diagnose.error_lines import plain
from myerror.core.facts.fact import FactKind
from myerror.core.facts.table import BY_PROGRAM, BY_TRIGGER, HINTED, ON_PATTERNS, Row
from myerror.core.guards.outcomes import CONFIRMED, UNVERIFIED
from myerror.core.keys import WORKED, clue_name
from myerror.core.model import REFUSED, SHELL, Call
from myerror.core.shell import Command, Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired

    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.mistakes.cures import Cures
    from myerror.core.mistakes.mistake import Sighting
    from myerror.core.model import Lesson, World
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        needs: str  # It is empty once its error was seen on a machine that seemed not to be of this kind.
        proven: NotRequired[bool]  # Its error was seen.


KEY = "(table)"  # No call looks this key up: the table leads to the record.
_MOST_COMMANDS = 60
_CHANGE_THE_SHELL = ("setopt", "unsetopt", "emulate", "alias")


class Habit(FactKind):
    kind = "habit"
    spec: Spec

    @classmethod
    def of(cls, row: Row) -> Habit:
        spec: Spec = {"cause": cls.kind, "kind": cls.kind, "key": KEY, "trigger": row.trigger, "needs": row.needs}
        if row.trigger.partition(" ")[0] in row.programs:
            spec["worked_key"] = row.trigger
        return cls(spec, row.says)

    @classmethod
    def stored(cls, fact: Lesson) -> Habit:
        """A copy of the spec in a row's record."""
        return cls(json.loads(fact.guard_json), fact.rule)

    @property
    def row(self) -> Row:
        return BY_TRIGGER[self.subject]

    def holds_where(self, has_trait: bool | None) -> bool:
        """`has_trait` says whether the machine is what `needs` names, and is None if nothing shows it."""
        return not self.spec["needs"] or bool(self.spec.get("proven") if has_trait is None else has_trait)

    def sightings(self, call: Call) -> list[Sighting]:
        found = _failing(call.script).get(self.row, []) if call.kind == SHELL else []
        return [(command, command.first) for command in found]

    def predictions(self, call: Call) -> list[Sighting]:
        """A program's failure can be provided for. What the shell itself rejects cannot."""
        if not self.row.signs:
            return []
        return super().predictions(call) if self.row.programs else self.sightings(call)

    def is_shown_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        errors = self.row.errors
        if not errors or call.ending == REFUSED:
            return False
        found = re.search(errors, plain(call.output))
        return bool(found and found[0] not in call.command and self._names_it(call))

    def _names_it(self, call: Call) -> bool:
        """Several rows share an error, which then quotes the word as the shell read it."""
        found = self.sightings(call)
        if self.subject.startswith("an unquoted path"):
            typed = [
                (call.command[slice(*span)], word) for each, _ in found for span, word in zip(each.spans, each.words)
            ]
            return any("\\" in raw and "\\" not in word and word in call.output for raw, word in typed)
        if self.subject.startswith("an unquoted argument") and "no matches found" in call.output:
            words = [command.words[at] for command, _ in found for at in command.globs]
            return any(word.rpartition("$")[2][-4:] + "\n" in call.output + "\n" or "$" in word for word in words)
        return bool(found)

    def outcome(self, call: Call, diagnosis: Diagnosis) -> str:
        if not self.row.errors:
            return CONFIRMED if diagnosis.proven else UNVERIFIED
        return super().outcome(call, diagnosis)

    def is_gone(self, call: Call, command: Command, world: World) -> bool:
        return self.subject in self.row.programs and world.on_path(self.subject)

    def disproofs(self) -> list[str]:
        return [clue_name(WORKED, self.spec["worked_key"])] if self.subject in self.row.programs else []

    def add_cures(self, cures: Cures) -> None:
        if self.subject in self.row.programs:
            cures.add_program(self.subject)


def habits_in(call: Call) -> list[Habit]:
    """Those that a shell command has, on whatever machine it runs."""
    return [Habit.of(row) for row in _failing(call.script)]


def _failing(script: Script) -> dict[Row, list[Command]]:
    """The rows that match, each with the commands that it matches."""
    found: dict[Row, list[Command]] = {}
    hinted = [row for row in HINTED if row.hint in script.source]
    for command in script.commands[:_MOST_COMMANDS]:
        if command.program in _CHANGE_THE_SHELL:
            break
        rows = [*hinted, *BY_PROGRAM.get(command.program, ()), *(ON_PATTERNS if command.globs else ())]
        for at in command.wrappers:
            rows += BY_PROGRAM.get(command.words[at], ())
        for row in rows if command.program not in script.functions else ():
            if row.fails(command, script):
                found.setdefault(row, []).append(command)
    return found
