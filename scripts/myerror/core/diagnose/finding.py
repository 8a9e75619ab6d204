"""One deterministic error, and the part of the command that it blames."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.shell import Command

COMMAND_NOT_FOUND = "command_not_found"
UNKNOWN_SUBCOMMAND = "unknown_subcommand"
UNKNOWN_OPTION = "unknown_option"
UNKNOWN_FIELD = "unknown_field"
PATH_NOT_FOUND = "path_not_found"
MISSING_SCRIPT = "missing_script"
GIT_PATHSPEC = "git_pathspec"
MISSING_MODULE = "missing_module"
WRONG_DIRECTORY = "wrong_directory"
SHELL_QUOTING = "shell_quoting"
IGNORED_PATH = "ignored_path"

NO_WORD = -1


class Finding:
    __slots__ = ("at", "cause", "command", "culprit", "line")

    def __init__(
        self, cause: str, line: str, command: Command | None = None, culprit: str = "", at: int = NO_WORD
    ) -> None:
        self.cause = cause
        self.line = line
        self.command = command  # None when the error comes from deeper, such as a script that the command ran
        self.culprit = culprit  # a word, or part of one: a letter of `-oP`, a field of `a,b`, a module
        self.at = at  # the index of the word that holds the culprit
