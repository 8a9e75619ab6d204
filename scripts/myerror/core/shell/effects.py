"""What a simple command does to the machine, judged by its words."""

from __future__ import annotations

from myerror.core.shell.anatomy import BUILTINS, PROBES, READERS, head_words, names, operands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.shell import Command

_EDITORS = names("mkdir touch cp mv ln rm rmdir tee patch chmod install unzip rsync virtualenv")
_INSTALLING_VERBS = names("install reinstall uninstall upgrade sync ci venv link develop init")
_PACKAGE_MANAGERS = names(
    "npm pnpm yarn bun uv poetry pdm pipenv cargo go composer bundle apk dotnet deno conda mamba micromamba pixi mise "
    "asdf rustup corepack"
)
_PACKAGE_VERBS = names("i add get update require use enable tidy download create restore")
_TREE_CHANGING_GIT = names("checkout switch pull merge rebase apply restore reset stash cherry-pick clone mv init")
_ENVIRONMENT_VERBS = names("activate use shell load")
_SHELL_MANAGERS = names("conda mamba micromamba nvm fnm pyenv rbenv rvm sdk module")


def changes_files(command: Command) -> bool:
    """It installs or edits, so a failure before it may be cured by it."""
    for operator, target in command.redirects:
        if ">" in operator and not operator.endswith("&") and not target.startswith("/dev/"):
            return True
    program = command.program
    if program in _EDITORS:
        return True
    if program in ("sed", "perl"):
        return any(word.startswith(("-i", "-pi", "--in-place")) for word in command.argv)
    if program == "git":
        return not _TREE_CHANGING_GIT.isdisjoint(head_words(command)[1:2])
    return installs(command)


def installs(command: Command) -> bool:
    program = command.program
    if program in READERS or program in BUILTINS or program in PROBES or program in ("git", "ls"):
        return False
    verbs = head_words(command)[1:]
    if program in _PACKAGE_MANAGERS and (not _PACKAGE_VERBS.isdisjoint(verbs[:2]) or command.argv == ["yarn"]):
        return True
    return not _INSTALLING_VERBS.isdisjoint(verbs or operands(command.argv[1:4]))


def sets_up(command: Command) -> bool:
    """It changes where later commands of the same call find programs and modules."""
    program = command.program
    if program in ("source", ".", "eval", "workon"):
        return True
    if program == "export":
        return any(_is_search_path(word) for word in command.words)
    if program in _SHELL_MANAGERS:
        return not _ENVIRONMENT_VERBS.isdisjoint(command.argv[1:2])
    return not program and bool(search_paths(command))


def search_paths(command: Command) -> list[str]:
    """Its own assignments that decide which program or module is found."""
    return [assignment for assignment in command.assignments if _is_search_path(assignment)]


def _is_search_path(assignment: str) -> bool:
    return assignment.partition("=")[0].endswith(("PATH", "_HOME", "VIRTUAL_ENV", "_VERSION", "LIB", "TOOLCHAIN"))


def is_probe(command: Command) -> bool:
    """Its exit status 1 is an answer."""
    if command.program in PROBES or command.program == "false":
        return True
    arguments = set(command.argv[1:])
    if command.program == "git":
        return not arguments.isdisjoint(("grep", "check-ignore", "--quiet", "--exit-code", "--is-ancestor", "--get"))
    return command.program in ("jq", "yq") and not arguments.isdisjoint(("-e", "--exit-status"))
