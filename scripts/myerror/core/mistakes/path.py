"""A path that Git ignores, given to `git add`."""

from __future__ import annotations

from myerror.core.diagnose.finding import Finding
from myerror.core.keys import clue_name
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.model import Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import (
    head,
    head_words,
    letters,
    options,
)
from myerror.core.shell.places import is_within, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.mistakes.cures import Cures
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        lead: list[str]
        folder: str  # the ignored file or folder, from the top of the worktree


class IgnoredPath(Mistake):
    kind = "ignored"
    depends_on_set_up = keeps_culprit = False
    spec: Spec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        folder, lead = finding.culprit, head_words(bad.command)
        spec: Spec = {"cause": finding.cause, "trigger": " ".join([*lead, folder]), "lead": lead, "folder": folder}
        return cls(spec, f"Git ignores `{folder}`, so adding it fails.")

    def find(self, command: Command, call: Call) -> list[int]:
        words = command.words
        if head_words(command) != self.spec["lead"] or _is_forced(command):
            return []
        if any(word.endswith(".gitignore") for word in words):  # The rules have just changed.
            return []
        inside = next((words[at + 1] for at in options(command) if words[at] == "-C" and at + 1 < len(words)), ".")
        return [
            at
            for at in range(head(command)[-1] + 1, len(words))
            if is_within(place(call, command, _seen_from(inside, words[at])) or "", self.spec["folder"])
        ]

    def disproofs(self) -> list[str]:
        return [clue_name(self.kind, self.spec["folder"])]

    def add_cures(self, cures: Cures) -> None:
        cures.add_ignore_rules(self.spec["folder"])


def _is_forced(command: Command) -> bool:
    return any(command.words[at] == "--force" or "f" in letters(command.words[at]) for at in options(command))


def _seen_from(folder: str, path: str) -> str:
    return path if path.startswith(("/", "~")) else f"{folder}/{path}"
