"""What a call edits, installs or defines, as clues that the cause of an old mistake may be gone."""

from __future__ import annotations

from myerror.core.guards.clues import MACHINE, name
from myerror.core.model import EDIT, Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import base_name, head_words, is_interpreter, is_option, names, operands, unversioned
from myerror.core.shell.effects import changes_files, installs, is_dry_run
from myerror.core.shell.places import from_root, joined, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from myerror.core.guards.clues import Clue

FILE, PACKAGE, DEPENDENCIES = "file", "package", "dependencies"
ANYTHING = "anything"  # These dependencies may be of any kind.
ON_PATH = "python programs"  # These are Python's dependencies, installed where the shell finds their programs.
_FAMILIES = {
    "python": "python pypy py pip pipx uv uvx poetry pdm pipenv hatch conda mamba micromamba pixi pytest tox "
    ".venv venv",
    "node": "node nodejs tsx ts-node npm npx pnpm pnpx yarn bun bunx deno node_modules",
    "ruby": "ruby gem bundle rake",
    "php": "php composer vendor",
    "go": "go",
    "rust": "cargo",
    ANYTHING: "brew apt apt-get dnf yum apk zypper port snap nix winget choco scoop mise asdf nvm fnm pyenv rbenv "
    "rustup corepack make just",
}
FAMILY_OF = {tool: family for family, tools in _FAMILIES.items() for tool in tools.split()}
_INSTALL_LOCALLY = names("npm pnpm yarn bun deno uv poetry pdm pipenv hatch pixi bundle composer")
_INSTALLING = names("install reinstall upgrade update add i get require use link")
_INSTALLING_ALL = names("sync ci venv develop enable tidy download restore create")
_TAKE_A_VALUE = names("--group --extra --with --filter -F -C --prefix --python --index-url -i -n --name -c --only")
_NAME_A_LIST = names("-r --requirement -e --editable --file")
_LISTS_PACKAGES = ("Successfully installed ", "+ ", "Setting up ", "==> Pouring ", "Installed ")
_SAYS_NOTHING = names("python py node lib cli dev types js is")
_END_OF_NAME = str.maketrans("=<>~![;:@,", " " * 10)
_MOST_NAMES = 200
_EDIT_EVERY_OPERAND = names("sed perl tee touch mkdir chmod patch truncate ed mv")
_EDIT_LAST_OPERAND = names("cp ln install rsync")
_CHECKING_OUT = names("pull merge rebase checkout switch restore reset revert stash apply am cherry-pick")
_SETTING_UP = names("install setup bootstrap")


def of_edit(call: Call) -> set[Clue]:
    path = joined(call.cwd.replace("\\", "/"), call.command.replace("\\", "/"))
    return set(_of_file(from_root(call, path))) if path and call.kind == EDIT else set()


def of_commands(call: Call, commands: Iterable[Command]) -> set[Clue]:
    found: set[Clue] = set()
    for command in commands:
        if not command.words and not command.redirects:
            continue
        made = [*_definitions(command), *_installations(call, command)]
        if changes_files(command) or command.program == "git":
            paths = (place(call, command, path) for path in _edited(command))
            made += [clue for path in paths if path for clue in _of_file(path)]
        if made and not (command.words and is_dry_run(command)):
            found.update(made)
    return found


def may_rewrite_any_file(command: Command) -> bool:
    """It checks files out, or runs code that writes."""
    if command.program != "git":
        return is_interpreter(command.program) and changes_files(command) and not installs(command)
    starts_a_branch = not {"-b", "-B", "-c"}.isdisjoint(command.argv[2:])
    return not (_CHECKING_OUT.isdisjoint(head_words(command)[1:2]) or starts_a_branch)


def _of_file(path: str) -> Iterator[Clue]:
    yield name(FILE, path), ""
    folder, _, file = path.rpartition("/")
    if base_name(folder) == "bin" and path.startswith(("/", "~")):
        yield from _of_package(file, MACHINE)


def _edited(command: Command) -> list[str]:
    paths = [target for how, target in command.redirects if ">" in how and not target.startswith(("/dev/", "&"))]
    given, lead = operands(command.argv[1:])[:_MOST_NAMES], head_words(command)
    if command.program in _EDIT_EVERY_OPERAND or lead[:2] in (["git", "checkout"], ["git", "restore"], ["git", "mv"]):
        paths += given
    elif command.program in _EDIT_LAST_OPERAND and given:
        paths += [given[-1], *(f"{given[-1]}/{base_name(source)}" for source in given[:-1])]
    elif command.program == "rm" or lead[:2] == ["git", "rm"]:
        paths += [path for path in given if path.endswith(("ignore", "exclude"))]
    elif lead[1:] in (["pkg", "set"], ["set-script"]):
        paths.append("package.json")
    return paths


def _definitions(command: Command) -> Iterator[Clue]:
    """An alias adds a subcommand, as a package may."""
    lead, given = head_words(command), operands(command.argv[1:])
    if lead[1:3] == ["alias", "set"]:
        yield from _of_package("".join(given[2:3]), MACHINE)
    elif lead[:2] == ["git", "config"]:
        for setting in given[:-1]:
            if setting.startswith("alias."):
                yield from _of_package(setting.removeprefix("alias."), MACHINE if "--global" in command.argv else "")
        if "core.excludesfile" in map(str.lower, given) and changes_files(command):
            yield name(FILE, ".gitignore"), ""


def _installations(call: Call, command: Command) -> Iterator[Clue]:
    if _is_an_installer(command):
        yield name(DEPENDENCIES, ANYTHING), ""
    if not (installs(command) or command.argv[:2] in (["pacman", "-S"], ["brew", "bundle"])):
        return
    argv = command.argv
    verb = next((at for at, word in enumerate(argv) if word in _INSTALLING | _INSTALLING_ALL | {"-S"}), 0)
    if not verb and argv[1:2] not in ([], ["bundle"]):
        return
    tool = unversioned(command.program)
    is_local = tool in _INSTALL_LOCALLY or "venv/" in argv[0]
    where = "" if is_local and {"-g", "--global", "global", "tool", "--system"}.isdisjoint(argv) else MACHINE
    packages = _packages(argv[verb + 1 :]) if argv[verb] not in _INSTALLING_ALL and verb else []
    for package in [*packages, *_reported(call.output)][:_MOST_NAMES]:
        yield from _of_package(package, where)
    if not packages and tool in FAMILY_OF:
        yield name(DEPENDENCIES, FAMILY_OF[tool]), ""
        if FAMILY_OF[tool] == "python" and where == MACHINE:
            yield name(DEPENDENCIES, ON_PATH), ""


def _is_an_installer(command: Command) -> bool:
    """`curl … | sh`, `./install.sh` or `make setup`."""
    if command.program in ("sh", "bash", "zsh") and command.joint == "|":
        return True
    runs_a_script = command.program in ("make", "just", "sh", "bash")
    named = operands(command.argv[1:])[:1] if runs_a_script else [word for word in command.argv[:1] if "/" in word]
    return any(base_name(word).partition(".")[0].partition("-")[0] in _SETTING_UP for word in named)


def _packages(words: list[str]) -> list[str]:
    """Empty if it installs whatever a file or a directory lists."""
    given = [word for before, word in zip(["", *words], words) if not is_option(word) and before not in _TAKE_A_VALUE]
    lists = not _NAME_A_LIST.isdisjoint(words) or any(word.startswith((".", "/", "$")) for word in given)
    return [] if lists else given


def _reported(output: str) -> list[str]:
    """What an installer says that it installed, which includes the dependencies of what was asked for."""
    found = []
    for line in map(str.strip, output.split("\n")):
        for opening in _LISTS_PACKAGES:
            if line.startswith(opening):
                found += line.removeprefix(opening).split()
    return found


def _of_package(package: str, where: str) -> Iterator[Clue]:
    """`python3-yaml`, `PyYAML==6` and `yaml@2` may all supply `yaml`."""
    bare = "".join(package.lstrip("@").translate(_END_OF_NAME).split()[:1]).lower().replace("_", "-")
    parts = [part for part in bare.replace("/", "-").replace(".", "-").split("-") if part[:1].isalpha()]
    supplied = {unversioned(part) for each in parts for part in (each, each.removeprefix("py"))} - _SAYS_NOTHING
    for each in {plain_name("-".join(parts)), plain_name(bare), *supplied} - {""}:
        yield name(PACKAGE, each), where


def plain_name(word: str) -> str:
    return unversioned(word).lower().replace("_", "-")
