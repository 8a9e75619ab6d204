"""The words of a simple command that must be paths which exist."""

from __future__ import annotations

from myerror.core.shell import Command
from myerror.core.shell.anatomy import aim, base_name, head, is_interpreter, is_option, names
from myerror.core.shell.script import by_words

_ALL_OPERANDS = names(
    "cd pushd cat bat head tail less wc ls stat file du tree diff cmp nl rm rmdir xxd od chmod shellcheck gofmt "
    "pytest ruff mypy black flake8 pylint eslint prettier biome markdownlint rubocop rspec mocha"
)
_AFTER_A_PATTERN = names("grep egrep fgrep rg ag ugrep sed awk jq yq fd")
_GIT_PATHS = names("add rm restore blame status ls-files")
_GIT_PATHS_OR_REVISIONS = names("diff log show checkout reset commit stash")
_GO_VERBS = names("test build vet run fmt")
_GIVE_THE_PATTERN = names("-e --regexp --expression --files")
_VALUED = names(
    "-e -g -m -t -A -B -C -I -S -G -F -k --regexp --expression --glob --type --include --exclude --exclude-dir "
    "--ignore --ignore-pattern --grep --author --message --output --output-file -o -b"
)
# These letters take no value in the programs that search.
_PLAIN_IN_A_SEARCH = names("-o -b -F -I -S -G")
_MOST_WORDS = 60


@by_words
def paths_read_by(command: Command) -> list[str]:
    """As typed, up to any part that the shell or the program expands."""
    if not command.words:
        return []
    words = _operands(command)
    if "/" in command.words[command.first]:
        words = [command.words[command.first], *words]
    return [path for word in words[:_MOST_WORDS] if (path := _fixed_part(word))]


def _operands(command: Command) -> list[str]:
    program, rest = command.program, command.argv[1:]
    if program in _ALL_OPERANDS:
        return _without_options(rest)
    if program in _AFTER_A_PATTERN:
        return _without_options(rest, _PLAIN_IN_A_SEARCH)[_GIVE_THE_PATTERN.isdisjoint(rest) :]
    if program == "find":
        return rest[: next((at for at, word in enumerate(rest) if word.startswith(("-", "(", "!"))), None)]
    if program in ("cp", "mv"):
        return [] if "-t" in rest else _without_options(rest)[:-1]
    if program in ("source", "."):
        return [word for word in rest[:1] if "/" in word]
    return [] if aim(command) else _of_a_tool(command)


def _of_a_tool(command: Command) -> list[str]:
    words, lead = command.words, head(command)
    if command.program == "git":
        return _of_git(words[lead[1]], words[lead[1] + 1 :]) if lead[1:] else []
    if command.program == "go":
        packages = _without_options(command.argv[2:]) if not _GO_VERBS.isdisjoint(command.argv[1:2]) else []
        return [word for word in packages if word.startswith("./")]
    if "run" in words[: lead[-1]] and command.program != "uv":  # A package's script runs in the package's directory.
        return []
    for before, at in zip([lead[0], *lead], lead):
        if base_name(words[at]) in _ALL_OPERANDS and command.program in (
            "npx",
            "bunx",
            "uv",
            "uvx",
            "python",
            "python3",
        ):
            return [word for word in _without_options(words[at + 1 :]) if _looks_like_a_path(word)]
        if at != before and is_interpreter(words[before]) and _looks_like_a_path(words[at]) and words[at - 1] != "-m":
            return [words[at]]
    return []


def _of_git(verb: str, rest: list[str]) -> list[str]:
    if "--" in rest:
        return rest[rest.index("--") + 1 :]
    if verb in _GIT_PATHS:
        return _without_options(rest, names("-A"))
    return list(filter(_looks_like_a_path, _without_options(rest))) if verb in _GIT_PATHS_OR_REVISIONS else []


def _without_options(words: list[str], plain: frozenset[str] = frozenset()) -> list[str]:
    return [
        word
        for before, word in zip(["", *words], words)
        if not is_option(word) and (before not in _VALUED or before in plain) and before not in ("-am", "-qm")
    ]


def _looks_like_a_path(word: str) -> bool:
    return "/" in word or "." in word


def _fixed_part(word: str) -> str:
    if "$" in word or "`" in word or word.startswith(":"):
        return ""
    parts = word.partition("::")[0].split("/")
    open_at = next((at for at, part in enumerate(parts) if part == "..." or "*" in part or "{" in part), None)
    return "/".join(parts[:open_at])
