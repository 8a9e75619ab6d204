"""Commands that succeed without doing their job."""

from __future__ import annotations

from myerror.core.shell.anatomy import head_words, letters, names, option_name, options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.shell import Command

USAGE_WORDS = names("usage uso utilisation aufruf verwendung utilizzo")
_OPTIONS = names(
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


def is_rehearsal(command: Command) -> bool:
    """It prints help or a version, or is a dry run."""
    name = head_words(command)
    given = [option_name(command.words[at]) for at in options(command)]
    if not _OPTIONS.isdisjoint(given) or name[1:2] in (["help"], ["version"]):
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
