"""A job that fails for a reason that no table knows, unless it is run another way: `npm install` where pnpm is used."""

from __future__ import annotations

import re

from myerror.core.diagnose.diagnosis import FAILURE, Diagnosis
from myerror.core.diagnose.error_lines import plain
from myerror.core.keys import WORKED, clue_name, fingerprint, worked_key
from myerror.core.mistakes.bystanders import names_a_target
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.model import SEMANTIC, Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import TASK_RUNNERS, head_words, is_interpreter, is_option, names, operands
from myerror.core.shell.places import is_absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NotRequired

    from myerror.core.diagnose.finding import Finding
    from myerror.core.mistakes.cures import Cures
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        lead: list[str]
        error: int  # from `error_mark`
        operands: NotRequired[list[str]]  # A program without subcommands is another job on other operands.
        given: NotRequired[list[str]]  # It fails with this option, or with this option and value.
        targeted: NotRequired[bool]  # It failed with that option while it named a repository or a host.
        needs: NotRequired[str]  # It fails without this option or variable.


_TAKE_PACKAGES = names("install i add remove")


class Job(Mistake):
    kind = "job"
    keeps_culprit = False
    spec: Spec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Job:
        return cls.of(finding, bad)

    @classmethod
    def of(cls, finding: Finding, bad: Side, given: Sequence[str] = (), needs: str = "") -> Job:
        """Only a fix shows which part of the job is at fault, so its repair names `given` or `needs`."""
        lead = lead_of(bad.command)
        spec: Spec = {"cause": SEMANTIC, "trigger": "", "lead": lead, "error": error_mark(bad.call, finding.line)}
        if len(lead) == 1 and not given and "/" not in lead[0]:
            spec["operands"] = operands(bad.command.argv[1:])
        if given:
            spec["given"] = list(given)
            if names_a_target(bad.call, bad.command):
                spec["targeted"] = True
        if needs:
            spec["needs"] = needs
        is_local = "operands" in spec or lead[0] in TASK_RUNNERS or is_interpreter(lead[0]) or "/" in "".join(lead)
        if is_local or "run" in lead or is_option(needs) or is_absolute(bad.place or "."):
            spec["place"] = bad.place
        name = cls(spec).name
        spec["trigger"] = f"{name} without {needs}" if needs else name
        return cls(spec, f"`{name}` fails here without `{needs}`." if needs else f"`{name}` fails here.")

    @property
    def name(self) -> str:
        return " ".join([*self.spec["lead"], *self.spec.get("operands", ()), *self.spec.get("given", ())])

    def find(self, command: Command, call: Call) -> list[int]:
        spec = self.spec
        if head_words(command)[: len(spec["lead"])] != spec["lead"] or self._is_supplied(command, call):
            return []
        if "operands" in spec and operands(command.argv[1:]) != spec["operands"]:
            return []
        if "given" not in spec:
            return [command.first]
        if "targeted" not in spec and names_a_target(call, command):
            return []
        given, words = spec["given"], command.words
        return [at for at, word in enumerate(words) if words[at : at + len(given)] == given or word == "=".join(given)]

    def _is_supplied(self, command: Command, call: Call) -> bool:
        needed = self.spec.get("needs", "")
        if is_option(needed):
            return any(word.partition("=")[0] == needed for word in command.words)
        earlier = call.script.commands[: command.number]
        loads_some = any(each.program in ("source", ".", "eval") or "$" in "".join(each.words) for each in earlier)
        return bool(needed) and (f"{needed}=" in call.command[: command.end] or loads_some)

    def is_confirmed_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        return diagnosis.result == FAILURE and error_mark(call, diagnosis.line) == self.spec["error"]

    def disproofs(self) -> list[str]:
        lead, given = self.spec["lead"], self.spec.get("given")
        if given:
            return [self.clue("option" if len(given) == 1 else "field", *lead, *given)]
        return [] if "needs" in self.spec or "operands" in self.spec else [clue_name(WORKED, worked_key(*lead))]

    def add_cures(self, cures: Cures) -> None:
        cures.add_tool(self.spec["lead"])
        cures.add_environment()


def lead_of(command: Command) -> list[str]:
    """What is run, without the package that may follow."""
    name = head_words(command)
    return next((name[: at + 1] for at, word in enumerate(name) if at and word in _TAKE_PACKAGES), name)


def error_mark(call: Call, line: str) -> int:
    """It is equal for the same error, whatever the numbers in it and the operands that it repeats."""
    if line.startswith("Traceback"):
        line = plain(call.output).strip().rpartition("\n")[2]
    typed = {word for command in call.script.commands for word in command.words}
    words = [word for word in re.findall(r"[^\s'\"`,:()]+", line[:300]) if word not in typed]
    return fingerprint(*re.findall(r"[^\W\d]+", " ".join(words)))
