"""A module that an interpreter lacks, named by `-m` or in inline code: `python3 -m pytest`."""

from __future__ import annotations

from myerror.core.diagnose.finding import Finding
from myerror.core.keys import module_key
from myerror.core.mistakes.clues import PERL_INSTALLERS
from myerror.core.mistakes.imports import needed_modules
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.model import Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import (
    head,
    head_words,
    is_interpreter,
    unversioned,
)
from myerror.core.shell.places import is_absolute, is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.mistakes.cures import Cures
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        lead: list[str]  # the interpreter, after whatever launches it
        module: str


class Module(Mistake):
    kind = "module"
    cured_by_install = True
    spec: Spec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        name, module = head_words(bad.command), finding.culprit
        lead = next((name[: at + 1] for at, word in enumerate(name) if is_interpreter(word)), None)
        if lead is None:
            return None
        if module.endswith(".pm"):  # Perl names the file, and its code the package.
            module = module.removesuffix(".pm").replace("/", "::")
        subject = f"{' '.join(lead)} with {module}"
        spec: Spec = {"cause": finding.cause, "trigger": subject, "lead": lead, "module": module}
        spec["worked_key"] = module_key(lead, module)
        if not unversioned(lead[-1]).startswith("py") or ("/" in lead[0] and not is_absolute(lead[0])):
            spec["place"] = bad.place
        return cls(spec, f"`{' '.join(lead)}` has no module `{module}` here.")

    @property
    def wrong(self) -> str:
        return self.spec["module"]

    def find(self, command: Command, call: Call) -> list[int]:
        lead, wanted = self.spec["lead"], self.wrong.replace(".", "/")
        if command.words[command.first] != lead[0] or head_words(command)[: len(lead)] != lead:
            return []
        named = any(is_within(name.replace(".", "/"), wanted) for name in needed_modules(command))
        return [head(command)[len(lead) - 1]] if named else []

    def respelled(self, command: Command, at: int, typed: str, new: str) -> tuple[int, str] | None:
        at = command.words.index(self.wrong) if self.wrong in command.words else 0
        return (at, new) if at else None

    def _may_cure(self, earlier: Command) -> bool:
        return earlier.program in PERL_INSTALLERS or super()._may_cure(earlier)

    def disproofs(self) -> list[str]:
        return [self.clue(self.kind, *self.spec["lead"], self.wrong)]

    def add_cures(self, cures: Cures) -> None:
        cures.add_module(self.spec["lead"], self.wrong)
