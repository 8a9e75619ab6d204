"""A value that an option does not accept, alone or in a list: `gh pr view --json title,merged`."""

from __future__ import annotations

from myerror.core.diagnose.finding import Finding
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.mistakes.option import find_option
from myerror.core.model import Call
from myerror.core.shell import Command, quoted
from myerror.core.shell.anatomy import (
    head_words,
    is_option,
    option_name,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.mistakes.cures import Cures
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        lead: list[str]  # the program and subcommands before the option
        option: str
        value: str


class Value(Mistake):
    kind = "field"
    spec: Spec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        lead, option, value = head_words(bad.command, finding.at), option_of_value(bad, finding.at), finding.culprit
        subject = " ".join([*lead, option, value])
        spec: Spec = {"cause": finding.cause, "trigger": subject, "lead": lead, "option": option, "value": value}
        return cls(spec, f"`{' '.join(lead)} {option}` does not accept `{value}`.")

    @property
    def wrong(self) -> str:
        return self.spec["value"]

    def find(self, command: Command, call: Call) -> list[int]:
        for at in find_option(command, self.spec["lead"], self.spec["option"]):
            _, equals, value = command.words[at].partition("=")
            if not equals:
                at += 1
                value = "".join(command.words[at : at + 1])
            if self.wrong in value.split(","):
                return [at]
        return []

    def respelled(self, command: Command, at: int, typed: str, new: str) -> tuple[int, str] | None:
        word = command.words[at]
        name, equals, value = word.partition("=") if is_option(word) else ("", "", word)
        items = dict.fromkeys(new if item == self.wrong else item for item in value.split(","))
        value = ",".join(item for item in items if item)
        return (at, name + equals + quoted(value)) if value else None

    def disproofs(self) -> list[str]:
        return [self.clue(self.kind, *self.spec["lead"], self.spec["option"], self.wrong)]

    def add_cures(self, cures: Cures) -> None:
        cures.add_tool(self.spec["lead"])


def option_of_value(side: Side, at: int) -> str:
    return option_name(side.words[at if is_option(side.words[at]) else at - 1])
