"""Where a call makes the mistake that an automatic guard describes."""

from __future__ import annotations

from myerror.core.model import Call
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import aim, head, head_words, letters, modules, option_name, options, pattern_kind
from myerror.core.shell.effects import search_paths, sets_up
from myerror.core.shell.places import is_within, place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Spec = dict[str, Any]

_MOST_SIGHTINGS = 20


def sightings(spec: Spec, call: Call) -> list[tuple[Command, int]]:
    """(simple command, index of the wrong word) for each time that it is made."""
    finder, script = _FINDERS[spec["kind"]], parse(call.command)
    found: list[tuple[Command, int]] = []
    set_up: list[str] = []
    for command in script.commands:
        if command.words and ("set_up" not in spec or _is_same_set_up(spec["set_up"], set_up + search_paths(command))):
            indexes = finder(spec, command, call)
            if indexes and ("place" not in spec or spec["place"] == place(call, command)):
                found += [(command, at) for at in indexes]
                if len(found) >= _MOST_SIGHTINGS:
                    break
        if sets_up(command) and len(set_up) < _MOST_SIGHTINGS:
            set_up.append(script.source[command.start : command.end])
    return found


def _is_same_set_up(stored: list[str], steps: list[str]) -> bool:
    if len(stored) != len(steps) or stored == steps:
        return stored == steps
    from myerror.core.repairs.variables import masked

    return all(kept in (step, masked(step)) for kept, step in zip(stored, steps))


def _program(spec: Spec, command: Command, call: Call) -> list[int]:
    return [at for at in (*command.wrappers, command.first) if command.words[at] == spec["word"]][:1]


def _verb(spec: Spec, command: Command, call: Call) -> list[int]:
    if spec["word"] not in command.words:
        return []
    at = command.words.index(spec["word"])
    if head_words(command, at) != spec["lead"] or (spec["in_head"] and at not in head(command)):
        return []
    return [at] if "aim" not in spec or spec["aim"] == aim(command) else []


def _option(spec: Spec, command: Command, call: Call) -> list[int]:
    option = spec["option"]
    if spec.get("bare"):
        return (
            [at for at in options(command) if command.words[at] == option and _lacks_suffix(command, at)][:1]
            if head_words(command) == spec["lead"]
            else []
        )
    for at in options(command):
        word = command.words[at]
        if option_name(word) == option or (len(option) == 2 and option[1] in letters(word)):
            return [at] if head_words(command, at) == spec["lead"] else []
    return []


def _lacks_suffix(command: Command, at: int) -> bool:
    return "".join(command.words[at + 1 : at + 2])[:1] not in ("", ".")


def _field(spec: Spec, command: Command, call: Call) -> list[int]:
    for at in _option(spec, command, call):
        _, equals, value = command.words[at].partition("=")
        if not equals:
            at += 1
            value = "".join(command.words[at : at + 1])
        if spec["value"] in value.split(","):
            return [at]
    return []


def _module(spec: Spec, command: Command, call: Call) -> list[int]:
    lead = spec["lead"]
    if command.words[command.first] != lead[0] or head_words(command)[: len(lead)] != lead:
        return []
    wanted = spec["module"].replace(".", "/")
    named = any(is_within(name.replace(".", "/"), wanted) for name in modules(command))
    return [head(command)[len(lead) - 1]] if named else []


def _pattern(spec: Spec, command: Command, call: Call) -> list[int]:
    if command.program == "noglob":
        return []
    # What a substitution holds is judged as a command of its own.
    return [at for at in command.globs if pattern_kind(command.words[at].partition("$(")[0]) == spec["shape"]]


def _bang(spec: Spec, command: Command, call: Call) -> list[int]:
    if command.program != spec["program"]:
        return []
    return [at for at, word in enumerate(command.words) if "!=" in word][:1]


def _ignored(spec: Spec, command: Command, call: Call) -> list[int]:
    if head_words(command) != spec["lead"]:
        return []
    given = [command.words[at] for at in options(command)]
    if "--force" in given or any("f" in letters(option) for option in given):
        return []
    if any(word.endswith(".gitignore") for word in command.words):  # the rules have just changed
        return []
    inside = next(
        (
            command.words[at + 1]
            for at in options(command)
            if command.words[at : at + 1] == ["-C"] and at + 1 < len(command.words)
        ),
        ".",
    )
    return [
        at
        for at in range(head(command)[-1] + 1, len(command.words))
        if is_within(place(call, command, _seen_from(inside, command.words[at])) or "", spec["folder"])
    ]


def _seen_from(folder: str, path: str) -> str:
    return path if path.startswith(("/", "~")) else f"{folder}/{path}"


def _exact(spec: Spec, command: Command, call: Call) -> list[int]:
    if spec.get("unquoted") and not command.globs:
        return []
    if command.argv != spec["words"] or ("target" in spec and all(spec["target"] != to for _, to in command.redirects)):
        return []
    return [command.first]


_FINDERS = {
    "program": _program,
    "verb": _verb,
    "option": _option,
    "field": _field,
    "module": _module,
    "pattern": _pattern,
    "bang": _bang,
    "ignored": _ignored,
    "exact": _exact,
}
