"""Guards and triggers travel as the keys that `learn` takes, and are built again on arrival. No spec is taken in.

An automatic guard stays behind: it records what failed on one machine, and may be false on the next.
"""

from __future__ import annotations

import json

from myerror.core.inputs import InputError, storable
from myerror.core.keys import FILE_KEY
from myerror.core.model import GUARD_CLASSES, Guard
from myerror.core.triggers.form import PATH_CONDITIONS, as_typed, texts_in, trigger_from
from myerror.core.triggers.globs import has_wildcards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from myerror.core.sharing.trimming import HomePaths

_FLAGS = ("tool", "match", "pattern", "unless", "replacement", "class")  # in the order that `reviewed_guard` takes
_MATCHED = ("pattern", "unless")
_LONGEST_FLAG = 2000
_LONGEST_GLOB = 120  # matching one takes its length times the length of the word
_CHARACTERS_PER_COST = 40
_COST_OF_AN_EXPRESSION = 20  # Each may start a process, and use up its tenth of a second.
_CHARACTERS_PER_COST_OF_A_TRIGGER = 400  # All of a project's triggers share one budget.


def described(guard: Guard) -> dict[str, object] | None:
    if guard.automatic:
        return None
    if guard.acts:
        return as_typed(guard.acts)
    flags = {**guard.spec, "match": "exact" if guard.kind.startswith("whole_") else guard.kind}
    return {name: flags[name] for name in _FLAGS if flags.get(name)}


def for_export(flags: dict[str, object], paths: HomePaths, redact: Callable[[str], str]) -> dict[str, object] | None:
    """Take out secrets and home paths. Return None if the guard would then match something else."""
    if "when" in flags:
        return _trigger_for_export(flags, paths) if redacted(flags, redact) else None
    moved = {name: paths.removed(redact(str(value))) for name, value in flags.items()}
    for name in _MATCHED:
        original = str(flags.get(name, ""))
        if moved.get(name, "") == original:
            continue
        is_glob = flags["match"] == "path"
        names_a_file = is_glob or (flags["match"] == "exact" and flags["tool"] != "Bash")
        if not names_a_file or redact(original) != original or (moved[name].startswith("~") and not is_glob):
            return None
        if "/" not in moved[name].rstrip("/"):  # a bare name would match at any depth
            moved[name] = f"./{moved[name]}"
    return {**moved}


def _trigger_for_export(flags: dict[str, object], paths: HomePaths) -> dict[str, object] | None:
    def moved(value: object, name: str = "") -> object:
        if isinstance(value, dict):
            return {key: moved(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [moved(each, name) for each in value]
        if not isinstance(value, str) or name not in PATH_CONDITIONS or (glob := paths.removed(value)) == value:
            return value
        return glob if "/" in glob.rstrip("/") else f"./{glob}"

    trigger = {key: moved(value) for key, value in flags.items()}
    return trigger if all(paths.removed(text) == text for text in texts_in(trigger)) else None


def redacted(flags: dict[str, object], redact: Callable[[str], str]) -> dict[str, object] | None:
    """Take out secrets. Return None if the guard would then match something else."""
    if "when" in flags:
        return flags if all(redact(text) == text for text in texts_in(flags)) else None
    if any(redact(str(flags[name])) != str(flags[name]) for name in _MATCHED if name in flags):
        return None
    return {**flags, "replacement": redact(str(flags["replacement"]))} if "replacement" in flags else flags


def rebuilt(flags: dict[str, object], redact: Callable[[str], str]) -> Guard | None:
    """Build a guard from its flags. Return None for one that `learn` would refuse, or that could slow a hook."""
    from myerror.core.guards.reviewed import reviewed_guard
    from myerror.core.sharing.old_guards import EXPRESSIONS

    if "when" in flags:
        return _rebuilt_trigger(flags) if redacted(flags, redact) else None
    given = {name: storable(flags.get(name))[:_LONGEST_FLAG] for name in _FLAGS}
    if any(given.get(name) != value for name, value in flags.items()):  # an unknown flag might have narrowed it
        return None
    if any(redact(given[name]) != given[name] for name in _MATCHED):
        return None
    given["replacement"] = redact(given["replacement"])
    try:
        if given["match"] in EXPRESSIONS:
            return _rebuilt_expression(given)
        guard = reviewed_guard(*given.values())
    except InputError:
        return None
    globs = [given["unless"], *([given["pattern"]] if guard.kind in ("command", "path") else [])]
    if any(has_wildcards(glob) and len(glob) > _LONGEST_GLOB for glob in globs):
        return None
    return None if guard.key == FILE_KEY and given["unless"] and not given["unless"].strip("./ ") else guard


def _rebuilt_expression(given: dict[str, str]) -> Guard | None:
    from myerror.core.sharing.old_guards import expression_guard

    if given["unless"] or given["tool"] not in ("Bash", "Edit") or given["class"] not in ("", *GUARD_CLASSES):
        return None
    return expression_guard(*(given[name] for name in _FLAGS if name != "unless"))


def _rebuilt_trigger(flags: dict[str, object]) -> Guard | None:
    if not flags.keys() <= {"when", "unless", "action"}:
        return None
    try:
        trigger = trigger_from(flags["when"], flags.get("unless"), storable(flags.get("action")))
    except InputError:
        return None
    return Guard.of_rule(trigger)


def cost(guard: Guard) -> int:
    """The work of trying it on a call, where an everyday guard is 1."""
    if guard.acts:
        return 1 + len(json.dumps(guard.acts)) // _CHARACTERS_PER_COST_OF_A_TRIGGER
    spec = guard.reviewed or {}
    least = _COST_OF_AN_EXPRESSION if "when" in spec else 1
    return least + len(spec.get("pattern", "") + spec.get("unless", "")) // _CHARACTERS_PER_COST
