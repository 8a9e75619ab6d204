"""An option that a tool does not accept, or not without a value: `cat -A`, `sed -i` on macOS."""

from __future__ import annotations

from myerror.core.diagnose.finding import Finding
from myerror.core.keys import worked_key
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.model import Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import (
    head_words,
    is_option,
    letters,
    option_name,
    options,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired

    from myerror.core.mistakes.cures import Cures
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        lead: list[str]  # the program and subcommands before it
        option: str
        bare: NotRequired[bool]  # it is wrong only without a value


# By program, the options whose value is free text, and so may itself start with a dash.
_TAKE_TEXT = {
    **dict.fromkeys(("grep", "egrep", "fgrep", "zgrep", "ugrep", "sed"), "-e -f"),
    "rg": "-e -f -g -r --replace",
    "git": "-e -m -S -G",
    "gh": "-b -t -S",
    "cut": "-d",
    "curl": "-d -H",
    "find": "-name -iname -path -regex -mtime -mmin -size -perm -printf",
}
_ALWAYS_TAKE_TEXT = "--regexp --expression --grep --glob --pattern --message --title --body --search --data"
_CLUSTER_WITH_TEXT = ("grep", "egrep", "fgrep", "zgrep", "ugrep", "rg")


class Option(Mistake):
    kind = "option"
    spec: Spec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        option, lead = finding.culprit, head_words(bad.command, finding.at)
        if not is_option(option):  # A bare usage error was answered by another subcommand.
            return None
        spec: Spec = {"cause": finding.cause, "trigger": " ".join([*lead, option]), "lead": lead, "option": option}
        if good and lacks_empty_value(option, bad, good):  # Only the fix shows this: the error reads the same.
            spec["bare"] = True
            return cls(spec, f"`{' '.join(lead)}` needs a value after `{option}` here.")
        spec["worked_key"] = worked_key(*lead, option)
        return cls(spec, f"`{' '.join(lead)}` does not accept `{option}` here.")

    @property
    def wrong(self) -> str:
        return self.spec["option"]

    def find(self, command: Command, call: Call) -> list[int]:
        lead, option = self.spec["lead"], self.spec["option"]
        if not self.spec.get("bare"):
            return find_option(command, lead, option)
        bare = [at for at in options(command) if command.words[at] == option and _lacks_suffix(command, at)]
        return bare[:1] if head_words(command) == lead else []

    def respelled(self, command: Command, at: int, typed: str, new: str) -> tuple[int, str] | None:
        return at, new + "".join(typed.partition("=")[1:])

    def disproofs(self) -> list[str]:
        return [] if self.spec.get("bare") else [self.clue(self.kind, *self.spec["lead"], self.wrong)]

    def add_cures(self, cures: Cures) -> None:
        cures.add_tool(self.spec["lead"])


def find_option(command: Command, lead: list[str], option: str) -> list[int]:
    """Its first use, alone or in a cluster, if that follows `lead`."""
    for at in options(command):
        word = command.words[at]
        is_held = option_name(word) == option or (len(option) == 2 and option[1] in letters(word))
        if is_held and not _is_a_value(command, at, option):
            return [at] if head_words(command, at) == lead else []
    return []


def _is_a_value(command: Command, at: int, option: str) -> bool:
    """Whether what looks like this option is another's value, as `-P` is in `grep -e -P` and in `grep -ieP`."""
    valued = f"{_TAKE_TEXT.get(command.program, '')} {_ALWAYS_TAKE_TEXT}".split()
    before, word = command.words[at - 1 : at + 1]
    if command.program in _CLUSTER_WITH_TEXT:
        if len(option) == 2 and any(f"-{each}" in valued for each in letters(word).partition(option[1])[0]):
            return True
        before = next((f"-{before[1:][n:]}" for n, each in enumerate(letters(before)) if f"-{each}" in valued), before)
    return before in valued


def lacks_empty_value(option: str, bad: Side, good: Side) -> bool:
    same_program = bad.command.program == good.command.program
    return same_program and (option, "") in zip(good.words, good.words[1:]) and "" not in bad.words


def _lacks_suffix(command: Command, at: int) -> bool:
    return "".join(command.words[at + 1 : at + 2])[:1] not in ("", ".")
