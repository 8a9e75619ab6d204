"""A path that is written from the project's top while the shell is in another directory."""

from __future__ import annotations

from myerror.core.diagnose.error_lines import suspect_lines
from myerror.core.facts.fact import FactKind
from myerror.core.facts.operands import paths_read_by
from myerror.core.guards.outcomes import CONFIRMED, REFUTED, UNVERIFIED
from myerror.core.model import ANSWERED, OK, Call
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import main_commands
from myerror.core.shell.effects import changes_files
from myerror.core.shell.places import is_absolute, joined, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.mistakes.mistake import Sighting

TRIGGER = "a path from the top, in another directory"
_SAYS = (
    "The shell stays where an earlier `cd` left it. Paths written from the project's top have then failed here, "
    "or silently found nothing."
)
_MOST_COMMANDS = 40


class Drift(FactKind):
    """Only the disk can find it, so `misplaced_path` stands in for its guard."""

    kind = "drift"

    @classmethod
    def anywhere(cls) -> Drift:
        return cls({"cause": cls.kind, "kind": cls.kind, "key": "(disk)", "trigger": TRIGGER}, _SAYS)

    def sightings(self, call: Call) -> list[Sighting]:
        return []

    def is_shown_by(self, call: Call, diagnosis: Diagnosis) -> bool:
        return False


class Misplaced:
    def __init__(self, command: Command, here: str, path: str) -> None:
        self.command, self.here, self.path = command, here, path

    @property
    def sentence(self) -> str:
        return f"The shell is in `{self.here}`, which has no `{self.path}`. That path exists from the project's top."

    def outcome(self, call: Call, diagnosis: Diagnosis) -> str:
        is_named = any(self.path in line for line in suspect_lines(call.output))
        if is_named or (call.ending in (OK, ANSWERED) and _is_empty(call.output) and self._prints_what_it_finds()):
            return CONFIRMED
        is_alone = main_commands(parse(call.command)) == [self.command] or not self._prints_what_it_finds()
        return REFUTED if is_alone and self.command in diagnosis.proven else UNVERIFIED

    def _prints_what_it_finds(self) -> bool:
        return self.command.program != "cd" and "add" not in self.command.argv[1:2] and not changes_files(self.command)


def misplaced_path(call: Call, is_misplaced: Callable[[str, str], bool]) -> Misplaced | None:
    """`is_misplaced(here, path)` says whether the path is absent from that place and present from the top."""
    for command in parse(call.command).commands[:_MOST_COMMANDS]:
        here = place(call, command)
        is_ready = command.fallback or command.optional or (command.silenced and command.program == "cd")
        if here and here != "." and not is_absolute(here) and not is_ready:
            for typed in paths_read_by(command):
                path = joined("", typed)
                if path and not is_absolute(path) and not path.startswith("..") and is_misplaced(here, path):
                    return Misplaced(command, here, path)
        if changes_files(command):  # What follows may find other files.
            break
    return None


def _is_empty(output: str) -> bool:
    return output.strip() in ("", "0", "(Bash completed with no output)")
