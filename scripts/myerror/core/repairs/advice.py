"""What an automatic lesson may say, whether it is new, stored or imported: safe advice, and no variable's value.

The sentence is what is held to the test in `safety.py`, because it is what Claude reads and all that an import has.
"""

from __future__ import annotations

import re

from myerror.core.keys import step_mark
from myerror.core.model import NO_REPAIR, Guard, Lesson
from myerror.core.repairs import protections, sentences
from myerror.core.repairs.safety import weakens
from myerror.core.shell import Command, parse
from myerror.core.shell.effects import CHOOSE_PROGRAMS, HOLD_PATHS
from myerror.core.shell.places import is_absolute, is_within, joined
from myerror.core.shell.script import is_assignment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.specs import MistakeSpec

VERIFIED = "The fix succeeded after the failure, in the same session."
NOT_ADVISED = "Another command then worked. It is not advised: it may lack a protection, or hold a variable's value."

NOT_SHOWN = "Another command then worked. One session does not show that it means the same."

_HERE = ("$PWD", "${PWD}", "$(pwd)", "$(git rev-parse --show-toplevel)")
_UNQUOTED = str.maketrans("", "", "'\"")
_CAUSES = ("`", "It fails in ", "It needs `", "This shell ", "Claude Code or the shell ", "Git ignores `")
_TITLES = (
    "Command not found: ",
    "Unknown subcommand: ",
    "Unknown option: ",
    "Unknown field: ",
    "Path not found: ",
    "Missing script: ",
    "Not known to git: ",
    "Missing module: ",
    "Wrong directory: ",
    "Shell quoting: ",
    "Ignored path: ",
    "Fails here: ",
)


def safe_rule(rule: str, cause: str, mistake: str, root: str = "", place: str = ".") -> str:
    """`rule`, or in its place a sentence that says only what fails. `mistake` is the command that failed."""
    statement = statement_of(cause, mistake)
    pieces = rule.removeprefix(statement).split("`")
    private = [name for piece in pieces[1::2] for name in private_names(piece, root, place)]
    if not (private or _is_unsafe(pieces, mistake)):
        return rule
    # Which search path was lacking is worth knowing. Any other variable might switch a check off.
    # Where the program changed as well, nothing shows that the variable mattered.
    is_the_only_change = "instead of plain" in rule
    lacking = [f"`{name}`" for name in private if is_the_only_change and name.endswith(CHOOSE_PROGRAMS)]
    return f"{statement} It depends on {' and '.join(lacking)}." if lacking else statement


def safe_mistake(spec: MistakeSpec, rule: str, root: str, *, is_advised: bool) -> MistakeSpec:
    """A copy with no variable's value but paths inside the project, and with a repair only if that is advised."""
    spec, place = spec.copy(), place_of(spec)
    for step in spec.get("set_up", ()):
        if private_names(step, root, place):
            masked = " ".join(f"{name}=…" for name in private_names(step))
            spec["set_up"] = [masked + step_mark(step) if each == step else each for each in spec["set_up"]]
            spec["trigger"] = spec["trigger"].replace(step, masked)
    edit = spec.get("repair", {})
    if not is_advised:
        spec["repair"] = {"how": "advice", "advice": ""}
    elif any(
        private_names(text, root, place)
        for text in (edit.get("new", ""), edit.get("before", ""), edit.get("general", ""))
    ):
        spec["repair"] = {"how": "advice", "advice": rule}
    if not is_advised or private_names(spec.get("fix", {}).get("after", ""), root, place):
        spec.pop("fix", None)
    return spec


def place_of(spec: MistakeSpec | None) -> str:
    return (spec and (spec.get("repair", {}).get("place") or spec.get("place"))) or "."


def make_safe(lesson: Lesson, root: str = "", *, said_to_be_automatic: bool = False) -> None:
    """Reword a stored or imported lesson, if a gate wrote it and its advice is unsafe. A person's is left alone.

    An import counts as automatic if it reads like one, whatever its file calls it.
    """
    if not (lesson.automatic or said_to_be_automatic or _reads_as_automatic(lesson)):
        return
    guard = lesson.check
    mistake = (lesson.guard_trigger if lesson.mistake else "") or lesson.title.partition(": ")[2] or lesson.title
    rule = safe_rule(lesson.rule, lesson.cause, _without_place(mistake), root, place_of(lesson.mistake))
    is_advised = rule == lesson.rule and not (guard and _replacement_weakens(guard))
    if not is_advised:
        lesson.cause = lesson.cause if lesson.cause.startswith(_CAUSES) else lesson.title
        lesson.rule, lesson.repair, lesson.fix, lesson.verified = rule, NO_REPAIR, None, NOT_ADVISED
    if guard and (safer := _safe_guard(guard, rule, root, is_advised=is_advised)).spec != guard.spec:
        lesson.set_guard(safer, lesson.guard_expires_at)


def _replacement_weakens(guard: Guard) -> bool:
    return bool(guard.reviewed and guard.replacement and weakens(guard.reviewed["pattern"], guard.replacement))


def _safe_guard(guard: Guard, rule: str, root: str, *, is_advised: bool) -> Guard:
    if "cause" in guard.spec:
        return Guard(safe_mistake(guard.spec, rule, root, is_advised=is_advised))
    spec = guard.spec.copy()
    if not is_advised:
        spec.pop("fix", None)
        spec.pop("replacement", None)
    return Guard(spec)


def _reads_as_automatic(lesson: Lesson) -> bool:
    if lesson.verified.endswith(VERIFIED) or lesson.mistake:
        return True
    if not (lesson.title.startswith(_TITLES) and lesson.cause.startswith(_CAUSES)):
        return False
    return "_".join(lesson.rule.split("`")[::2]).startswith(tuple(start for start, before, _ in sentences() if before))


def _without_place(trigger: str) -> str:
    return trigger.rpartition(" (in ")[0] or trigger


def statement_of(cause: str, mistake: str) -> str:
    if not cause.startswith(_CAUSES):
        return f"`{mistake}` fails."
    return f"`{mistake}` {cause[3:]}" if cause.startswith("It ") else cause


def _is_unsafe(pieces: list[str], mistake: str) -> bool:
    shape, quoted = "_".join(pieces[::2]), pieces[1::2]
    if shape.startswith("Set the variable _") and protections.may_switch_a_check(quoted[0]):
        return True
    for start, before, after in sentences():
        if shape.startswith(start) and not before:
            return False
        if shape.startswith(start) and len(quoted) >= max(start.count("_"), 2 if "{1}" in before else 1):
            return weakens(before.format(*quoted, mistake=mistake), after.format(*quoted))
    # No gate writes such a sentence, so it was edited, and may name no option or privilege at all.
    words = [word.strip(".,;:()'\"") for word in " ".join(pieces).split()]
    return any(word.startswith("-") or protections.is_privilege(word) or private_names(word) for word in words)


def private_names(text: str, root: str = "", place: str = ".") -> list[str]:
    """The variables to which a command line gives a value that may not be kept. It runs in `place` under `root`."""
    if "=" not in text:
        return []
    found = [word.partition("=") for command in parse(text).commands for word in _assignments(command)]
    return list(dict.fromkeys(name for name, _, value in found if not _is_project_path(name, value, root, place)))


def without_values(command: str, root: str = "") -> str:
    """The command with `…` for each value that may not be kept."""
    private = private_names(command, root)
    pattern = rf"""\b({"|".join(map(re.escape, private))})=(?:"[^"]*"|'[^']*'|\$\([^)]*\)|\\.|[^\s;&|])*"""
    return re.sub(pattern, r"\1=…", command) if private else command


def _assignments(command: Command) -> list[str]:
    """Among a program's own words only a name in capitals counts: `make CC=clang`, but not `dd if=disk`."""
    certain = [*(command.assignments if command.words else ()), *(command.words if command.program == "export" else ())]
    possible = [*command.assignments, *(word.removeprefix("--env=") for word in command.words)]
    found = [*certain, *(word for word in possible if word.partition("=")[0].isupper())]
    return [word for word in found if is_assignment(word) and word.partition("=")[2] not in ("", "…")]


def _is_project_path(name: str, value: str, root: str, place: str) -> bool:
    name = name.rstrip("+")
    paths = [path for path in value.translate(_UNQUOTED).split(":") if path not in (f"${name}", f"${{{name}}}")]
    return name.endswith(HOLD_PATHS) and all(_is_inside(path, root, place) for path in paths)


def _is_inside(path: str, root: str, place: str) -> bool:
    for here in _HERE:
        path = "." + path[len(here) :] if path.startswith(here) else path
    found = joined(place, path)
    if found is None or "$" in path or "`" in path:
        return False
    if is_absolute(found):
        return bool(root) and is_within(found, root.rstrip("/"))
    return not is_within(found, "..")
