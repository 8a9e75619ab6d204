"""A build tool that is run in a directory without its project: `cargo test` where there is no Cargo.toml."""

from __future__ import annotations

from myerror.core.diagnose.finding import WRONG_DIRECTORY, Finding
from myerror.core.facts.fact import FactKind
from myerror.core.mistakes.mistake import Mistake, Side, where
from myerror.core.model import Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import aim, head_words, names
from myerror.core.shell.places import absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.mistakes.cures import Cures
    from myerror.core.model import World
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        lead: list[str]
        missing: str


_NEED_A_PROJECT = names("build test check clippy vet ci")


class Project(FactKind):
    kind = "project"
    is_checked_on_disk = True
    spec: Spec

    @classmethod
    def describe(cls, finding: Finding, bad: Side, good: Side | None) -> Mistake | None:
        from myerror.core.diagnose.phrases import PROJECT_FILES, distance

        program, line = bad.command.program, finding.line
        if program == "git" or distance(program, line.lower()) or aim(bad.command):
            return None
        spec: Spec = {
            "cause": finding.cause,
            "trigger": f"{program} without its project",
            "lead": head_words(bad.command)[:2],
            "missing": PROJECT_FILES[program],
            "place": bad.place,
        }
        return cls(spec, f"`{program}` finds no `{spec['missing']}` in {where(bad.place or '.')}.")

    def find(self, command: Command, call: Call) -> list[int]:
        lead, known = head_words(command)[:2], self.spec["lead"]
        needs_it = lead == known or (lead[0] == known[0] and not _NEED_A_PROJECT.isdisjoint(lead[1:]))
        is_exempt = aim(command) or not {"-g", "--global", "--help", "--version"}.isdisjoint(command.words)
        return [command.first] if needs_it and not is_exempt else []

    def is_shown_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        return any(finding.cause == WRONG_DIRECTORY for finding in diagnosis.findings)

    def is_gone(self, call: Call, command: Command, world: World) -> bool:
        path = absolute(call, command, self.spec["missing"])
        return path is not None and world.exists(path)

    def add_cures(self, cures: Cures) -> None:
        cures.add_missing(self.spec["missing"])
