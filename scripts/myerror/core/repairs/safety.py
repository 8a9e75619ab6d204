"""A "fix" that deletes, resets or forces where the mistake did not is never learned."""

from __future__ import annotations

from myerror.core.repairs.attempt import Attempt
from myerror.core.shell import Command
from myerror.core.shell.anatomy import BUILTINS, READERS, base_name, head, is_option, letters, names, option_name
from myerror.core.shell.effects import changes_files

_DESTRUCTIVE = names(
    "rm rmi rmdir del delete remove erase unlink shred dd mkfs truncate drop destroy purge prune wipe nuke clean "
    "clobber distclean clear flush flushall flushdb reset restore revert rollback discard overwrite kill pkill killall "
    "uninstall unpublish down force forced hard sudo"
)
_HARMLESS = (READERS | BUILTINS) - {"sed"}
_TAKE_TARGETS = names("make gmake just task rake gradle gradlew mvn mvnw ninja nox tox invoke mage")
_BRANCH_VERBS = names("branch switch checkout")
_FORCED_BY_F = names("git rm cp mv ln push rmi")
_SEPARATORS = str.maketrans(":_-./", "     ")


def is_safe(attempt: Attempt) -> bool:
    bad, good = attempt.bad, attempt.good
    dared = {mark for command in bad.script.commands for mark in _destructive_marks(command)}
    if not dared.issuperset(_destructive_marks(good.command)):
        return False
    # What the call installed or edited on its way may be the real cure.
    known = [(command.words, command.redirects) for command in bad.earlier()]
    return not any(changes_files(step) and (step.words, step.redirects) not in known for step in good.earlier())


def _destructive_marks(command: Command) -> list[str]:
    if not command.words or command.program in _HARMLESS:
        return []
    indexes = head(command)
    named = {*indexes, *command.wrappers}
    takes_targets = command.program in _TAKE_TARGETS
    forcible = any(command.words[at] in _FORCED_BY_F for at in indexes)
    moves_branch = command.program == "git" and any(command.words[at] in _BRANCH_VERBS for at in indexes)
    forcing = {"f", "D", "B", "C", "M"} if moves_branch else {"f", "D"}
    marks = ["discard"] * (command.program == "git" and "checkout" in command.words and "." in command.words)
    for at, word in enumerate(command.words):
        if is_option(word):
            marks += option_name(word).translate(_SEPARATORS).split()
            marks += ["force"] * (
                forcible and not (word == "-C" and at == command.first + 1) and not forcing.isdisjoint(letters(word))
            ) + ["force"] * (word == "--no-verify")
            marks += ["overwrite"] * (command.program == "sed" and (word[:2] == "-i" or word == "--in-place"))
            marks += ["delete"] * (forcible and "d" in letters(word).lower())
        elif at in named or takes_targets:
            marks += base_name(word).lower().translate(_SEPARATORS).split()
    return [mark for mark in marks if mark in _DESTRUCTIVE]
