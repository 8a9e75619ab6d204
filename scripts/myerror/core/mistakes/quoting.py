"""An argument that the shell changes before the program sees it: an unquoted `[id]`, or `!=`."""

from __future__ import annotations

from myerror.core.diagnose.finding import Finding
from myerror.core.keys import PATTERN_KEY, clue_name, worked_key
from myerror.core.mistakes.bystanders import tool_words
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.model import Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import base_name, pattern_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.mistakes.cures import Cures
    from myerror.core.specs import MistakeSpec

    class PatternSpec(MistakeSpec):
        shape: str  # from `pattern_kind`

    class BangSpec(MistakeSpec):
        program: str


class Pattern(Mistake):
    kind = "pattern"
    depends_on_set_up = keeps_culprit = False
    is_of_the_shell = stops_the_call = True
    spec: PatternSpec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        shape = pattern_kind(finding.culprit)
        subject = f"an unquoted argument with {shape}"
        spec: PatternSpec = {"cause": finding.cause, "trigger": subject, "shape": shape, "key": PATTERN_KEY}
        return cls(spec, f"This shell takes {subject} for its own syntax.") if shape else None

    def find(self, command: Command, call: Call) -> list[int]:
        if command.program == "noglob":
            return []
        # What a substitution holds is judged as a command of its own.
        return [at for at in command.globs if pattern_kind(command.words[at].partition("$(")[0]) == self.spec["shape"]]

    def disproofs(self) -> list[str]:
        return [clue_name(self.kind, self.spec["shape"])]

    def add_cures(self, cures: Cures) -> None:
        cures.add_shell_settings("nomatch", "NOMATCH", "glob")


class Bang(Mistake):
    kind = "bang"
    depends_on_set_up = keeps_culprit = False
    is_of_the_shell = True
    spec: BangSpec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        if finding.culprit != "!=":
            return None
        program = bad.command.program
        spec: BangSpec = {"cause": finding.cause, "trigger": f"{program} with !=", "program": program}
        spec["worked_key"] = worked_key(program, "!=")
        reader = base_name(tool_words(bad.command, finding.at)[0])
        if reader != program:
            spec["trigger"] = f"{reader} with != (behind {program})"
        return cls(spec, f"Claude Code or the shell can escape the `!` of `!=`, and `{reader}` then gets a backslash.")

    def find(self, command: Command, call: Call) -> list[int]:
        if command.program != self.spec["program"]:
            return []
        return [at for at, word in enumerate(command.words) if "!=" in word][:1]

    def disproofs(self) -> list[str]:
        return [clue_name(self.kind, self.spec["program"])]
