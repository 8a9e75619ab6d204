"""Whether a command acts outside its project, where what it shows need not hold for this one."""

from __future__ import annotations

from myerror.core.shell.anatomy import NAME_A_DIRECTORY, names, options
from myerror.core.shell.places import absolute, from_root, home_of, is_absolute, joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.model import Call, World
    from myerror.core.shell import Command

_NAME_A_PLACE = NAME_A_DIRECTORY | names(
    "--project --manifest-path --project-directory --working-directory --package-path --justfile -chdir"
)
_SPELL_THE_TOP = ("$(git rev-parse --show-toplevel)", "$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}")


def leaves_the_project(call: Call, command: Command, world: World | None = None) -> bool:
    """It runs outside the project or in a directory that is not known, or an option points it at such a one."""
    here = absolute(call, command) or _reached_from_the_top(call, command, world)
    paths = [here]
    for at in options(command):
        name, equals, value = command.words[at].partition("=")
        if name in _NAME_A_PLACE:
            paths.append(_followed(call, here, value if equals else "".join(command.words[at + 1 : at + 2])))
    return not all(_is_inside(call, path, world) for path in paths)


def _reached_from_the_top(call: Call, command: Command, world: World | None) -> str | None:
    """Where it runs after `cd "$(git rev-parse --show-toplevel)"`, if no step of the call has left the project."""
    moves = [each.argv for each in call.script.commands[: command.number] if each.program in ("cd", "pushd", "popd")]
    if not any(move[-1].startswith(_SPELL_THE_TOP) for move in moves) or "-C" in command.words[: command.first]:
        return None
    here: str | None = call.cwd
    for move in moves:
        if len(move) != 2 or move[1] == "-" or not _is_inside(call, here, world):
            return None
        here = _followed(call, here, move[1])
    return here


def _followed(call: Call, here: str | None, path: str) -> str | None:
    first, _, rest = path.partition("/")
    if first in _SPELL_THE_TOP:
        here, path = call.root, rest
    return None if "$" in path or "`" in path else joined(here, path)


def _is_inside(call: Call, path: str | None, world: World | None) -> bool:
    if path is None:
        return False
    if world is not None and path != call.root:  # A symlink can lead into the project, or out of it.
        return world.lies_in_project(path, call.root)
    home = home_of(call.root) if path.startswith("~/") else ""
    return not is_absolute(from_root(call, home + path[1:] if home else path))
