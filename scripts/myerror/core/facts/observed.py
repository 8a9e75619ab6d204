"""Which facts a failed call proves, and why an error proves none."""

from __future__ import annotations

import re

from myerror.core.diagnose import finding as causes
from myerror.core.inputs import lost_text
from myerror.core.mistakes import general_mistake
from myerror.core.mistakes.bystanders import ran_elsewhere
from myerror.core.mistakes.mistake import Mistake, Side
from myerror.core.mistakes.outside import leaves_the_project
from myerror.core.shell.anatomy import aim, head_words, is_interpreter
from myerror.core.shell.effects import search_paths
from myerror.core.shell.places import is_absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.finding import Finding
    from myerror.core.model import Call, World

NOT_ITS_OWN = "The error comes from something that the command ran, and blames no word of the command itself."
TOO_NARROW = "The error shows nothing beyond this one command."
OWN_ENVIRONMENT = "The call changed where programs are found, so its error says nothing about this machine."
REWRITTEN = "Another program answered, so a hook or an alias changed the command."
UNDER_TEST = "The program is not an installed one, so it is probably being built and tried out."
UNKNOWN_PLACE = "The directory in which it ran is not known."
OUTSIDE = "It may have run outside the project, where options, scripts and modules can differ."
NOT_A_NAME = "What the error blames is not a plain name, and may be a secret or a slip of quoting."

_PLAIN = r"[\w@.~/+:-]{1,120}"
_ABOUT_A_TOOL = (causes.UNKNOWN_OPTION, causes.UNKNOWN_FIELD, causes.UNKNOWN_SUBCOMMAND)
# A name in mixed case is code that was quoted by mistake, and an error may quote a path or a URL without blaming it.
_NAMES = {causes.COMMAND_NOT_FOUND: r"(?:.*/)?[^A-Z]+|[A-Z][^A-Z]*", causes.UNKNOWN_FIELD: r"[\w.:-]+"}
_MOST_WORDS = 6
_FOUND_BUT_BROKEN = ("bad interpreter", "required file", "no version is set", "Store")
_LONGEST_SPEC = 1500


def proved_by(finding: Finding, call: Call, world: World | None) -> Mistake | str:
    """The mistake that an error proves with no fix to compare, or the reason why it proves none."""
    if finding.command is None or not finding.command.words:
        return NOT_ITS_OWN
    bad = Side(call, finding.command)
    usage = re.search(r"(?im)^usage: +([\w-]+) ([\w-]+)", call.output) if "usage:" in call.output.lower() else None
    if usage and usage[2] == bad.command.program and usage[1] not in call.command:
        return REWRITTEN
    if any(search_paths(command) or "PATH=" in "".join(command.words) for command in (*bad.earlier(), bad.command)):
        return OWN_ENVIRONMENT
    if ran_elsewhere(finding, bad):
        return UNKNOWN_PLACE
    typed = bad.words[bad.command.first]
    if finding.cause in _ABOUT_A_TOOL and is_absolute(typed) and "/bin/" not in typed:
        return UNDER_TEST
    if finding.culprit not in ("", "!=") and not re.fullmatch(_PLAIN, finding.culprit):
        return NOT_A_NAME
    if not re.fullmatch(_NAMES.get(finding.cause, ".*"), finding.culprit):
        return NOT_A_NAME
    mistake = _described(finding, bad, world)
    if mistake is None or not mistake.sightings(call):
        return TOO_NARROW
    is_of_the_machine = mistake.is_of_the_shell or mistake.kind == "program"
    if not is_of_the_machine and leaves_the_project(call, bad.command, world):
        return OUTSIDE
    return UNKNOWN_PLACE if mistake.spec.get("place", "") is None else mistake


def _described(finding: Finding, bad: Side, world: World | None) -> Mistake | None:
    if finding.cause == causes.PATH_NOT_FOUND:
        from myerror.core.facts.file import File

        return File.of_finding(finding, bad.call)
    if finding.cause == causes.WRONG_DIRECTORY:
        from myerror.core.facts.project import Project

        mistake = Project.describe(finding, bad, None)
    else:
        mistake = general_mistake(finding, bad)
    if finding.cause == causes.MISSING_MODULE and not (mistake and mistake.find(bad.command, bad.call)):
        mistake = _whole_command(finding, bad)
    if mistake is None or mistake.kind == "pattern":  # The table has the patterns.
        return None
    if mistake.kind == "program" and any(words in finding.line for words in _FOUND_BUT_BROKEN):
        mistake.reason = f"`{mistake.wrong}` does not start here."
    if aimed := " ".join(aim(bad.command) if "aim" in mistake.spec else ()):
        mistake.reason = f"`{' '.join(head_words(bad.command, finding.at))}` finds no `{mistake.wrong}` with `{aimed}`."
    mistake.complete(finding, bad, world)
    return mistake


def _whole_command(finding: Finding, bad: Side) -> Mistake | None:
    """A script lacks a module that the command does not name. Its guard holds every word, so they must be plain."""
    from myerror.core.mistakes.exact import Exact

    words = bad.command.argv
    if not is_interpreter(words[0]) or "-m" in words:  # One test of many may print such an error, and the rest run.
        return None
    if bad.command.heredoc or len(words) > _MOST_WORDS or not all(re.fullmatch(_PLAIN, word) for word in words):
        return None
    return Exact.describe(finding, bad, None)


def can_be_stored(mistake: Mistake) -> bool:
    """For a mistake that was found in a redacted call."""
    stored = repr(mistake.spec) + mistake.reason
    has_value = any("=" in step for step in mistake.spec.get("set_up", ()))
    return not has_value and not lost_text(stored) and len(stored) <= _LONGEST_SPEC
