"""Commands that succeed without doing their job."""

from __future__ import annotations

from myerror.core.shell.anatomy import head_words, letters, names, option_name, options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.shell import Command

_OPTIONS = names(
    "--help -help --usage --version -version --dry-run --dryrun --dry --just-print --recon --simulate --noop --co "
    "--collect-only --listTests --list-tests --no-run --showConfig --print-config --what-if --fixtures --markers"
)
# Short options that mean a dry run only for these programs or subcommands.
_DRY_LETTERS = {"n": names("make gmake just rsync ninja bash sh zsh add clean push rm mv prune"), "q": names("make")}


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
    short = "".join(letters(option) for option in given)
    return any(letter in short and not owners.isdisjoint(name) for letter, owners in _DRY_LETTERS.items())
