"""One simple command in one directory, for an error that proves nothing more general."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.diagnose.finding import Finding
from myerror.core.mistakes.bystanders import is_remote, tool_words
from myerror.core.mistakes.mistake import Mistake, Side, where
from myerror.core.model import Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import (
    operands,
)
from myerror.core.shell.places import absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired

    from myerror.core.mistakes.cures import Cures
    from myerror.core.model import World
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        words: list[str]
        missing: NotRequired[str]  # the path that it lacked
        target: NotRequired[str]  # it fails only with this redirect
        unquoted: NotRequired[bool]  # it fails only while a pattern in it is unquoted


_ABOUT_A_PATH = (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC, causes.WRONG_DIRECTORY, causes.SHELL_QUOTING)


class Exact(Mistake):
    kind = "exact"
    needs_two_sessions = True
    keeps_culprit = False
    spec: Spec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Exact:
        from myerror.core.diagnose.phrases import PROJECT_FILES

        culprit, program, here = finding.culprit, bad.command.program, where(bad.place or ".")
        subject = bad.typed(bad.command.first)
        spec: Spec = {"cause": finding.cause, "trigger": subject, "words": bad.command.argv, "place": bad.place}
        if is_remote(bad.command, finding.at) and finding.cause != causes.SHELL_QUOTING:
            tool = " ".join(tool_words(bad.command, finding.at))
            return cls(
                spec, f"`{tool}` fails on the host or in the container that runs it: {finding.cause.replace('_', ' ')}."
            )
        if finding.cause in (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC):
            # In `a.py::test_b` the file may be there and the test missing, which only a fix can show.
            file, inside, _ = culprit.partition("::")
            if not (inside and good and any(word.startswith(file + inside) for word in good.words)):
                spec["missing"] = file
            if finding.at == causes.NO_WORD:
                spec["target"] = culprit
                spec["trigger"] += f" on {culprit}"
            return cls(spec, _absence(finding, bad))
        if finding.cause == causes.WRONG_DIRECTORY:
            if program in PROJECT_FILES:
                spec["missing"] = PROJECT_FILES[program]
            return cls(spec, f"`{program}` finds no project of its own in {here}.")
        if finding.cause == causes.SHELL_QUOTING:
            spec["unquoted"] = True
            return cls(spec, f"This shell expands `{culprit}` before the program sees it.")
        if finding.cause == causes.MISSING_MODULE:
            return cls(spec, f"It needs `{culprit}`, which is missing from the environment that it runs in.")
        return cls(spec, f"It fails in {here}: {finding.cause.replace('_', ' ')}.")

    def find(self, command: Command, call: Call) -> list[int]:
        spec = self.spec
        if command.argv != spec["words"] or (spec.get("unquoted") and not command.globs):
            return []
        return (
            [command.first] if "target" not in spec or any(spec["target"] == to for _, to in command.redirects) else []
        )

    def lacking(self, word: str) -> str:
        return self.spec.get("missing", word)

    def is_gone(self, call: Call, command: Command, world: World) -> bool:
        path = absolute(call, command, self.spec["missing"]) if "missing" in self.spec else None
        return path is not None and world.exists(path)

    def disproofs(self) -> list[str]:
        forms = ("unquoted",) if self.spec.get("unquoted") else ("unquoted", "exact")
        return [] if "target" in self.spec else [self.clue(form, *self.spec["words"]) for form in forms]

    def add_cures(self, cures: Cures) -> None:
        words, cause = self.spec["words"], self.spec["cause"]
        if "missing" in self.spec:
            cures.add_missing(self.spec["missing"])
        elif cause == causes.MISSING_MODULE:  # The spec does not name the module, and the reason does.
            cures.add_module(words, "".join(self.reason.split("`")[1:2]))
        elif cause not in _ABOUT_A_PATH:
            cures.add_tool(words, operands(words[1:4]))
            if cause == causes.COMMAND_NOT_FOUND:
                cures.add_program(words[0])


def _absence(finding: Finding, bad: Side) -> str:
    """A bare name may be a branch, a package or anything else that the tool looks up."""
    culprit, here = finding.culprit, where(bad.place or ".")
    if "/" in culprit or "." in culprit or "such file" in finding.line or bad.command.program == "cd":
        return f"`{culprit}` does not exist in {here}."
    return f"`{' '.join(tool_words(bad.command, max(finding.at, bad.command.first + 1)))}` finds no `{culprit}` here."
