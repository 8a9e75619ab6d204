"""The steps between a failure and a success that may be the real cure."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.model import SEMANTIC
from myerror.core.repairs.protections import only_reads, parts_of
from myerror.core.shell.anatomy import BUILTINS, PROBES, READERS, TASK_RUNNERS, base_name, head_words, names, operands
from myerror.core.shell.effects import changes_files, is_dry_run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from myerror.core.shell import Command

# Open failures store the sum of these.
EDITED, BUILT, RAN = 1, 2, 4

_BUILDING = names(
    "build rebuild compile assemble bundle package dist generate gen codegen prepare prebuild migrate protoc tsc "
    "webpack rollup esbuild swc cmake ninja meson maturin bazel xcodebuild msbuild"
)
_BUILD_TOOLS = TASK_RUNNERS | names("gradle gradlew mvn mvnw sbt ant")
_ONLY_CHECKING = names("test tests check lint fmt format help list typecheck vet")
_LISTING = names("--list -l --list-all --summary --tasks -T")
# No build gives a tool an option, or changes the shell.
_BEYOND_A_BUILD = (causes.UNKNOWN_OPTION, causes.UNKNOWN_FIELD, causes.UNKNOWN_SUBCOMMAND, causes.SHELL_QUOTING)


def effects_of(commands: Iterable[Command]) -> int:
    found = 0
    for command in commands:
        if changes_files(command):
            found |= EDITED
        elif command.words and not _only_looks(command):
            found |= RAN | (BUILT if _builds(command) else 0)
    return found


def may_cure(effects: int, cause: str) -> bool:
    """Anything that ran may have cured an error whose cause is not known: a login, a server's start, a wait."""
    return bool(effects & (EDITED if cause in _BEYOND_A_BUILD else ~0 if cause == SEMANTIC else EDITED | BUILT))


def _only_looks(command: Command) -> bool:
    program = command.program
    if program in ("sleep", "source", ".", "eval"):
        return False
    is_plain = program in BUILTINS or program in READERS or program in PROBES or program == "find"
    return is_plain or only_reads(command) or is_dry_run(command)


def _builds(command: Command) -> bool:
    if command.program in _BUILD_TOOLS:
        targets = operands(command.argv[1:])
        if not targets:
            return _LISTING.isdisjoint(command.argv)
        return any(_ONLY_CHECKING.isdisjoint(parts_of(target)) for target in targets)
    name = [base_name(word) for word in head_words(command)]
    parts = [part for word in name[name[0] == "bundle" :] for part in parts_of(word)]
    return "--noEmit" not in command.words and not _BUILDING.isdisjoint(parts)
