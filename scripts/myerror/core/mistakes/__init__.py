"""The kinds of mistake that a failure can prove. A kind's file is loaded when it is first needed."""

from __future__ import annotations

import re
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.diagnose.finding import Finding
    from myerror.core.mistakes.mistake import Mistake, Side
    from myerror.core.model import MistakeSpec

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
# For some kinds, the key of the spec whose text the wrong command must hold.
_NEEDED = {"option": "option", "verb": "word", "field": "value", "module": "module", "exact": "words"}


def stored_mistake(spec: MistakeSpec, reason: str = "") -> Mistake:
    return class_of(spec["kind"])(spec, reason)


def general_mistake(finding: Finding, bad: Side, good: Side | None = None) -> Mistake | None:
    """The mistake as generally as its error proves, or None when the error speaks only of this very command."""
    from myerror.core.mistakes.bystanders import has_lost_its_path, is_carried

    if has_lost_its_path(finding, bad) or (finding.cause != "shell_quoting" and is_carried(bad.command, finding.at)):
        return None
    kinds = [kind for kind, (_, causes) in KINDS.items() if finding.cause in causes and finding.culprit]
    return next(filter(None, (class_of(kind).describe(finding, bad, good) for kind in kinds)), None)


def needed_word(spec: MistakeSpec) -> str:
    """One of `words_in` that every command with this mistake holds, or "". A scan finds guards by it."""
    stored = dict(spec)
    texts = stored.get(_NEEDED.get(spec["kind"], ""), "")
    text = " ".join(texts) if isinstance(texts, list) else str(texts)
    is_a_letter = spec["kind"] == "option" and len(text) <= 2  # It may stand in a cluster.
    return "" if is_a_letter else max(words_in(text), key=len, default="")


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", text)


@cache
def class_of(kind: str) -> type[Mistake]:
    from importlib import import_module

    # Only facts have the other kinds.
    path = f"{__name__}.{KINDS[kind][0]}" if kind in KINDS else f"myerror.core.facts.{kind}.{kind.title()}"
    file, _, name = path.rpartition(".")
    found: type[Mistake] = getattr(import_module(file), name)
    return found
