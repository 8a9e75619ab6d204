"""What a call shows about old mistakes: those that it proves to work, and the changes that may have cured one.

This runs after every call, so it loads no kind's file. Each kind's `disproofs` names what `proofs` makes for it.
"""

from __future__ import annotations

from myerror.core.keys import MACHINE, clue_name
from myerror.core.model import EDIT, Call
from myerror.core.shell import Command
from myerror.core.shell.anatomy import (
    BUILTINS,
    TASK_RUNNERS,
    aim,
    base_name,
    head,
    head_words,
    is_interpreter,
    is_option,
    letters,
    modules,
    names,
    operands,
    option_name,
    options,
    pattern_kind,
    unversioned,
)
from myerror.core.shell.effects import changes_files, environment_of, installs, is_dry_run
from myerror.core.shell.places import from_root, joined, place
from myerror.core.shell.script import by_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from myerror.core.keys import Clue, Clues

FILE, PACKAGE, DEPENDENCIES = "file", "package", "dependencies"
UPGRADE = "upgrade"  # Any installed program may have a new version.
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
PERL_INSTALLERS = names("cpan cpanm cpm carton")
_INSTALL_LOCALLY = names("npm pnpm yarn bun deno uv poetry pdm pipenv hatch pixi bundle composer")
_INSTALLING = names("install reinstall upgrade update add i get require use link")
_INSTALLING_ALL = names("sync ci venv develop enable tidy download restore create")
_UPGRADING = names("upgrade full-upgrade dist-upgrade upgrade-all update up refresh")
_UPDATE_ONLY_LISTS = names("brew apt apt-get apk port scoop")
_TAKE_A_VALUE = names("--group --extra --with --filter -F -C --prefix --python --index-url -i -n --name -c --only")
_NAME_A_LIST = names("-r --requirement -e --editable --file")
_LISTS_PACKAGES = ("Successfully installed ", "+ ", "Setting up ", "==> Pouring ", "Installed ")
_SAYS_NOTHING = names("python py node lib cli dev types js is")
_END_OF_NAME = str.maketrans("=<>~![;:@,", " " * 10)
_MOST_NAMES = 200
_EDIT_EVERY_OPERAND = names("sed perl tee touch mkdir chmod patch truncate ed mv")
_EDIT_LAST_OPERAND = names("cp ln install rsync")
_CHECKING_OUT = names("pull merge rebase checkout switch restore reset revert stash apply am cherry-pick")
_CHANGE_NOTHING = names("cd ls cat head tail grep rg echo wc tr cut pwd which sleep jq sort uniq")
_GIT_CHANGES_NOTHING = names("status diff log show add commit push branch fetch rev-parse")
_SETTING_UP = names("install setup bootstrap")
_PIPED_INSTALLERS = names("sh bash zsh")  # They install as in `curl … | sh`.
_MOST_COMMANDS = 20
_MOST_WORDS = 40
# Not even a fingerprint is kept of a whole command that may hold a secret.
_HINTS_OF_A_SECRET = ("pass", "pwd", "token", "secret", "key", "auth", "login", " -p", " -u ", "://")


def proofs(call: Call, worked: Sequence[Command]) -> list[Clues]:
    """The mistakes that these commands would have made, had they not worked."""
    script = call.script
    found = []
    for command in worked:
        if command.number < _MOST_COMMANDS and 0 < len(command.words) <= _MOST_WORDS:
            steps = environment_of(command, script)
            shown = _shown(command, " && ".join(steps)) if steps else _shown_without_set_up(command)
            if command.program == "git" and "add" in command.words:
                shown += tuple(_not_ignored(call, command))
            if shown:
                found.append((shown, place(call, command) or ""))
    return found


def _shown(command: Command, environment: str = "") -> tuple[str, ...]:
    found = list(_in_any_environment(command))
    if command.program not in BUILTINS or command.program == "cd":
        found += [clue_name(environment, *each) for each in _in_this_environment(command)]
    return tuple(found)


_shown_without_set_up = by_words(_shown)


def _in_any_environment(command: Command) -> Iterator[str]:
    words = command.words
    if command.globs and command.program != "noglob":
        yield from (clue_name("pattern", pattern_kind(words[at].partition("$(")[0])) for at in command.globs)
    if "!=" in "".join(words):
        yield clue_name("bang", command.program)


def _not_ignored(call: Call, command: Command) -> Iterator[str]:
    if command.argv[:2] == ["git", "add"] and not any("f" in command.words[at] for at in options(command)):
        for path in operands(command.argv[2:]):
            parts = (place(call, command, path) or "").split("/")
            yield from (clue_name("ignored", "/".join(parts[: end + 1])) for end in range(len(parts)))


def _in_this_environment(command: Command) -> Iterator[tuple[str, ...]]:
    words, lead, last = command.words, head_words(command), head(command)[-1]
    for at in (*command.wrappers, command.first):
        yield "program", words[at]
    for at in _verbs(command):
        yield ("verb", *head_words(command, at), words[at], *aim(command))
    for at in options(command):
        yield from _of_option(command, at, lead if at > last else head_words(command, at))
    for end, word in enumerate(lead, 1):
        if is_interpreter(word):
            for parts in (module.split(".") for module in modules(command)):
                yield from (("module", *lead[:end], ".".join(parts[: n + 1])) for n in range(len(parts)))
    if not _may_hold_a_secret(" ".join(words).lower()):
        yield ("unquoted" if command.globs else "exact", *command.argv)


def _may_hold_a_secret(text: str) -> bool:
    return any(map(text.__contains__, _HINTS_OF_A_SECRET))


def _verbs(command: Command) -> list[int]:
    words = command.words
    if command.program not in TASK_RUNNERS:
        return head(command)[1:]
    return [at for at in range(command.first + 1, len(words)) if operands([words[at]]) and "=" not in words[at]]


def _of_option(command: Command, at: int, lead: list[str]) -> Iterator[tuple[str, ...]]:
    word = command.words[at]
    option = option_name(word)
    if not option.startswith("--") and "p" in option[:-1]:  # What follows `-p` may be a password.
        option = word = option[: option.index("p") + 1]
    yield "option", *lead, option
    for letter in letters(word):
        yield "option", *lead, f"-{letter}"
    if option.startswith("--") and not _may_hold_a_secret(option):
        value = word.partition("=")[2] or "".join(command.words[at + 1 : at + 2])
        yield from (("field", *lead, option, each) for each in value.split(",") if each.isidentifier())


def changes_by_edit(call: Call) -> set[Clue]:
    path = joined(call.cwd.replace("\\", "/"), call.command.replace("\\", "/"))
    return set(_of_file(from_root(call, path))) if path and call.kind == EDIT else set()


def changes_by_commands(call: Call, commands: Iterable[Command]) -> set[Clue]:
    found: set[Clue] = set()
    for command in commands:
        may_change = _may_change_something(command)
        if not (may_change or command.redirects):
            continue
        made: list[Clue] = []
        edited = [target for how, target in command.redirects if ">" in how and not target.startswith(("/dev/", "&"))]
        if may_change:
            lead = head_words(command)
            made += (*_definitions(command, lead), *_installations(call, command))
            edited += _edited(command, lead)
        if edited and (changes_files(command) or command.program == "git"):
            paths = (place(call, command, path) for path in edited)
            made += [clue for path in paths if path for clue in _of_file(path)]
        if made and not (command.words and is_dry_run(command)):
            found.update(made)
    return found


@by_words
def _may_change_something(command: Command) -> bool:
    """It spares most commands a closer look. Their redirects are no part of it."""
    program = command.program
    if not command.words or program in _CHANGE_NOTHING:
        return False
    if program == "git":
        return _GIT_CHANGES_NOTHING.isdisjoint(command.argv[1:2])
    if program in _PIPED_INSTALLERS or _installs_anything(command) or _upgrades_everything(command):
        return True
    lead = head_words(command)
    return _installs_packages(command) or bool(_edited(command, lead) or list(_definitions(command, lead)))


def may_rewrite_any_file(command: Command) -> bool:
    """It checks files out, or runs code that writes."""
    if command.program != "git":
        return is_interpreter(command.program) and changes_files(command) and not installs(command)
    starts_a_branch = not {"-b", "-B", "-c"}.isdisjoint(command.argv[2:])
    return not (_CHECKING_OUT.isdisjoint(head_words(command)[1:2]) or starts_a_branch)


def _of_file(path: str) -> Iterator[Clue]:
    yield clue_name(FILE, path), ""
    folder, _, file = path.rpartition("/")
    if base_name(folder) == "bin" and path.startswith(("/", "~")):
        yield from _of_package(file, MACHINE)


def _edited(command: Command, lead: list[str]) -> list[str]:
    if command.program in _EDIT_EVERY_OPERAND or lead[:2] in (["git", "checkout"], ["git", "restore"], ["git", "mv"]):
        return _given(command)
    if command.program in _EDIT_LAST_OPERAND and (given := _given(command)):
        return [given[-1], *(f"{given[-1]}/{base_name(source)}" for source in given[:-1])]
    if command.program == "rm" or lead[:2] == ["git", "rm"]:
        return [path for path in _given(command) if path.endswith(("ignore", "exclude"))]
    return ["package.json"] if lead[1:] in (["pkg", "set"], ["set-script"]) else []


def _given(command: Command) -> list[str]:
    return operands(command.argv[1:])[:_MOST_NAMES]


def _definitions(command: Command, lead: list[str]) -> Iterator[Clue]:
    """An alias adds a subcommand, as a package may."""
    if lead[1:3] == ["alias", "set"]:
        yield from _of_package("".join(_given(command)[2:3]), MACHINE)
    elif lead[:2] == ["git", "config"]:
        given = _given(command)
        for setting in given[:-1]:
            if setting.startswith("alias."):
                yield from _of_package(setting.removeprefix("alias."), MACHINE if "--global" in command.argv else "")
        if "core.excludesfile" in map(str.lower, given) and changes_files(command):
            yield clue_name(FILE, ".gitignore"), ""


def _installations(call: Call, command: Command) -> Iterator[Clue]:
    if _installs_anything(command) or (command.program in _PIPED_INSTALLERS and command.joint == "|"):
        yield clue_name(DEPENDENCIES, ANYTHING), ""
    if _upgrades_everything(command):
        yield clue_name(UPGRADE), _installed_where(command.program, command.argv)
    if not _installs_packages(command):
        return
    argv = command.argv
    verb = next((at for at, word in enumerate(argv) if word in _INSTALLING | _INSTALLING_ALL | {"-S"}), 0)
    if not verb and argv[1:2] not in ([], ["bundle"]):
        return
    tool = unversioned(command.program)
    where = _installed_where(tool, argv)
    packages = _packages(argv[verb + 1 :]) if argv[verb] not in _INSTALLING_ALL and verb else []
    for package in [*packages, *_reported(call.output)][:_MOST_NAMES]:
        yield from _of_package(package, where)
    if not packages and tool in FAMILY_OF:
        yield clue_name(DEPENDENCIES, FAMILY_OF[tool]), ""
        if FAMILY_OF[tool] == "python" and where == MACHINE:
            yield clue_name(DEPENDENCIES, ON_PATH), ""


def _upgrades_everything(command: Command) -> bool:
    """`brew upgrade`, `dnf update` or `pacman -Syu`, with no package named."""
    if command.program == "pacman":
        return any({"S", "u"} <= set(letters(word)) for word in command.argv[1:])
    if command.program not in FAMILY_OF or command.program in ("make", "just") or _UPGRADING.isdisjoint(command.words):
        return False
    given = [word for word in operands(command.argv[1:]) if word not in ("tool", "global")]
    only_lists = given == ["update"] and command.program in _UPDATE_ONLY_LISTS
    return len(given) == 1 and given[0] in _UPGRADING and not only_lists


def _installed_where(tool: str, argv: list[str]) -> str:
    is_local = tool in _INSTALL_LOCALLY or "venv/" in argv[0]
    return "" if is_local and {"-g", "--global", "global", "tool", "--system"}.isdisjoint(argv) else MACHINE


def _installs_packages(command: Command) -> bool:
    return installs(command) or command.argv[:2] in (["pacman", "-S"], ["brew", "bundle"])


def _installs_anything(command: Command) -> bool:
    """`cpanm`, `./install.sh` or `make setup`."""
    if command.program in PERL_INSTALLERS:
        return True
    if command.program in ("make", "just", "sh", "bash"):
        name = base_name("".join(_given(command)[:1]))
    else:
        name = command.program if "/" in command.words[command.first] else ""
    return name.partition(".")[0].partition("-")[0] in _SETTING_UP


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
        yield clue_name(PACKAGE, each), where


def plain_name(word: str) -> str:
    return unversioned(word).lower().replace("_", "-")
