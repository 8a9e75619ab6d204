"""Whether a guard matches a call that is about to run. Imported only when an index key hits."""

from __future__ import annotations

from myerror.core.guards.guard import Guard
from myerror.core.guards.sightings import sightings
from myerror.core.model import SHELL, Call
from myerror.core.shell import Command, Script, parse
from myerror.core.shell.anatomy import PROBES
from myerror.core.shell.effects import changes_files, installs
from myerror.core.shell.places import absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.guards.sightings import Spec
    from myerror.core.model import World

# What these mistakes lack, an earlier part of the same call may install or create.
_CURABLE = ("program", "module", "exact")


class Hit:
    __slots__ = ("instead",)

    def __init__(self, instead: str) -> None:
        self.instead = instead


def match(guard: Guard, call: Call, world: World | None) -> Hit | None:
    if not guard.automatic:
        from myerror.core.guards.reviewed import reviewed_instead

        instead = reviewed_instead(guard.spec, call)
        return None if instead is None else Hit(instead)
    found = predictions(guard.spec, call)
    if not found or (world and _world_has_changed(guard.spec, call, found[0][0], world)):
        return None
    from myerror.core.guards.rewrite import rewritten

    return Hit(rewritten(guard.spec, call, found))


def predictions(spec: Spec, call: Call) -> list[tuple[Command, int]]:
    """The sightings of the mistake that the call itself makes no provision for."""
    if call.kind != SHELL:
        return []
    script = parse(call.command)
    return [
        (command, at)
        for command, at in sightings(spec, call)
        if not _tolerates_failure(command) and not _is_prepared(spec, script, command, at)
    ]


def _tolerates_failure(command: Command) -> bool:
    if command.fallback or command.joint == "||":
        return True
    return command.silenced and (not command.redirects or any(to == "/dev/null" for _, to in command.redirects))


def _is_prepared(spec: Spec, script: Script, command: Command, at: int) -> bool:
    word = command.words[at]
    if command.program in script.functions:
        return True
    curable = spec["kind"] in _CURABLE or "place" in spec
    depends = command.optional or command.joint == "&&"
    for earlier in script.commands[: command.number]:
        if depends and earlier.program in PROBES and spec.get("missing", word) in earlier.words[1:]:
            return True
        if earlier.program in ("setopt", "unsetopt", "alias") or (curable and _may_cure(spec, earlier)):
            return True
    return False


def _may_cure(spec: Spec, earlier: Command) -> bool:
    if earlier.words in spec.get("despite", ()):
        return False
    if "missing" in spec or "place" in spec:
        return changes_files(earlier)
    return installs(earlier)


def _world_has_changed(spec: Spec, call: Call, command: Command, world: World) -> bool:
    if "missing" in spec:
        path = absolute(call, command, spec["missing"])
        return path is not None and world.exists(path)
    return spec.get("on_path") is False and world.on_path(spec["word"])
