"""Describes a mistake as generally as its error proves, and no more."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.diagnose.known_good import module_key, worked_key
from myerror.core.diagnose.phrases import PROJECT_FILES
from myerror.core.guards.guard import PATTERN_KEY, program_key
from myerror.core.repairs.attempt import Attempt
from myerror.core.repairs.directories import where
from myerror.core.repairs.options import lacks_empty_value, option_of_value
from myerror.core.shell.anatomy import aim, head, head_words, is_interpreter, is_option, pattern_kind, unversioned
from myerror.core.shell.places import is_absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.guards.sightings import Spec


class Mistake:
    __slots__ = ("cause", "spec", "worked_key")

    def __init__(self, cause: str, spec: Spec, worked_key: str = "") -> None:
        self.cause = cause  # one sentence for Claude
        self.spec = spec
        self.worked_key = worked_key  # had this worked here, the error would prove nothing general


def general_mistake(attempt: Attempt) -> Mistake | None:
    """None when the error speaks only of this very command."""
    describe = _DESCRIBERS.get(attempt.finding.cause)
    return describe(attempt) if describe and attempt.finding.culprit else None


def exact_mistake(attempt: Attempt) -> Mistake:
    finding, bad = attempt.finding, attempt.bad
    spec: Spec = {
        "kind": "exact",
        "words": bad.command.argv,
        "place": bad.place,
        "trigger": bad.typed(bad.command.first),
    }
    cause = f"It fails in {where(bad.place or '.')}: {finding.cause.replace('_', ' ')}."
    if finding.cause in (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC):
        file, inside, _ = finding.culprit.partition("::")
        if not (inside and any(word.startswith(file + inside) for word in attempt.good.words)):
            spec["missing"] = file
        cause = f"`{finding.culprit}` does not exist in {where(bad.place or '.')}."
        if finding.at == causes.NO_WORD:
            spec["target"] = finding.culprit
            spec["trigger"] += f" on {finding.culprit}"
    elif finding.cause == causes.WRONG_DIRECTORY:
        cause = f"`{bad.command.program}` finds no project of its own in {where(bad.place or '.')}."
        if bad.command.program in PROJECT_FILES:
            spec["missing"] = PROJECT_FILES[bad.command.program]
    elif finding.cause == causes.SHELL_QUOTING:
        spec["unquoted"] = True
        cause = f"This shell expands `{finding.culprit}` before the program sees it."
    elif finding.cause == causes.MISSING_MODULE:
        cause = f"It needs `{finding.culprit}`, which is missing from the environment that it runs in."
    return Mistake(cause, spec)


def _program(attempt: Attempt) -> Mistake:
    bad, at = attempt.bad, attempt.finding.at
    if at > bad.command.first:
        return _verb(attempt)
    word = bad.words[at]
    spec: Spec = {"kind": "program", "word": word, "key": program_key(word), "trigger": word}
    if "/" in word and not is_absolute(word):
        spec["place"] = bad.place
    return Mistake(f"`{word}` cannot be run here: the shell does not find it.", spec, worked_key(word))


def _verb(attempt: Attempt) -> Mistake:
    bad, at = attempt.bad, attempt.finding.at
    lead, word = head_words(bad.command, at), bad.words[at]
    spec: Spec = {"kind": "verb", "lead": lead, "word": word, "in_head": at in head(bad.command)}
    spec["trigger"] = " ".join([*lead, word])
    if attempt.finding.cause == causes.UNKNOWN_SUBCOMMAND:
        return Mistake(f"`{' '.join(lead)}` has no subcommand `{word}`.", spec, worked_key(*lead, word))
    # Scripts, targets and locally installed tools differ from one directory to the next.
    spec.update(place=bad.place, aim=aim(bad.command))
    spec["trigger"] = " ".join([spec["trigger"], *spec["aim"]])
    return Mistake(f"`{' '.join(lead)}` finds no `{word}` in {where(bad.place or '.')}.", spec, worked_key(*lead, word))


def _option(attempt: Attempt) -> Mistake:
    option = attempt.finding.culprit
    if not is_option(option):  # a bare usage error, answered by another subcommand
        return _verb(attempt)
    lead = head_words(attempt.bad.command, attempt.finding.at)
    spec: Spec = {"kind": "option", "lead": lead, "option": option, "trigger": " ".join([*lead, option])}
    if lacks_empty_value(attempt):
        return Mistake(f"`{' '.join(lead)}` needs a value after `{option}` here.", {**spec, "bare": True})
    return Mistake(f"`{' '.join(lead)}` does not accept `{option}` here.", spec, worked_key(*lead, option))


def _field(attempt: Attempt) -> Mistake:
    bad, at, value = attempt.bad, attempt.finding.at, attempt.finding.culprit
    lead, option = head_words(bad.command, at), option_of_value(bad, at)
    spec = {
        "kind": "field",
        "lead": lead,
        "option": option,
        "value": value,
        "trigger": " ".join([*lead, option, value]),
    }
    return Mistake(f"`{' '.join(lead)} {option}` does not accept `{value}`.", spec)


def _module(attempt: Attempt) -> Mistake | None:
    name, module = head_words(attempt.bad.command), attempt.finding.culprit
    lead = next((name[: at + 1] for at, word in enumerate(name) if is_interpreter(word)), None)
    if lead is None:
        return None
    spec: Spec = {"kind": "module", "lead": lead, "module": module, "trigger": f"{' '.join(lead)} with {module}"}
    if not unversioned(lead[-1]).startswith("py") or ("/" in lead[0] and not is_absolute(lead[0])):
        spec["place"] = attempt.bad.place
    return Mistake(f"`{' '.join(lead)}` has no module `{module}` here.", spec, module_key(lead, module))


def _quoting(attempt: Attempt) -> Mistake | None:
    program, word = attempt.bad.command.program, attempt.finding.culprit
    if word == "!=":
        spec = {"kind": "bang", "program": program, "trigger": f"{program} with !="}
        return Mistake(f"`!=` reaches `{program}` with a backslash before it.", spec, worked_key(program, word))
    shape = pattern_kind(word)
    spec = {"kind": "pattern", "shape": shape, "key": PATTERN_KEY, "trigger": f"an unquoted argument with {shape}"}
    return Mistake(f"This shell takes an unquoted argument with {shape} for its own syntax.", spec) if shape else None


def _ignored(attempt: Attempt) -> Mistake:
    folder, lead = attempt.finding.culprit, head_words(attempt.bad.command)
    spec = {"kind": "ignored", "lead": lead, "folder": folder, "trigger": " ".join([*lead, folder])}
    return Mistake(f"Git ignores `{folder}`, so adding it fails.", spec)


_DESCRIBERS = {
    causes.COMMAND_NOT_FOUND: _program,
    causes.UNKNOWN_SUBCOMMAND: _verb,
    causes.MISSING_SCRIPT: _verb,
    causes.UNKNOWN_OPTION: _option,
    causes.UNKNOWN_FIELD: _field,
    causes.MISSING_MODULE: _module,
    causes.SHELL_QUOTING: _quoting,
    causes.IGNORED_PATH: _ignored,
}
