"""What a shell call does, step by step: the programs it starts, behind any runner, and the files it writes."""

from __future__ import annotations

import re

from myerror.core.keys import ANY_KEY, FILE_KEY, program_key
from myerror.core.model import POWERSHELL, SHELL, Call
from myerror.core.shell import Command, Script, parse
from myerror.core.shell.anatomy import (
    NAME_A_DIRECTORY,
    SHELLS,
    base_name,
    is_interpreter,
    is_option,
    names,
    unversioned,
)
from myerror.core.shell.places import joined
from myerror.core.shell.script import WRAPPERS, is_assignment

# What each package manager does itself. It takes any other word for a script or an installed program.
OWN_VERBS = {
    "npm": names("install ci publish pack version link update init audit"),
    "pnpm": names("install i add remove rm update up publish pack link list ls init audit deploy env patch why setup"),
    "yarn": names("install add remove upgrade up publish pack link list init audit version info why check workspace"),
    "bun": names("install i add remove rm update publish link init create test build audit patch pm"),
    "mise": names("install i use ls set env upgrade trust doctor generate sync watch fmt"),
}

# Programs that start another on this machine. A row holds the verbs that come before it, of which "-" stands for
# none, and the options that take a value.
_RUNNERS = {
    "xargs": ("-", "-I -J -n -P -L -d -E -s -a --max-args --max-procs --max-lines --delimiter --arg-file"),
    "rtk": ("- proxy err summary", ""),
    "npx bunx pnpx": ("-", "-p --package"),
    "npm": ("exec x", "-w --workspace --prefix --package"),
    "pnpm": ("- exec dlx", "-C --dir -F --filter --package"),
    "yarn": ("- run exec dlx", "--cwd -p --package"),
    "bun": ("- run x", "--cwd --filter -p --package"),
    "uv": (
        "run",
        "--with -w --with-editable --with-requirements --python -p --project --directory --package --env-file --index "
        "--extra --no-extra --group --no-group --only-group",
    ),
    "uvx": ("-", "--from --with --python -p"),
    "poetry pdm pipenv hatch rye pixi pipx": ("run", "-C --directory -e --spec"),
    "conda mamba micromamba": ("run", "-n --name -p --prefix"),
    "bundle composer pyenv rbenv asdf": ("exec", ""),
    "go": ("tool", ""),
    "coverage": ("run", "--source --rcfile"),
    "dotenv": ("- run", "-e -f -c -v"),
    "doas": ("-", "-u"),
    "watch": ("-", "-n --interval"),
    "ionice": ("-", "-c -n"),
    "caffeinate corepack cross-env noglob setsid unbuffer winpty xcrun xvfb-run chronic busybox": ("-", ""),
}
_RUNNER_ROWS = {name: row for key, row in _RUNNERS.items() for name in key.split()}
_WRAPPERS = {**WRAPPERS, "flock": (("-w", "--timeout", "-E"), 1), "taskset": ((), 1), "chrt": ((), 1)}
# After one of these words, the rest of such a program's line is the command that it starts.
_COMMAND_AFTER = {
    **dict.fromkeys(("mise", "doppler", "op", "aws-vault", "infisical", "dotenvx", "devbox", "sops"), ("--",)),
    "find": ("-exec", "-execdir", "-ok"),
    "fd": ("-x", "-X", "--exec"),
    "nix": ("-c", "--command"),
    "cmd": ("/c",),
}
_REMOVERS = names("rm rmdir mv touch")
_SUBSTITUTION = r"(?<![\w/])s([/|#,@:!])((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1"
_MOST_RUNNERS = 8
_MOST_SHELLS = 4
_MOST_OPERANDS = 200


class Step:
    """One simple command of a call, or of a script that the call hands to a shell."""

    __slots__ = ("command", "directory", "is_powershell", "outer", "starts")

    def __init__(self, command: Command, outer: Command, directory: str | None, is_powershell: bool = False) -> None:
        self.command, self.is_powershell = command, is_powershell
        self.outer = outer  # The command of the call itself that it is, or is a part of.
        self.directory = directory  # It is absolute, or None if it cannot be known.
        self.starts = _starts(command.words)  # Where each program stands: 0, 1 and 2 in `sudo npx prisma`.

    @property
    def argv(self) -> list[str]:
        """The words from the innermost program on."""
        return self.command.words[self.starts[-1] :] if self.starts else []

    @property
    def program(self) -> str:
        return program_name(self.argv[0]) if self.starts else ""

    def path(self, word: str) -> str | None:
        """The absolute path that a word names, or None if a variable hides it."""
        word = re.sub(r"^\$(?:PWD|\{PWD\}|\(pwd\))(?=/)", ".", re.sub(r"^\$(?:HOME|\{HOME\})(?=/)", "~", word))
        return None if word.startswith(("$", "`")) else joined(self.directory, word)

    def reach(self) -> list[str]:
        """The directory that it acts in, if that is known, and the files that it writes or removes."""
        directory, words = self.directory, self.command.words[:_MOST_OPERANDS]
        for word, following in zip(words, [*words[1:], ""]):
            name, _, value = word.partition("=")
            if name in NAME_A_DIRECTORY:
                directory = None if "$" in (value or following) else joined(directory, value or following)
        removed = map(self.path, _operands(self.argv[1:_MOST_OPERANDS])) if self.program in _REMOVERS else ()
        return [path for path in (directory, *self.written(), *removed) if path]

    def text_written(self, source: str) -> tuple[str, str]:
        """The text of the call from which its files get their content, and any text that it replaces in them."""
        if _WRITERS.get(self.program) is _edited_in_place:
            found = [each for word in self.argv[1:_MOST_OPERANDS] for each in re.findall(_SUBSTITUTION, word[:2000])]
            if found:
                return "\n".join(new for _, _, new in found), "\n".join(old for _, old, _ in found)
        stages = [each for each in parse(source).commands if self.outer.pipeline_start <= each.start <= self.outer.end]
        own = source[self.outer.pipeline_start : self.outer.end]
        is_plain = self.command.words and not (self.outer.joint == "|" and len(stages) < 2) and "$" not in own
        return "\n".join([own, *(each.heredoc for each in stages)]) if is_plain else source, ""

    def discarded(self) -> list[str]:
        """The files and folders that it removes, or puts back as git has them."""
        argv, words = self.argv[:_MOST_OPERANDS], []
        if self.program == "rm":
            words = argv[1:]
        elif argv[:3] == ["git", "checkout", "--"] or argv[:2] == ["git", "restore"]:
            words = [] if any(is_option(word) and word != "--" for word in argv) else argv[2:]
        return [path for path in map(self.path, _operands(words)) if path]

    def written(self) -> list[str]:
        """The files that it plainly writes."""
        words = [target for how, target in self.command.redirects if ">" in how and not how.endswith("&")]
        if self.program in _WRITERS:
            words += _WRITERS[self.program](self.argv[1:_MOST_OPERANDS])
        elif self.argv[:2] == ["git", "mv"]:
            words += _copied(self.argv[2:_MOST_OPERANDS])
        return [path for word in words if word and not word.startswith("/dev/") and (path := self.path(word))]


def steps_of(call: Call) -> list[Step]:
    """In the order in which they run. A call that is no shell command has none."""
    if call.kind not in (SHELL, POWERSHELL):
        return []
    return _steps(call.command, call.cwd.replace("\\", "/"), None, 0, call.kind == POWERSHELL)


def index_keys(call: Call) -> set[str]:
    """The keys of the guards that could match one of its steps."""
    steps = steps_of(call)[:_MOST_OPERANDS]
    programs = {program_name(step.command.words[at]) for step in steps for at in step.starts}
    programs |= {"docker", "docker-compose"} if "compose" in call.command else set()
    if call.kind == POWERSHELL:
        from myerror.core.powershell import cmdlet_name

        programs |= {cmdlet.title() for cmdlet in map(cmdlet_name, programs) if cmdlet}
    keys = {program_key(spelling) for name in programs for spelling in (name, name.lower(), unversioned(name))}
    return keys | ({ANY_KEY} if steps else set()) | ({FILE_KEY} if any(map(Step.written, steps)) else set())


def program_name(word: str) -> str:
    """`prisma` for `./node_modules/.bin/prisma`, `prisma@5` or `prisma.cmd`."""
    name = base_name(word)
    if "@" in name[1:]:
        name = name[: name.index("@", 1)]
    return name[:-4] if name.lower().endswith((".exe", ".cmd")) else name


def _steps(source: str, cwd: str | None, outer: Command | None, depth: int, is_powershell: bool) -> list[Step]:
    found = []
    script = _parse_powershell(source) if is_powershell else parse(source)
    for command in (*script.commands, *script.group_redirects):
        directory = None if command.directory is None else joined(cwd, command.directory)
        step = Step(command, outer or command, directory, is_powershell)
        found.append(step)
        if depth < _MOST_SHELLS and (inner := _script_in(step)):
            stays = is_powershell and step.program in ("pwsh", "powershell")
            found += _steps(inner, step.directory, step.outer, depth + 1, stays)
    return found


def _parse_powershell(source: str) -> Script:
    from myerror.core.shell.powershell_parser import PowerShellParser  # A Bash call never loads it.

    return PowerShellParser(source).script()


def _script_in(step: Step) -> str:
    """The text that `sh -c`, `eval` or `watch` runs."""
    argv = step.argv
    if step.program == "eval":
        return " ".join(argv[1:])
    if step.program in SHELLS:
        at = next((at for at, word in enumerate(argv) if re.fullmatch(r"-[a-z]*c[a-z]{0,2}|(?i:-command)", word)), 0)
        return next((word for word in argv[at + 1 :] if not is_option(word)), "") if at else ""
    return argv[0] if len(step.starts) > 1 and len(argv) == 1 and " " in argv[0] else ""


def _starts(words: list[str]) -> list[int]:
    found = [0] if words else []
    while found and len(found) < _MOST_RUNNERS and 0 < (inner := _started_by(words, found[-1])) < len(words):
        found.append(inner)
    return found


def _started_by(words: list[str], at: int) -> int:
    """Where the program stands that the one at `at` starts, or 0."""
    name = program_name(words[at])
    if name in _WRAPPERS:
        valued, operands = _WRAPPERS[name]
        only_asks = name == "command" and words[at + 1 : at + 2] in (["-v"], ["-V"])
        return 0 if only_asks else _past_options(words, at + 1, frozenset(valued)) + operands
    if name in _COMMAND_AFTER:
        return next((mark + 1 for mark in range(at, len(words)) if words[mark] in _COMMAND_AFTER[name]), 0)
    if name in _RUNNER_ROWS:
        return _behind_runner(words, at, name)
    if name == "direnv" and words[at + 1 : at + 2] == ["exec"]:
        return at + 3
    return _module_or_script(words, at) if is_interpreter(name) or name in ("source", ".") else 0


def _behind_runner(words: list[str], at: int, name: str) -> int:
    verbs, valued = map(names, _RUNNER_ROWS[name])
    at = _past_options(words, at + 1, valued)
    if name == "uv" and words[at : at + 2] == ["tool", "run"]:
        at += 1
    if name == "yarn" and words[at : at + 1] == ["workspace"]:
        at += 2
    word = "".join(words[at : at + 1])
    if word in verbs:
        return _past_options(words, at + 1, valued)
    return at if "-" in verbs and word != "run" and word not in OWN_VERBS.get(name, ()) else 0


def _module_or_script(words: list[str], at: int) -> int:
    inner = _past_options(words, at + 1, names("-W -X -o -r --require --import"))
    inline = "-[a-zA-Z]*c[a-z]{0,2}" if unversioned(words[at]) in SHELLS else "-[a-zA-Z]*[cep]|--eval|--print"
    only_reads = unversioned(words[at]) in SHELLS and "-n" in words[at + 1 : inner]
    return 0 if only_reads or any(re.fullmatch(f"-|{inline}", word) for word in words[at + 1 : inner]) else inner


def _past_options(words: list[str], at: int, valued: frozenset[str]) -> int:
    while at < len(words) and (words[at].startswith("-") or is_assignment(words[at])):
        ends_a_cluster = words[at][1:].isalpha() and valued.isdisjoint(f"-{letter}" for letter in words[at][1:-1])
        at += 2 if words[at] in valued or (ends_a_cluster and f"-{words[at][-1]}" in valued) else 1
    return at


def _operands(words: list[str]) -> list[str]:
    return [word for word in words if not is_option(word)]


def _edited_in_place(words: list[str]) -> list[str]:
    """The files of `sed -i` or `perl -pi`. The script is the first operand, unless an option gives it."""
    if not any(re.match(r"-[Ernpsuz0l]*i|--in-place", word) for word in words):
        return []
    files, has_script, is_script = [], False, False
    for word in words:
        if is_script or not word:
            is_script = False
        elif is_option(word):
            is_script = bool(re.fullmatch(r"-[A-Za-z]*[ef]|--expression|--file", word))
            has_script = has_script or is_script or word.startswith(("--expression=", "--file="))
        else:
            files.append(word)
    return files if has_script else files[1:]


def _copied(words: list[str]) -> list[str]:
    """Where `cp` or `mv` puts its sources."""
    sources = _operands(words)
    folders = [word.partition("=")[2] for word in words if word.startswith("--target-directory=")]
    folders += [value for option, value in zip(words, words[1:]) if option in ("-t", "--target-directory")]
    if not folders and len(sources) < 2:
        return []
    target = folders[0] if folders else sources.pop()
    inside = [f"{target}/{base_name(source.rstrip('/'))}" for source in sources if source != target]
    if folders or len(sources) > 1 or base_name(target) in ("", ".", ".."):
        return inside
    return [target] if "." in base_name(target) else [target, *inside]


_WRITERS = {
    "tee": _operands,
    **dict.fromkeys(("sed", "gsed", "perl"), _edited_in_place),
    **dict.fromkeys(("cp", "mv"), _copied),
}
