"""The values of variables, which a lesson keeps only when they are paths inside the project."""

from __future__ import annotations

from myerror.core.keys import fingerprint
from myerror.core.shell import Command, parse
from myerror.core.shell.places import is_absolute, is_within, joined
from myerror.core.shell.script import is_assignment

_HOLD_PATHS = ("PATH", "_HOME", "VIRTUAL_ENV", "LIB")
_HERE = ("$PWD", "${PWD}", "$(pwd)", "$(git rev-parse --show-toplevel)")
_UNQUOTED = str.maketrans("", "", "'\"")


def private_names(text: str, root: str = "", place: str = ".") -> list[str]:
    """The variables to which a command line gives a value that may not be kept. It runs in `place` under `root`."""
    if "=" not in text:
        return []
    found = [word.partition("=") for command in parse(text).commands for word in _assignments(command)]
    return list(dict.fromkeys(name for name, _, value in found if not _is_project_path(name, value, root, place)))


def masked(step: str) -> str:
    """A set-up step in a form that can be recognised again, but not read."""
    return f"{' '.join(f'{name}=…' for name in private_names(step))} #{fingerprint(step) % 2**32:08x}"


def _assignments(command: Command) -> list[str]:
    """Among a program's own words only a name in capitals counts: `make CC=clang`, but not `dd if=disk`."""
    certain = [*(command.assignments if command.words else ()), *(command.words if command.program == "export" else ())]
    possible = [*command.assignments, *(word.removeprefix("--env=") for word in command.words)]
    found = [*certain, *(word for word in possible if word.partition("=")[0].isupper())]
    return [word for word in found if is_assignment(word) and word.partition("=")[2] not in ("", "…")]


def _is_project_path(name: str, value: str, root: str, place: str) -> bool:
    name = name.rstrip("+")
    paths = [path for path in value.translate(_UNQUOTED).split(":") if path not in (f"${name}", f"${{{name}}}")]
    return name.endswith(_HOLD_PATHS) and all(_is_inside(path, root, place) for path in paths)


def _is_inside(path: str, root: str, place: str) -> bool:
    for here in _HERE:
        path = "." + path[len(here) :] if path.startswith(here) else path
    found = joined(place, path)
    if found is None or "$" in path or "`" in path:
        return False
    if is_absolute(found):
        return bool(root) and is_within(found, root.rstrip("/"))
    return not is_within(found, "..")
