"""Matching a command by meaning: a program, its subcommands and operands in order, and options anywhere."""

from __future__ import annotations

import re
from functools import lru_cache

from myerror.core.shell import parse, quoted
from myerror.core.shell.anatomy import GIT_GROUPS, VERBLESS, is_option, is_verb, names, unversioned
from myerror.core.shell.places import joined
from myerror.core.triggers.globs import has_wildcards, matches, matches_all
from myerror.core.triggers.steps import OWN_VERBS, Step, program_name

# Short options, and the long ones that they stand for, by the command that takes them.
_LONG_FORMS = {
    "": "-y=--yes",
    "git push": "-f=--force -d=--delete -u=--set-upstream -n=--dry-run",
    "git commit": "-n=--no-verify -a=--all -m=--message -s=--signoff",
    "git add": "-A=--all -f=--force -u=--update -n=--dry-run",
    "git branch": "-d=--delete -f=--force -D=--delete -D=--force -m=--move",
    "git clean": "-f=--force -n=--dry-run",
    "git checkout,git switch,git rm,git mv,git worktree,git fetch": "-f=--force",
    "git tag": "-d=--delete -f=--force -l=--list -a=--annotate",
    "git rebase": "-i=--interactive",
    "git pull": "-r=--rebase",
    "git restore": "-S=--staged",
    "git stash": "-u=--include-untracked",
    "gh": "-R=--repo",
    "gh pr merge": "-d=--delete-branch -s=--squash -r=--rebase -m=--merge",
    "gh pr create": "-d=--draft -B=--base -f=--fill -t=--title -b=--body",
    "gh api": "-X=--method",
    "rm,cp": "-r=--recursive -R=--recursive -f=--force",
    "chmod,chown": "-R=--recursive",
    "sed": "-i=--in-place",
    "curl": "-X=--request -k=--insecure",
    "npm,pnpm,yarn,bun": "-g=--global -D=--save-dev -f=--force",
    "pip": "-U=--upgrade -r=--requirement -e=--editable",
    "jest,vitest": "-u=--update-snapshot --updateSnapshot=--update-snapshot --update=--update-snapshot",
    "docker rm,docker rmi,docker system,docker volume,docker image": "-f=--force -a=--all",
    "docker compose down": "-v=--volumes",
    "kubectl,helm": "-n=--namespace -A=--all-namespaces -f=--filename",
}
_OTHER_NAMES = {
    "npm": {
        "i": "install",
        "add": "install",
        "rm": "uninstall",
        "remove": "uninstall",
        "run-script": "run",
        "t": "test",
    },
    "pnpm": {"i": "install", "rm": "remove", "uninstall": "remove", "up": "update", "t": "test"},
    "bun": {"i": "install", "a": "add", "rm": "remove"},
    "cargo": {"b": "build", "t": "test", "r": "run", "c": "check"},
    "mise": {"r": "run"},
}
_VALUED = names(
    "--namespace --context --kubeconfig --profile --region --project --filter --prefix --cwd --dir --directory "
    "--workspace --config --file --name --repo --base --head --git-dir --work-tree --env --grep --search --label"
)
_VALUED_LETTERS = {
    "git": "Cc",
    "kubectl": "nflco",
    "helm": "nf",
    "gh": "RXBH",
    "curl": "XHdo",
    "pnpm": "CF",
    "make": "Cf",
}
# Their values are prose, in which no word counts.
_PROSE = names("--message --title --body --notes --description --comment")
_PROSE_LETTERS = {"git": "m", "gh": "tb"}
_FLAGS = names("--force --yes --global --quiet --silent --verbose --debug --all --recursive --hard -g -q -y")
# An unknown option before one of these is taken for a flag, since they are seldom values.
_COMMON_VERBS = names("run exec get log logs show list ls view help diff status describe search info commit")
# What follows one of these is an operand, not a further subcommand.
_TAKE_OPERANDS = names("install add remove uninstall update upgrade rm rmi restart stop kill up down build test")
_TAKE_GOALS = names("mvn mvnw gradle gradlew rake sbt ant gmake")  # They do each of their operands in turn.
_LONG_WITH_ONE_DASH = names("find go terraform tofu java xcodebuild ffmpeg openssl gcc clang")
_FORWARDING = names("npm pnpm yarn bun cargo mise")  # Options after `--` go to the script that they run.
_H_IS_NOT_HELP = names("ls df du free sort shutdown")
_MOST_WORDS = 500
_FREE, _MAYBE_VALUE, _VALUE = range(3)


class _Word:
    __slots__ = ("option", "role", "text")

    def __init__(self, text: str, role: int = _FREE, option: str = "") -> None:
        self.text = text
        self.role = role
        self.option = option  # The option that it follows.


class Line:
    """The words of one program, sorted into options and the rest."""

    def __init__(self, argv: list[str]) -> None:
        self.program = program_name(argv[0])
        rest = argv[1:_MOST_WORDS]
        if self.program == "docker-compose":
            self.program, rest = "docker", ["compose", *rest]
        if self.program == "cargo" and "".join(rest[:1]).startswith("+"):
            rest = rest[1:]  # It names a toolchain.
        self.tool = unversioned(self.program)
        self.words: list[_Word] = []
        self.options: list[tuple[str, str]] = []  # Each has the value that is surely or perhaps its own.
        self._sort(rest)
        self.subcommands = self._subcommands()
        self._long_forms = _long_forms(" ".join([self.tool, *(word.text for word in self.subcommands)]))

    @property
    def head(self) -> str:
        """What is run, such as `gh pr create`."""
        return " ".join([self.program, *(word.text for word in self.subcommands)])

    @property
    def operands(self) -> list[str]:
        return [word.text for word in self.words if word.role != _VALUE and word not in self.subcommands]

    def long_forms(self, option: str) -> list[str]:
        if self.tool in _LONG_WITH_ONE_DASH:
            return ["-" + option.lstrip("-")]
        return self._long_forms.get(option, [option])

    def has(self, option: str, value: str = "") -> bool:
        """Whether it gives an option in any spelling. Both arguments may be globs."""
        for name, given in (*self.options, *self._implied()):
            if any(matches(option, spelling) for spelling in (name, *self.long_forms(name))) and (
                matches(value, given) if value else given != "false"
            ):
                return True
        return False

    def asks_for_help(self) -> bool:
        last = self.options[-1] if self.options else ()
        if last == ("-h", "") and self.tool not in _H_IS_NOT_HELP:
            return True
        return self.has("--help") or self.has("-help") or (last == ("--version", "") and not self.words)

    def _implied(self) -> list[tuple[str, str]]:
        """Git's `+branch` forces a push, and `:branch` deletes."""
        marks = {word.text[:1] for word in self.words} if self.head == "git push" else set()
        return [(option, "") for mark, option in (("+", "--force"), (":", "--delete")) if mark in marks]

    def _sort(self, rest: list[str]) -> None:
        option, ended = "", False
        for word in rest:
            if option and self._is_prose(option):
                self.options.append((option, word))
                option = ""
            elif ended or not (is_option(word) or re.match(r"-\w+ ", word)):
                self._add_word(word, option)
                option = ""
            elif word == "--":
                self.options.append((word, ""))
                option, ended = "", self.tool not in _FORWARDING
            else:
                option = self._add_option(word)

    def _add_word(self, word: str, option: str) -> None:
        if option in _FLAGS or option.startswith("--no-"):
            option = ""
        if option:
            self.options[-1] = (option, word)
        self.words.append(_Word(word, _VALUE if self._is_valued(option) else _MAYBE_VALUE if option else _FREE, option))

    def _add_option(self, word: str) -> str:
        """Returns the option whose value the next word may be."""
        name, equals, value = word.partition("=")
        if word.startswith("--") or len(name) == 2 or self.tool in _LONG_WITH_ONE_DASH or has_wildcards(name):
            self.options.append((name, value))
            return "" if equals else name
        for at, letter in enumerate(word[1:], 2):
            option, remainder = f"-{letter}", word[at:]
            takes_the_rest = self._is_valued(option) or self._is_prose(option) or not remainder[:1].isalpha()
            self.options.append((option, remainder if takes_the_rest else ""))
            if takes_the_rest:
                return "" if remainder else option
        return ""

    def _is_valued(self, option: str) -> bool:
        return option in _VALUED or (len(option) == 2 and option[1] in _VALUED_LETTERS.get(self.tool, ""))

    def _is_prose(self, option: str) -> bool:
        return option in _PROSE or (len(option) == 2 and option[1] in _PROSE_LETTERS.get(self.tool, ""))

    def _subcommands(self) -> list[_Word]:
        found: list[_Word] = []
        for word in () if self.tool in VERBLESS or self.tool in _TAKE_GOALS else self.words:
            if word.role == _VALUE or (word.role == _MAYBE_VALUE and not is_verb(word.text)):
                continue
            if not is_verb(word.text):
                break
            if not found:
                word.text = _OTHER_NAMES.get(self.tool, {}).get(word.text, word.text)
            found.append(word)
            is_last = word.text not in GIT_GROUPS if self.tool == "git" else word.text in _TAKE_OPERANDS
            if is_last or len(found) == 3:
                break
        return found


class Pattern:
    """The value of a `command` or `ran` condition."""

    def __init__(self, text: str) -> None:
        command = next(command for command in reversed(parse(text).commands) if command.words)
        self.words, self._assignments = command.words, set(map(_unquoted, command.assignments))
        self._line = Line(self.words)

    def start_in(self, step: Step, *, any_script: bool = False, fold_case: bool = False) -> int | None:
        """Where the step runs this, or None. With `any_script`, even `bun run test` is `bun test`."""
        words = step.command.words
        if step.is_powershell and words and "-" in self.words[0]:
            from myerror.core.powershell import cmdlet_name

            if (wanted := cmdlet_name(self.words[0])) and (given := cmdlet_name(words[0])):
                return 0 if matches(wanted, given) and self._has_arguments_of(words) else None
        for at in step.starts:
            if self._is_program(words[at], step, fold_case or step.is_powershell) and self._is_done_by(
                step, at, any_script
            ):
                return at
        return None

    def leads(self, step: Step, at: int) -> bool:
        """Whether the step has just these words from `at` on, and then any others."""
        words = step.command.words
        return self._is_program(words[at], step) and matches_all([*self.words[1:], "*"], words[at + 1 :], "*", matches)

    @property
    def head(self) -> str:
        """The command that it is a case of, such as `git push` for `git push --force`."""
        return " ".join([quoted(self.words[0]), *self._line.head.split()[1:]])

    @property
    def is_for_help(self) -> bool:
        return self._line.asks_for_help()

    @property
    def needed_words(self) -> list[str]:
        """Globs that every matching command holds in this order, in any of its spellings."""
        line = self._line
        respelled = {"run", *_OTHER_NAMES.get(line.tool, {}).values()}
        return [line.tool or line.program, *[word.text for word in line.subcommands if word.text not in respelled][:1]]

    def _is_program(self, word: str, step: Step, fold_case: bool = False) -> bool:
        wanted, name = self.words[0], program_name(word)
        if "/" in wanted and not wanted.startswith("@"):
            fold = str.lower if fold_case else str
            tail = joined("", wanted) or wanted
            return matches(fold(wanted), fold(word)) or (
                ("/" in word or len(step.starts) > 1) and matches(fold(f"*/{tail}"), fold(step.path(word) or word))
            )
        wanted = self._line.program
        if fold_case:
            wanted, name = wanted.lower(), name.lower()
        # A rule about a bare `python` is usually that `python3` must be used instead.
        any_version = self.words != ["python"] and unversioned(name) == wanted
        return any_version or matches(wanted, name) or (name, wanted) == ("docker-compose", "docker")

    def _has_arguments_of(self, cmdlet: list[str]) -> bool:
        """A cmdlet takes its arguments in any order and case, and a parameter by the start of its name."""
        from myerror.core.powershell import cmdlet_arguments

        wanted, wanted_values = cmdlet_arguments(self.words[1:])
        given, values = cmdlet_arguments(cmdlet[1:_MOST_WORDS])
        starts = tuple(name for name in given if name != "-path")  # That one is whole, though it starts `-PathType`.
        return all(
            (name.startswith(starts) and ":" not in name) or any(matches(name, each) for each in given)
            for name in wanted
        ) and all(
            value == "*" or any(_is_operand(_Word(value), _Word(each)) for each in values) for value in wanted_values
        )

    def _is_done_by(self, step: Step, at: int, any_script: bool) -> bool:
        if self._assignments and not self._assignments <= set(
            map(_unquoted, (*step.command.assignments, *step.command.words))
        ):
            return False
        if self.leads(step, at):
            return True
        wanted, line = self._line, Line(step.command.words[at:])
        if not all(line.has(option) for name, _ in wanted.options for option in wanted.long_forms(name)):
            return False
        rest = self._words_beside_values(line)
        if rest is None:
            return False
        return self._in_order(rest, line.words) or (
            line.tool in OWN_VERBS
            and self._in_order(_as_script(rest, line.tool, any_script), _as_script(line.words, line.tool, any_script))
        )

    def _words_beside_values(self, line: Line) -> list[_Word] | None:
        """The pattern's words that are no values of its options, or None if an option has another value."""
        wanted = self._line
        following = {(word.option, word.text) for word in wanted.words if word.role == _MAYBE_VALUE}
        given = {pair for pair in wanted.options if line.has(wanted.long_forms(pair[0])[0], pair[1])}
        if any(value and (name, value) not in given | following for name, value in wanted.options):
            return None
        return [word for word in wanted.words if (word.option, word.text) not in given]

    def _in_order(self, wanted: list[_Word], given: list[_Word]) -> bool:
        remaining = iter(given)
        for word in wanted:
            if word in self._line.subcommands and not word.option:
                # Only the value of an option may come before a subcommand.
                found = next((each for each in remaining if not _may_be_passed(each, word.text)), None)
                if found is None or found.text != word.text:
                    return False
            elif word.text != "*" and not any(_is_operand(word, each) for each in remaining):
                return False
        return True


@lru_cache(maxsize=256)
def pattern(text: str) -> Pattern:
    return Pattern(text)


def _may_be_passed(word: _Word, subcommand: str) -> bool:
    if word.role == _MAYBE_VALUE:
        return word.text != subcommand and word.text not in _COMMON_VERBS
    return word.role == _VALUE


def _is_operand(wanted: _Word, given: _Word) -> bool:
    if wanted.option and given.role == _VALUE:
        return False
    return matches(wanted.text, given.text) or matches(_plain_path(wanted.text), _plain_path(given.text))


def _plain_path(word: str) -> str:
    return word.removeprefix("./").rstrip("/") or word[:1]


def _as_script(words: list[_Word], tool: str, any_script: bool) -> list[_Word]:
    """`pnpm run lint` is `pnpm lint`, but `pnpm run install` is not `pnpm install`."""
    at = next((at for at, word in enumerate(words) if word.role != _VALUE), 0)
    verb, script, *_ = *(word.text for word in words[at:] if word.role != _VALUE), "", ""
    is_script = script[:1].isalnum() and (any_script or script not in OWN_VERBS[tool])
    return words[:at] + words[at + 1 :] if verb == "run" and is_script else words


@lru_cache(maxsize=256)
def _long_forms(head: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for commands, pairs in _LONG_FORMS.items():
        # An option's value may have been taken for a subcommand, so other words may come between.
        if any(
            matches_all([*" * ".join(command.split()).split(), "*"], head.split(), "*", matches)
            for command in commands.split(",")
        ):
            for pair in pairs.split():
                short, _, long = pair.partition("=")
                found.setdefault(short, []).append(long)
    return found


def _unquoted(word: str) -> str:
    return word.replace('"', "").replace("'", "")
