"""The ways in which a success can answer a failure. A repair's file is loaded when it is first needed."""

from __future__ import annotations

from functools import cache

from myerror.core.diagnose import finding as causes
from myerror.core.model import SEMANTIC
from myerror.core.shell import spliced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import ModuleType

    from myerror.core.mistakes.mistake import Mistake, Sighting
    from myerror.core.model import Call
    from myerror.core.repairs.attempt import Attempt, Edit, Repair, Site

_PROGRAM, _SUBCOMMAND, _SCRIPT = causes.COMMAND_NOT_FOUND, causes.UNKNOWN_SUBCOMMAND, causes.MISSING_SCRIPT
_OPTION, _FIELD, _MODULE = causes.UNKNOWN_OPTION, causes.UNKNOWN_FIELD, causes.MISSING_MODULE
_PATHS = (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC)
# The file, its function that detects the repair, the causes that it answers, and the edits that come with it.
# They are tried in this order, and a repair has a second row where it ranks lower for some causes.
# The edit that is stored as `"how": "word"` is applied by that file's `apply_word`. Any repair may use any edit.
REPAIRS: tuple[tuple[str, str, Sequence[str], Sequence[str]], ...] = (
    ("typos", "typo", [_PROGRAM, _SUBCOMMAND, _SCRIPT, _OPTION, _FIELD, _MODULE, *_PATHS], ["word"]),
    ("arguments", "quoting", [causes.SHELL_QUOTING], ["quote"]),
    ("arguments", "without_ignored_path", [causes.IGNORED_PATH], ["without_path"]),
    ("arguments", "joined_path", _PATHS, []),
    ("directories", "other_directory", [_SCRIPT, *_PATHS, causes.WRONG_DIRECTORY], []),
    ("directories", "already_there", [causes.PATH_NOT_FOUND], ["whole"]),
    ("directories", "aimed", [_SCRIPT, *_PATHS, causes.WRONG_DIRECTORY], []),
    ("directories", "script_below", [causes.PATH_NOT_FOUND], []),
    ("options", "empty_suffix", [_OPTION], []),
    ("options", "other_option", [_OPTION], ["without_option"]),
    ("options", "stand_in", [_OPTION], []),
    ("options", "other_field", [_FIELD], []),
    ("launching", "set_up", [_PROGRAM, _OPTION, _MODULE], ["before", "assign"]),
    ("launching", "split_or_join", [_PROGRAM, _SUBCOMMAND], []),
    ("launching", "unwrap", [_SUBCOMMAND], []),
    ("launching", "relaunch", [_PROGRAM, _SUBCOMMAND, _SCRIPT, _OPTION, _MODULE], ["launch"]),
    ("launching", "unwrap", [_PROGRAM], []),
    ("launching", "as_module", [_MODULE], []),
    ("launching", "load_path", [causes.PATH_NOT_FOUND, _MODULE], []),
    ("directories", "other_directory", [_PROGRAM, _MODULE], []),
    ("adjustments", "renamed", [_SUBCOMMAND, _SCRIPT, SEMANTIC], []),
    ("adjustments", "added_option", [SEMANTIC], ["with_option"]),
    ("adjustments", "added_variable", [SEMANTIC], []),
    ("adjustments", "changed_option", [SEMANTIC], ["for_option"]),
    ("adjustments", "other_manager", [SEMANTIC], []),
    ("adjustments", "other_launcher", [SEMANTIC], []),
)


def _module(file: str) -> ModuleType:
    from importlib import import_module  # A failure only loads `hints`, and need not pay for this.

    return import_module(f"{__name__}.{file}")


@cache
def answers_to(cause: str) -> list[Callable[[Attempt], Repair | None]]:
    return [getattr(_module(file), name) for file, name, answered, _ in REPAIRS if cause in answered]


@cache
def edit_named(how: str) -> Callable[[Site], list[Edit]]:
    file = next(file for file, _, _, edits in REPAIRS if how in edits)
    found: Callable[[Site], list[Edit]] = getattr(_module(file), f"apply_{how}")
    return found


@cache
def sentences() -> list[tuple[str, str, str]]:
    """Every file's `SENTENCES`, by which `advice.py` reads a rule back.

    A row is how a rule starts, with `_` for each quoted piece, and then the mistake and the advice as commands made of
    those pieces. Both are empty for a rule that only quotes, reorders or moves a command. The first that fits is taken.
    """
    files = dict.fromkeys(row[0] for row in REPAIRS)
    return [row for file in files for row in _module(file).SENTENCES]


def rewritten(mistake: Mistake, call: Call, found: list[Sighting]) -> str:
    """The call's command with the repair applied, or advice in words where it cannot be applied blindly.

    It is empty if there is no safe advice: a repair that suited one command may take a protection from another.
    """
    from myerror.core.repairs.attempt import Site
    from myerror.core.repairs.safety import weakens

    repair = mistake.spec.get("repair", {})
    how = repair.get("how", "advice")
    if how == "advice":
        return repair.get("advice", "")
    if how == "before":  # One set-up serves the whole call.
        found = found[:1]
    sites = [Site(mistake, call, command, at, found) for command, at in found]
    edits = [edit_named(how)(site) for site in sites]
    if not all(edits):
        return repair["advice"]
    source = sites[0].script.source
    repaired = spliced(source, [edit for each in edits for edit in each])
    return "" if weakens(source, repaired) else repaired
