"""A subcommand, script or target that a tool lacks: `git stauts`, `npm run tset`."""

from __future__ import annotations

from itertools import takewhile

from myerror.core.diagnose import finding as causes
from myerror.core.diagnose.finding import Finding
from myerror.core.keys import worked_key
from myerror.core.mistakes.mistake import Mistake, Side, where
from myerror.core.model import Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import (
    aim,
    head,
    head_words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired

    from myerror.core.mistakes.cures import Cures
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        lead: list[str]  # the program and subcommands before it
        word: str
        in_head: bool  # whether it stood where a subcommand does
        aim: NotRequired[list[str]]  # the options that point the tool at another directory or package


class Subcommand(Mistake):
    kind = "verb"
    spec: Spec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        at = finding.at
        lead, word, in_head = head_words(bad.command, at), bad.words[at], at in head(bad.command)
        subject = " ".join([*lead, word])
        spec: Spec = {"cause": finding.cause, "trigger": subject, "lead": lead, "word": word, "in_head": in_head}
        spec["worked_key"] = worked_key(*lead, word)
        if finding.cause == causes.UNKNOWN_SUBCOMMAND:
            return cls(spec, f"`{' '.join(lead)}` has no subcommand `{word}`.")
        # Scripts, targets and locally installed tools differ from one directory to the next.
        spec["place"], spec["aim"] = bad.place, aim(bad.command)
        spec["trigger"] = " ".join([subject, *spec["aim"]])
        return cls(spec, f"`{' '.join(lead)}` finds no `{word}` in {where(bad.place or '.')}.")

    @property
    def wrong(self) -> str:
        return self.spec["word"]

    def find(self, command: Command, call: Call) -> list[int]:
        spec = self.spec
        if spec["word"] not in command.words:
            return []
        if "--if-present" in takewhile("--".__ne__, command.words):  # A missing script is then no error.
            return []
        at = command.words.index(spec["word"])
        if head_words(command, at) != spec["lead"] or (spec["in_head"] and at not in head(command)):
            return []
        return [at] if "aim" not in spec or spec["aim"] == aim(command) else []

    def disproofs(self) -> list[str]:
        return [self.clue(self.kind, *self.spec["lead"], self.wrong, *self.spec.get("aim", ()))]

    def add_cures(self, cures: Cures) -> None:
        cures.add_tool(self.spec["lead"], [self.wrong], self.spec.get("aim", ()))
