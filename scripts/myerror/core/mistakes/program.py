"""A program that the shell does not find: `python` where there is only `python3`."""

from __future__ import annotations

from myerror.core.diagnose.finding import Finding
from myerror.core.keys import program_key, worked_key
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.model import Call
from myerror.core.shell import Command
from myerror.core.shell.places import is_absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired

    from myerror.core.mistakes.cures import Cures
    from myerror.core.model import World
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        word: str
        on_path: NotRequired[bool]  # whether the hook itself could find it then


class Program(Mistake):
    kind = "program"
    cured_by_install = True
    spec: Spec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        if finding.at > bad.command.first:
            return None
        word = bad.words[finding.at]
        spec: Spec = {"cause": finding.cause, "trigger": word, "word": word, "key": program_key(word)}
        spec["worked_key"] = worked_key(word)
        if "/" in word and not is_absolute(word):
            spec["place"] = bad.place
        return cls(spec, f"`{word}` cannot be run here: the shell does not find it.")

    def complete(self, finding: Finding, bad: Side, world: World | None) -> None:
        super().complete(finding, bad, world)
        if "/" not in self.wrong:
            self.spec["on_path"] = bool(world and world.on_path(self.wrong))

    @property
    def wrong(self) -> str:
        return self.spec["word"]

    def find(self, command: Command, call: Call) -> list[int]:
        return [at for at in (*command.wrappers, command.first) if command.words[at] == self.spec["word"]][:1]

    def is_gone(self, call: Call, command: Command, world: World) -> bool:
        return self.spec.get("on_path") is False and world.on_path(self.wrong)

    def disproofs(self) -> list[str]:
        return [self.clue(self.kind, self.wrong)]

    def add_cures(self, cures: Cures) -> None:
        cures.add_program(self.wrong)
