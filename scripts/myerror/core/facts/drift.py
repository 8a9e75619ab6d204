"""A path that is written from the project's top while the shell is in another directory."""

from __future__ import annotations

from myerror.core.diagnose.error_lines import suspect_lines
from myerror.core.facts.fact import FactKind
from myerror.core.facts.operands import paths_read_by
from myerror.core.guards.outcomes import CONFIRMED, REFUTED, UNVERIFIED
from myerror.core.model import ANSWERED, OK, Call
from myerror.core.shell import Command, Script
from myerror.core.shell.anatomy import BUILTINS, PROBES, READERS, base_name, head_words, main_commands, names
from myerror.core.shell.effects import changes_files
from myerror.core.shell.places import absolute, is_absolute, joined, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from myerror.core.diagnose.diagnosis import Diagnosis
    from myerror.core.mistakes.mistake import Sighting

    class Disk(Protocol):
        def lacks(self, call: Call, here: str, path: str) -> bool:
            """Whether the place `here` exists, and has no such path."""

        def has_from_top(self, call: Call, here: str, path: str, *, is_entered: bool) -> bool: ...


TRIGGER = "a path from the top, in another directory"
_SAYS = (
    "The shell stays where an earlier `cd` left it. Paths written from the project's top have then failed here, "
    "or silently found nothing."
)
_MOST_COMMANDS = 40
_REMOVERS = names("rm rmdir unlink shred trash rimraf")
_MAKE_NO_PATH = READERS | BUILTINS | PROBES | names("git gh ls find fd tree du df stat file date ps kill pkill")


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
    def __init__(self, command: Command, here: str, path: str, *, is_doubled: bool) -> None:
        self.command, self.here, self.path = command, here, path
        if is_doubled:
            self.sentence = f"The shell is already in `{here}`, which has no `{path}`."
        else:
            self.sentence = f"The shell is in `{here}`, which has no `{path}`. That path exists from the project's top."

    def is_to_be_removed(self, call: Call) -> bool:
        """To say that such a path exists elsewhere would invite Claude to delete that one."""
        script = call.script
        return any(
            _removes(each) and (self.command.program == "cd" or self._is_handed_to(each, script))
            for each in script.commands[self.command.number : _MOST_COMMANDS]
        )

    def _is_handed_to(self, remover: Command, script: Script) -> bool:
        is_fed = remover is self.command or remover in script.stages_after(self.command)
        return is_fed or any(self.path in word for word in remover.words)

    def may_be_made_first(self, call: Call) -> bool:
        """A build or a script earlier in the call may create it, so the disk cannot say that it will be missing."""
        earlier = call.script.commands[: self.command.number]
        return any(each.program and each.program not in _MAKE_NO_PATH for each in earlier)

    def is_named_in(self, output: str) -> bool:
        return any(self.path in line for line in suspect_lines(output))

    def outcome(self, call: Call, diagnosis: Diagnosis) -> str:
        is_named = self.is_named_in(call.output)
        if is_named or (call.ending in (OK, ANSWERED) and _is_empty(call.output) and self._prints_what_it_finds()):
            return CONFIRMED
        is_alone = main_commands(call.script) == [self.command] or not self._prints_what_it_finds()
        return REFUTED if is_alone and self.command in diagnosis.proven else UNVERIFIED

    def _prints_what_it_finds(self) -> bool:
        return self.command.program != "cd" and "add" not in self.command.argv[1:2] and not changes_files(self.command)


def misplaced_path(call: Call, disk: Disk) -> Misplaced | None:
    """The first path that is absent where its command runs, and present from the top or from just above."""
    commands = call.script.commands
    for command in commands[:_MOST_COMMANDS]:
        is_ready = command.fallback or command.optional or (command.silenced and command.program == "cd")
        if not is_ready and ((command.directory or call.cwd) != call.root or command.program == "cd"):
            here = place(call, command)
            if here and not is_absolute(here) and (found := _misplaced_in(call, command, here, disk)):
                # After a change to files, a command may find others.
                return None if any(map(changes_files, commands[: command.number])) else found
    return None


def _misplaced_in(call: Call, command: Command, here: str, disk: Disk) -> Misplaced | None:
    is_cd, folder = command.program == "cd", absolute(call, command) or ""
    for path in (joined("", typed) for typed in paths_read_by(command) if here != "." or is_cd):
        if not path or is_absolute(path) or path.startswith("..") or not disk.lacks(call, here, path):
            continue
        if here != "." and disk.has_from_top(call, here, path, is_entered=is_cd):
            return Misplaced(command, here, path, is_doubled=False)
        # A project often holds a package of its own name.
        if (is_cd and folder.endswith(f"/{path}") and (here != "." or "/" in path)) or here.endswith(
            f"/{path.partition('/')[0]}"
        ):
            return Misplaced(command, folder if here == "." else here, path, is_doubled=True)
    return None


def _removes(command: Command) -> bool:
    if command.program in ("find", "fd", "xargs"):
        return "-delete" in command.words or not _REMOVERS.isdisjoint(map(base_name, command.words))
    lead = head_words(command)
    return lead[:2] == ["git", "clean"] or not _REMOVERS.isdisjoint(map(base_name, lead))


def _is_empty(output: str) -> bool:
    return output.strip() in ("", "0")
