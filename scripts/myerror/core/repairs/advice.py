"""Holds an automatic lesson's sentence to the test in `safety.py`, whether it is new, stored or imported.

The sentence is what is judged, because it is what Claude reads and all that an import has.
"""

from __future__ import annotations

from myerror.core.guards.guard import Guard
from myerror.core.model import NO_REPAIR, Lesson
from myerror.core.repairs import protections
from myerror.core.repairs.safety import weakens
from myerror.core.repairs.variables import masked, private_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.guards.sightings import Spec

VERIFIED = "The fix succeeded after the failure, in the same session."
NOT_ADVISED = "Another command then worked. It is not advised: it may lack a protection, or hold a variable's value."

# How a sentence starts, with `_` for each quoted piece; then the mistake and the advice, made of those pieces.
# The first row that fits is taken.
_SENTENCES = (
    ("Use _ instead of _ with _", "{2} {1}", "{2} {0}"),
    ("Use _ instead of _", "{1}", "{0}"),
    ("Use _, not _", "{1}", "{0}"),
    ("Run _ without _", "{0} {1}", "{0}"),
    ("Run _ instead of ", "{1}", "{0}"),
    ("Run _, in one call, instead of ", "{1}", "{0}"),
    ("Run _ directly, not through _", "{1} {0}", "{0}"),
    ("Run the command without _", "{0} job", "job"),
    ("Leave _ out of _", "{1} {0}", "{1}"),
    ("Put _ before _ with _", "{2} {1}", "{2} {0} {1}"),
    ("In _, run _", "{mistake}", "{1}"),
    ("In the project's top directory, run _", "{mistake}", "{0}"),
)
# These only quote, reorder or move a command.
_KEEP_EVERY_WORD = (
    "Put quotes around ",
    "Put _ right after _",
    "Put _ before a command ",
    "Write _.",
    "Write the expression for _",
    "Run _ in ",
    "In _, use _, not _",
    "In _, _ fails; ",
    "In the project's top directory, use _, not _",
    "In the project's top directory, _ fails; ",
)
_CAUSES = ("`", "It fails in ", "It needs `", "This shell ", "Git ignores `")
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
)


def safe_rule(rule: str, cause: str, mistake: str, root: str = "", place: str = ".") -> str:
    """`rule`, or in its place a sentence that says only what fails. `mistake` is the command that failed."""
    statement = _statement(cause, mistake)
    pieces = rule.removeprefix(statement).split("`")
    private = [name for piece in pieces[1::2] for name in private_names(piece, root, place)]
    if not (private or _is_unsafe(pieces, mistake)):
        return rule
    # Which search path was lacking is worth knowing. Any other variable might switch a check off.
    lacking = [f"`{name}`" for name in private if name.endswith(("PATH", "_HOME", "_VERSION", "TOOLCHAIN"))]
    return f"{statement} It depends on {' and '.join(lacking)}." if lacking else statement


def without_repair(spec: Spec) -> Spec:
    """The guard still knows the mistake, and offers nothing in its place."""
    kept = {key: value for key, value in spec.items() if key not in ("fix", "replacement")}
    return {**kept, "repair": {"how": "advice", "advice": ""}} if "repair" in spec else kept


def without_values(spec: Spec, rule: str, root: str = "") -> Spec:
    """The guard with no variable's value in it, except for paths inside the project."""
    spec, place = dict(spec), place_of(spec)
    for step in spec.get("set_up", ()):
        if private_names(step, root, place):
            spec["set_up"] = [masked(step) if each == step else each for each in spec["set_up"]]
            spec["trigger"] = spec["trigger"].replace(step, masked(step).partition(" #")[0])
    edit = spec.get("repair", {})
    if any(private_names(edit.get(key, ""), root, place) for key in ("new", "before", "general")):
        spec["repair"] = {"how": "advice", "advice": rule}
    if private_names(spec.get("fix", {}).get("after", ""), root, place):
        del spec["fix"]
    return spec


def place_of(spec: Spec) -> str:
    return str(spec.get("repair", {}).get("place") or spec.get("place") or ".")


def make_safe(lesson: Lesson, root: str = "", *, said_to_be_automatic: bool = False) -> None:
    """Reword a stored or imported lesson, if a gate wrote it and its advice is unsafe. A person's is left alone.

    An import counts as automatic if it reads like one, whatever its file calls it.
    """
    if not (lesson.automatic or said_to_be_automatic or _reads_as_automatic(lesson)):
        return
    spec = lesson.guard().spec if lesson.guard_json else {}
    mistake = (lesson.guard_trigger if "cause" in spec else "") or lesson.title.partition(": ")[2] or lesson.title
    rule = safe_rule(lesson.rule, lesson.cause, _without_place(mistake), root, place_of(spec))
    safer = without_values(spec, rule, root) if "=" in lesson.guard_json else spec
    if rule != lesson.rule or (spec.get("replacement") and weakens(spec["pattern"], spec["replacement"])):
        lesson.cause = lesson.cause if lesson.cause.startswith(_CAUSES) else lesson.title
        lesson.rule, lesson.repair, lesson.fix, lesson.verified = rule, NO_REPAIR, None, NOT_ADVISED
        safer = without_repair(safer)
    if safer != spec:
        lesson.set_guard(Guard(safer), lesson.guard_expires_at)


def _reads_as_automatic(lesson: Lesson) -> bool:
    if lesson.verified.endswith(VERIFIED) or (lesson.guard_json and lesson.guard().automatic):
        return True
    is_worded_so = "_".join(lesson.rule.split("`")[::2]).startswith(tuple(start for start, _, _ in _SENTENCES))
    return is_worded_so and lesson.title.startswith(_TITLES) and lesson.cause.startswith(_CAUSES)


def _without_place(trigger: str) -> str:
    return trigger.rpartition(" (in ")[0] or trigger


def _statement(cause: str, mistake: str) -> str:
    if not cause.startswith(_CAUSES):
        return f"`{mistake}` fails."
    return f"`{mistake}` {cause[3:]}" if cause.startswith("It ") else cause


def _is_unsafe(pieces: list[str], mistake: str) -> bool:
    shape, quoted = "_".join(pieces[::2]), pieces[1::2]
    for start, before, after in _SENTENCES:
        if shape.startswith(start) and len(quoted) >= max(start.count("_"), 1 + ("{1}" in before)):
            return weakens(before.format(*quoted, mistake=mistake), after.format(*quoted))
    if shape.startswith(_KEEP_EVERY_WORD):
        return False
    # No gate writes such a sentence, so it was edited, and may name no option or privilege at all.
    words = [word.strip(".,;:()'\"") for word in " ".join(pieces).split()]
    return any(word.startswith("-") or protections.is_privilege(word) or private_names(word) for word in words)
