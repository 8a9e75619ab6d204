"""What a simple command does, judged by its words: it edits, installs, sets up, probes or is a dry run."""

from __future__ import annotations

from myerror.core.shell.anatomy import (
    BUILTINS,
    PROBES,
    READERS,
    base_name,
    head_words,
    is_interpreter,
    letters,
    names,
    operands,
    option_name,
    options,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.shell.script import Command, Script

# The endings of the names of variables that decide where programs and modules are found.
HOLD_PATHS = ("PATH", "_HOME", "VIRTUAL_ENV", "LIB")
CHOOSE_PROGRAMS = ("PATH", "_HOME", "_VERSION", "TOOLCHAIN")

_EDITORS = names(
    "mkdir touch cp mv ln rm rmdir tee patch chmod install unzip rsync virtualenv zip gunzip bunzip2 unxz unzstd dd "
    "truncate split mkfifo rename ed"
)
_COMPILERS = names("gcc g++ cc c++ clang clang++ rustc javac ld as protoc msgfmt")
_PACKERS = names("gzip bzip2 xz zstd lz4")
_MAKING_WORDS = names("gen generate codegen setup bootstrap scaffold configure create")
_ASKS_ABOUT = names("--help --version")
_SEPARATORS = str.maketrans(":_-.", "    ")
_OUTPUT_OPTIONS = names("-o -O -out --out --output --outfile --output-file")
_WRITING_CODE = ("'w')", '"w")', "write_text(", "writeFile", "makedirs(", "mkdir(", ".touch(")
_GIT_NAMERS = names("branch tag")
_INSTALLING_VERBS = names("install reinstall uninstall upgrade sync ci venv link develop init")
_PACKAGE_MANAGERS = names(
    "npm pnpm yarn bun uv poetry pdm pipenv cargo go composer bundle apk dotnet deno conda mamba micromamba pixi mise "
    "asdf rustup corepack"
)
_PACKAGE_VERBS = names("i add get update require use enable tidy download create restore")
_TREE_CHANGING_GIT = names(
    "checkout switch pull fetch merge rebase apply am restore reset revert stash cherry-pick clone mv init"
)
_ENVIRONMENT_VERBS = names("activate use shell load")
_SHELL_MANAGERS = names("conda mamba micromamba nvm fnm pyenv rbenv rvm sdk module")
_MOST_SET_UPS = 20

USAGE_WORDS = names("usage uso utilisation aufruf verwendung utilizzo")
_DRY_OPTIONS = names(
    "--help -help --usage --version -version --dry-run --dryrun --dry --just-print --recon --simulate --noop --co "
    "--collect-only --listTests --list-tests --no-run --showConfig --print-config --what-if --fixtures --markers "
    "--question --no-act --assume-no --print-uris --show-only --syntax-check --setup-plan --list-sessions -dry-run"
)
# Short options that mean a dry run only for these programs or subcommands.
_DRY_LETTERS = {
    "n": names("make gmake just rsync ninja bash sh zsh add clean push rm mv prune"),
    "q": names("make"),
    "t": names("make"),
}


def changes_files(command: Command) -> bool:
    """It installs or edits, so a failure before it may be cured by it."""
    if command.changes_files is None:
        command.changes_files = _changes_files(command)
    return command.changes_files


def _changes_files(command: Command) -> bool:
    if command.redirects and _redirects_to_file(command):
        return True
    program = command.program
    if _ASKS_ABOUT.intersection(command.argv[1:2]):
        return False
    if program in _PACKERS or program == "unzip":
        return {"-l", "-t", "-c", "-dc"}.isdisjoint(command.argv)
    if program in _EDITORS or program in _COMPILERS:
        return True
    if program == "tar":
        mode = "".join(command.argv[1:2])
        return mode in ("--create", "--extract") or not {"c", "x"}.isdisjoint(letters("-" + mode.removeprefix("-")))
    if _names_an_output(command):
        return True
    if program in ("sed", "perl"):
        return any(word.startswith(("-i", "-pi", "--in-place")) for word in command.argv)
    if program == "git":
        return _changes_repository(command)
    return installs(command) or _generates(command)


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


def set_ups(script: Script) -> list[Command]:
    """The first of its commands that `sets_up` holds for."""
    if script.set_ups is None:
        script.set_ups = list(filter(sets_up, script.commands))[:_MOST_SET_UPS]
    return script.set_ups


def environment_of(command: Command, script: Script) -> list[str]:
    """What the call does, up to this command, about where programs and modules are found."""
    if not (command.assignments or set_ups(script)):
        return []
    steps = [script.source[step.start : step.end] for step in set_ups(script) if step.number < command.number]
    return steps + search_paths(command)


def search_paths(command: Command) -> list[str]:
    """Its own assignments that decide which program or module is found."""
    return list(filter(_is_search_path, command.assignments)) if command.assignments else []


def is_probe(command: Command) -> bool:
    """Its exit status 1 is an answer."""
    if command.program in PROBES or command.program == "false":
        return True
    arguments = set(command.argv[1:])
    if command.program == "git":
        return not arguments.isdisjoint(("grep", "check-ignore", "--quiet", "--exit-code", "--is-ancestor", "--get"))
    return command.program in ("jq", "yq") and not arguments.isdisjoint(("-e", "--exit-status"))


def is_dry_run(command: Command) -> bool:
    """It prints help or a version, or is a dry run."""
    name = head_words(command)
    given = [option_name(command.words[at]) for at in options(command)]
    if not _DRY_OPTIONS.isdisjoint(given) or name[1:2] in (["help"], ["version"]):
        return True
    if given and len(command.argv) == len(name) + 1 and given[0] in ("-h", "-V", "-v"):
        return command.program not in ("ls", "df", "du", "free", "sort", "cat") and (
            given[0] == "-h" or (len(name) == 1 and command.program not in ("pytest", "tox"))
        )
    if "--check" in given and name[:2] == ["git", "apply"]:
        return True
    short = "".join(letters(option) for option in given)
    return any(letter in short and not owners.isdisjoint(name) for letter, owners in _DRY_LETTERS.items())


def only_described_itself(command: Command, output: str) -> bool:
    """A short option that means other things elsewhere brought a version or the usage."""
    given = {command.words[at] for at in options(command)}
    opening = output.lstrip()[:200].partition("\n")[0].lower().split()
    if "-V" in given and command.program != "sort":
        return any("." in word and word.lstrip("v")[:1].isdigit() for word in opening)
    return not given.isdisjoint(("-h", "-?")) and "".join(opening[:1]).rstrip(":") in USAGE_WORDS


def _names_an_output(command: Command) -> bool:
    """`curl -o page.html`, or inline code that writes."""
    argv = command.argv
    if argv and is_interpreter(argv[0]):
        code = " ".join([*argv, command.heredoc])
        if any(sign in code for sign in _WRITING_CODE):
            return True
    if command.program in PROBES or _OUTPUT_OPTIONS.isdisjoint(argv):
        return False
    return any(option in _OUTPUT_OPTIONS and "." in file and "=" not in file for option, file in zip(argv, argv[1:]))


def _changes_repository(command: Command) -> bool:
    verb, action, *_ = *head_words(command)[1:], "", ""
    rest = command.words[command.words.index(verb) + 1 :] if verb else []
    if verb in _GIT_NAMERS:
        return bool(rest) and rest[0] in ("-a", "-m", "-M", "-c", *operands(rest))
    if verb == "config":
        return len(operands(rest)) > 1
    return (verb in _TREE_CHANGING_GIT and action not in ("list", "show")) or action in ("add", "rename", "update")


def _generates(command: Command) -> bool:
    """Its own name says that it makes files: `./gen.sh`, `make setup`, `npm pkg set`."""
    name = head_words(command)
    if command.program in _PACKAGE_MANAGERS and name[2:3] == ["set"]:
        return True
    if command.program in ("make", "just"):
        name = operands(command.argv)
    elif command.program not in _PACKAGE_MANAGERS and name and not ("/" in name[0] or is_interpreter(name[0])):
        return False
    parts = " ".join(base_name(word) for word in name).translate(_SEPARATORS).split()
    return not _MAKING_WORDS.isdisjoint(parts)


def _is_search_path(assignment: str) -> bool:
    return assignment.partition("=")[0].endswith(HOLD_PATHS + CHOOSE_PROGRAMS)


def _redirects_to_file(command: Command) -> bool:
    return any(">" in how and not how.endswith("&") and not to.startswith("/dev/") for how, to in command.redirects)
