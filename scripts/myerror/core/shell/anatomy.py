"""The parts of a simple command: launcher, program, subcommands, options and operands."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.shell.script import Command, Script


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They print what they are given, so an error in their output may only be quoted.
READERS = names(
    "cat bat head tail less more grep egrep fgrep rg ag ugrep sed awk gawk cut sort uniq tr tee nl tac jq yq diff "
    "echo printf strings column xargs wc journalctl dmesg zcat curl wget"
)
BUILTINS = names(
    "cd pushd popd echo printf export unset set source . eval true false : test [ [[ for select read exit return "
    "local declare wait sleep pwd trap alias break continue shift"
)
PROBES = names("which type command hash whereis test [ [[ grep egrep fgrep rg ag diff cmp pgrep pidof lsof")
# A host reports their exit status 1 as a success, and a transcript may not show that it did.
FORGIVEN = names("find grep rg diff test [")
# Their operands are never subcommands.
VERBLESS = (
    READERS
    | BUILTINS
    | PROBES
    | names(
        "ls find fd tree du df stat file cp mv rm ln mkdir rmdir touch chmod chown tar zip unzip od xxd ps kill pkill "
        "date base64 ssh scp rsync pytest mypy black flake8 eslint prettier tsc jest make psql mysql sqlite3 man"
    )
)
_INTERPRETERS = names("python pypy py node nodejs tsx ts-node ruby perl php bash sh zsh dash Rscript lua")
TASK_RUNNERS = names("make gmake just task rake")  # Their operands name the jobs to run.
RUNNERS = names("npx bunx pnpx uvx")
RUNNING_VERBS = names("run exec x dlx run-script")
GIT_GROUPS = names("stash remote worktree submodule bisect notes lfs sparse-checkout reflog")
# They aim a tool at another directory, package or build file.
AIMING_OPTIONS = names(
    "-C -w -F -f --cwd --dir --directory --prefix --filter --workspace --project --package --manifest-path --file "
    "--justfile --git-dir --work-tree --project-directory --working-directory --package-path -chdir"
)
NAME_A_DIRECTORY = names("-C --git-dir --work-tree --cwd --dir --directory --prefix")
SHELLS = names("sh bash zsh dash ksh fish pwsh powershell")
# `triggers/steps.py` follows these to the files that they change and the commands that they run.
_REACHING = SHELLS | names("eval tee sed gsed perl cp mv rm rmdir touch")
_LONGEST_NAME = 40
_LONGEST_HEAD = 8


def base_name(word: str) -> str:
    return word.rpartition("/")[2]


def unversioned(word: str) -> str:
    """`python` for `/usr/bin/python3.12`."""
    return word.rpartition("/")[2].rstrip("0123456789.")


def is_interpreter(word: str) -> bool:
    return unversioned(word) in _INTERPRETERS


def is_option(word: str) -> bool:
    return word.startswith("-") and len(word) > 1 and " " not in word.partition("=")[0]


def is_verb(word: str) -> bool:
    if word.isalpha():
        return word.islower() and len(word) <= _LONGEST_NAME
    plain = word.replace("-", "").replace(":", "").replace("_", "").rstrip("0123456789")
    return word[:1].isalpha() and plain.isalpha() and plain.islower() and len(word) <= _LONGEST_NAME


def head(command: Command) -> list[int]:
    """The indexes of the words that say what is run: `uv run ruff check`, `gh pr diff`, `python3 -m pytest`."""
    if command.head is None:
        command.head = [command.first] if command.program in VERBLESS else _find_head(command)
    return command.head


def head_words(command: Command, before: int | None = None) -> list[str]:
    """The head, or the part of it that comes before one word: `git --no-pager log` is not `git log --no-pager`."""
    words = command.words
    if not words:
        return []
    indexes = command.head or head(command)
    if len(indexes) == 1:
        return [words[command.first]] if before is None or command.first < before else []
    return [words[at] for at in indexes if before is None or at < before]


def options(command: Command) -> list[int]:
    """The indexes of its options, up to and including `--`."""
    if command.options is None:
        command.options = _find_options(command)
    return command.options


def option_name(word: str) -> str:
    return word.partition("=")[0]


def letters(word: str) -> str:
    """The short options in a cluster such as `-rnP`."""
    cluster = word[1:].rstrip("0123456789")
    return cluster if word.startswith("-") and cluster.isalpha() and len(cluster) <= 6 else ""


def operands(words: list[str]) -> list[str]:
    return [word for word in words if not is_option(word)]


def aim(command: Command) -> list[str]:
    """The options, with their values, that point it at another directory or package."""
    words = command.words
    return [
        " ".join(words[at : at + 2]) if words[at] in AIMING_OPTIONS else words[at]
        for at in options(command)
        if option_name(words[at]) in AIMING_OPTIONS or words[at].startswith(("-C", "--workspaces"))
    ]


def modules(command: Command) -> list[str]:
    """The modules that it names itself: after `-m`, or imported by its inline code."""
    words = command.words
    found = [words[at + 1] for at in range(command.first, len(words) - 1) if words[at] == "-m"][:1]
    for code in (*words[command.first + 1 :], command.heredoc):
        if "import" in code or "require" in code:
            for statement in code.replace(";", "\n").split("\n"):
                found += _imported(statement.strip())
    return found


def pattern_kind(word: str) -> str:
    """What the word holds by accident, or "" for a word that may be a real file pattern."""
    if word.startswith("=="):
        return "a leading =="
    if word.startswith("-") and any(char in word.partition("=")[2] for char in "*?["):
        return "a pattern as an option's value"
    name, equals, _ = word.partition("?")[2].partition("=")
    if equals and name and "*" not in name and "/" not in name:
        return "a ?query"
    if "*" in word or "${" in word:
        return ""
    inside, closed, _ = word.partition("[")[2].partition("]")
    if closed and not _is_character_class(inside):
        return "[brackets]"
    return "(parentheses)" if "/(" in word and "|" not in word else ""


def main_commands(script: Script) -> list[Command]:
    """The commands that a call is about: not its `cd`, its `echo` or the filters after a pipe."""
    real = [command for command in script.commands if command.program and command.program not in BUILTINS]
    return [command for command in real if command.program not in READERS] or real[:1] or script.commands[:1]


def _find_head(command: Command) -> list[int]:
    words, at = command.words, command.first
    found, tool = [at], command.program
    verbs_left, launching = 2, tool in RUNNERS
    at += 1
    while at < len(words) and verbs_left and tool not in VERBLESS and len(found) < _LONGEST_HEAD:
        word = words[at]
        if word == "-m" and is_interpreter(tool):
            found.append(at)
            launching = True
        elif word.startswith("-"):
            length = _length_within_head(word, tool, launching=launching, after_verb=verbs_left < 2)
            if not length:
                break
            at += length - 1
        elif launching or is_interpreter(tool):
            found.append(at)
            tool, verbs_left = base_name(word), 2
            launching = tool in RUNNERS
        elif is_verb(word):
            found.append(at)
            launching = word in RUNNING_VERBS and tool not in ("gh", "docker", "podman", "kubectl", "cargo")
            verbs_left -= _verbs_used(word, tool, launching=launching)
        else:
            break
        at += 1
    return found


def _length_within_head(option: str, tool: str, *, launching: bool, after_verb: bool) -> int:
    """How many words an option takes up among those of the head, or 0 if the head ends at it."""
    if (after_verb and not launching) or (is_interpreter(tool) and option in ("-", "-c", "-e", "-p")):
        return 0
    if option in AIMING_OPTIONS or option in ("-c", "--with"):
        return 2
    return 1 if launching or tool == "git" or is_interpreter(tool) else 0


def _verbs_used(verb: str, tool: str, *, launching: bool) -> int:
    """A tool takes two verbs, but most of git's take no second, and one that launches a program does not count."""
    if tool == "git" and verb not in GIT_GROUPS:
        return 2
    return 0 if launching else 1


def _find_options(command: Command) -> list[int]:
    found = []
    for at in range(command.first + 1, len(command.words)):
        word = command.words[at]
        if word.startswith("-") and is_option(word):
            found.append(at)
            if word == "--" and command.program != "npm":  # npm hands the rest to its script
                break
    return found


def _imported(statement: str) -> list[str]:
    for opening in ("require(", "import(", " from ", "require ", "import "):
        quoted = statement.partition(opening)[2]
        if quoted[:1] in ("'", '"'):
            return [quoted[1:].partition(quoted[0])[0]]
    keyword, _, rest = statement.partition(" ")
    if keyword == "from":
        return rest.split()[:1]
    return [name.split()[0] for name in rest.split(",") if name.strip()] if keyword == "import" else []


def _is_character_class(inside: str) -> bool:
    """`[0-9]`, `[!a]`, `[123]` and `[Rr]` are meant; `[id]`, `[...slug]` and `[]` are not."""
    is_ranges = len(inside) % 3 == 0 and not inside[1::3].strip("-")
    return bool(inside) and (is_ranges or inside.isdigit() or inside[0] in "!^" or len(set(inside.lower())) == 1)


def may_reach_beyond(command: Command) -> bool:
    """Whether it might act anywhere but in its directory. This quick look errs only toward yes."""
    return any(">" in how and not to.startswith("/dev/") for how, to in command.redirects) or any(
        " " in word
        or option_name(word) in NAME_A_DIRECTORY
        or base_name(word).partition("@")[0].partition(".")[0] in _REACHING
        for word in command.words
    )


def runs_own_cli(command: Command) -> bool:
    """Only the program or script that starts counts, since an argument may well have the same name."""
    words = [command.program, *(word for word in command.argv[1:] if not is_option(word))]
    if words[:2] == ["uv", "run"]:
        words = words[2:]
    started = words[1:2] if words and (is_interpreter(base_name(words[0])) or words[0] == "uvx") else words[:1]
    return any(base_name(word) in ("my_error.py", "my-error") for word in started)
