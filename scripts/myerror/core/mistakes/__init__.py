"""The kinds of mistake that a failure can prove. A kind's file is loaded when it is first needed."""

from __future__ import annotations

import re
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from myerror.core.diagnose.finding import Finding
    from myerror.core.mistakes.mistake import Mistake, Side
    from myerror.core.specs import MistakeSpec

# The stored name of each kind, its class, and the causes that it may describe. The first that fits a failure is taken.
KINDS = {
    "program": ("program.Program", ["command_not_found"]),
    "option": ("option.Option", ["unknown_option"]),
    "verb": ("subcommand.Subcommand", ["command_not_found", "unknown_subcommand", "missing_script", "unknown_option"]),
    "field": ("value.Value", ["unknown_field"]),
    "module": ("module.Module", ["missing_module"]),
    "bang": ("quoting.Bang", ["shell_quoting"]),
    "pattern": ("quoting.Pattern", ["shell_quoting"]),
    "ignored": ("path.IgnoredPath", ["ignored_path"]),
    "job": ("job.Job", []),  # Its error has no known cause, so only a repair can describe it.
    "exact": ("exact.Exact", []),  # It fits any failure, and is taken when no other does.
}
# The kinds that only facts have, with their classes in `core/facts`.
FACT_KINDS = {
    "denial": "denial.Denial",
    "drift": "drift.Drift",
    "file": "file.File",
    "habit": "habit.Habit",
    "parameter": "parameter.Parameter",
    "policy": "policy.Policy",
    "project": "project.Project",
}
# For some kinds, the key of the spec whose text the wrong command must hold.
_NEEDED = {"option": "option", "policy": "option", "verb": "word", "field": "value", "module": "module"}
_NEED_THEIR_LEAD = ("option", "policy", "ignored", "job")


def stored_mistake(spec: MistakeSpec, reason: str = "") -> Mistake:
    return class_of(spec["kind"])(spec, reason)


def general_mistake(finding: Finding, bad: Side, good: Side | None = None) -> Mistake | None:
    """The mistake as generally as its error proves, or None when the error speaks only of this very command."""
    from myerror.core.mistakes.bystanders import has_lost_its_path, is_carried

    if has_lost_its_path(finding, bad) or (finding.cause != "shell_quoting" and is_carried(bad.command, finding.at)):
        return None
    kinds = [kind for kind, (_, causes) in KINDS.items() if finding.cause in causes and finding.culprit]
    return next(filter(None, (class_of(kind).describe(finding, bad, good) for kind in kinds)), None)


def needed_text(spec: MistakeSpec) -> str:
    """What every command with this mistake holds somewhere after its program, or ""."""
    key = _NEEDED.get(spec["kind"], "")
    text = str(spec.get(key, ""))
    if key == "option" and len(text) <= 2:  # A short one may stand in a cluster.
        return text[1:]
    return re.split("[./]", text)[0] if key == "module" else text


def needed_word(spec: MistakeSpec) -> str:
    """One of `words_in` that every command with this mistake holds, or "". A scan finds guards by it."""
    known: dict[str, Any] = dict(spec)
    kind, text = spec["kind"], needed_text(spec)
    if kind == "exact":
        text = " ".join(known["words"])
    elif kind == "file":
        text = known["path"].rpartition("/")[2]
    elif len(text) <= 1:
        text = known["lead"][-1] if kind in _NEED_THEIR_LEAD else ""
    return max(words_in(text), key=len, default="")


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", text)


@cache
def class_of(kind: str) -> type[Mistake]:
    path = f"{__name__}.{KINDS[kind][0]}" if kind in KINDS else f"myerror.core.facts.{FACT_KINDS[kind]}"
    file, _, name = path.rpartition(".")
    found: type[Mistake] = getattr(__import__(file, fromlist=[name]), name)  # `importlib` would slow the hook.
    return found
