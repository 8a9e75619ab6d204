"""A file that is not there, or that is too large to read whole."""

from __future__ import annotations

from myerror.core.diagnose.finding import PATH_NOT_FOUND, Finding
from myerror.core.facts.fact import WHOLE_CALL, FactKind
from myerror.core.facts.operands import paths_read_by
from myerror.core.keys import ANY_KEY, clue_name
from myerror.core.mistakes.clues import FILE
from myerror.core.model import NO_SUCH_FILE, READ, READ_KEY, SHELL, TOO_LARGE, Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import names
from myerror.core.shell.effects import changes_files
from myerror.core.shell.places import from_root, is_absolute, is_within, joined, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired

    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.mistakes.cures import Cures
    from myerror.core.mistakes.mistake import Sighting
    from myerror.core.model import World
    from myerror.core.specs import MistakeSpec

    class Spec(MistakeSpec):
        path: str  # a place
        size: NotRequired[int]  # how many bytes it had when it was too large


_CAUSES = {NO_SUCH_FILE: PATH_NOT_FOUND, TOO_LARGE: TOO_LARGE}
# A missing path is no surprise to these programs, and these directories come and go.
_ASKING = names("rm rmdir stat cd")
_PASSING = names(".git node_modules .venv venv dist build target tmp")


class File(FactKind):
    kind = "file"
    needs_two_sessions = is_local = True
    spec: Spec

    @classmethod
    def of_read(cls, call: Call) -> File | None:
        cause = _CAUSES.get(call.complaint, "")
        is_about_the_file = cause and not (cause == TOO_LARGE and call.is_partial)
        return cls._at(call, _place_read(call), cause) if is_about_the_file else None

    @classmethod
    def possible_for(cls, call: Call) -> list[File]:
        """Each way in which this read could fail and make a fact."""
        return [found for cause in _CAUSES.values() if (found := cls._at(call, _place_read(call), cause))]

    @classmethod
    def of_finding(cls, finding: Finding, call: Call) -> File | None:
        command = finding.command
        if (
            command is None
            or command.program in _ASKING
            or finding.culprit.rstrip("/") not in [path.rstrip("/") for path in paths_read_by(command)]
        ):
            return None
        return cls._at(call, place(call, command, finding.culprit) or "", finding.cause)

    @classmethod
    def _at(cls, call: Call, path: str, cause: str) -> File | None:
        if not path or is_absolute(path) or not _PASSING.isdisjoint(path.split("/")):
            return None
        key, trigger = (READ_KEY, f"reading all of {path}") if cause == TOO_LARGE else (ANY_KEY, f"the missing {path}")
        spec: Spec = {"cause": cause, "kind": cls.kind, "key": key, "trigger": trigger, "path": path}
        return cls(spec, f"`{path}` {'is too large to Read whole' if cause == TOO_LARGE else 'does not exist'}.")

    def find(self, command: Command, call: Call) -> list[int]:
        if self.spec["cause"] == TOO_LARGE or command.program in _ASKING:
            return []
        is_read = any(is_within(place(call, command, each) or "", self.spec["path"]) for each in paths_read_by(command))
        return [command.first] if is_read else []

    def sightings(self, call: Call) -> list[Sighting]:
        if call.kind == SHELL:
            return super().sightings(call)
        is_spared = call.is_partial and self.spec["cause"] == TOO_LARGE
        return WHOLE_CALL if call.kind == READ and not is_spared and _place_read(call) == self.spec["path"] else []

    def _may_cure(self, earlier: Command) -> bool:
        return changes_files(earlier)

    def is_shown_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        found = [self.of_finding(each, call) for each in diagnosis.findings] or [self.of_read(call)]
        cause, path = self.spec["cause"], self.spec["path"]
        return any(each and each.spec["cause"] == cause and is_within(each.spec["path"], path) for each in found)

    def is_gone(self, call: Call, command: Command, world: World) -> bool:
        exists = world.exists(joined(call.root, self.spec["path"]) or "")
        return exists != (self.spec["cause"] == TOO_LARGE)

    def disproofs(self) -> list[str]:
        return [clue_name(FILE, self.spec["path"])] if self.spec["cause"] == PATH_NOT_FOUND else []

    def add_cures(self, cures: Cures) -> None:
        if self.spec["cause"] == PATH_NOT_FOUND:
            cures.add_missing(self.spec["path"])


def _place_read(call: Call) -> str:
    return from_root(call, joined("", call.command.replace("\\", "/")) or "")
