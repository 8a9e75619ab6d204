"""Repairs that do the same job in another directory."""

from __future__ import annotations

from myerror.core.diagnose import finding as causes
from myerror.core.mistakes.exact import Exact
from myerror.core.mistakes.mistake import where
from myerror.core.repairs.attempt import Attempt, Repair, Site, inserted, same_operands
from myerror.core.shell import quoted
from myerror.core.shell.anatomy import aim, head, head_words, is_option
from myerror.core.shell.places import is_absolute, joined, route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.repairs.attempt import Edit
    from myerror.core.specs import FixSpec, RepairSpec

SENTENCES = (
    ("In _, run _", "{mistake}", "{1}"),
    ("In the project's top directory, run _", "{mistake}", "{0}"),
    ("Run _ in ", "", ""),
    ("In _, use _, not _", "", ""),
    ("In _, _ fails; ", "", ""),
    ("In the project's top directory, use _, not _", "", ""),
    ("In the project's top directory, _ fails; ", "", ""),
)


def other_directory(attempt: Attempt) -> Repair | None:
    """`cargo check` as `cd engine && cargo check`."""
    bad, good = attempt.bad, attempt.good
    if bad.place is None or good.place is None or bad.place == good.place or bad.command.program in ("cd", "ls"):
        return None
    if not _has_same_arguments(attempt):
        return None
    if is_absolute(bad.command.directory or "") and is_absolute(bad.place) and not is_absolute(good.place):
        return None  # it left the project on purpose, so the same words at home are another job
    name, culprit = head_words(bad.command), attempt.finding.culprit
    needs = f" when it needs `{culprit}`" if culprit and culprit not in name else ""
    step = "cd " + _typed_path(route(bad.call, bad.place, good.place))
    return Repair(
        f"Run `{' '.join(name)}` in {where(good.place)}{needs}: from {where(bad.place)}, `{step}` first.",
        {"how": "before", "new": step},
        {"starts": name, "place": good.place},
        local=True,
    )


def has_drifted(attempt: Attempt) -> bool:
    """An earlier call left the shell below the top, and the path was right for another directory."""
    bad, good, finding = attempt.bad, attempt.good, attempt.finding
    is_about_a_path = finding.cause in (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC) or (
        finding.cause == causes.COMMAND_NOT_FOUND and "/" in finding.culprit
    )
    if not is_about_a_path or bad.place == "." or bad.command.directory != "":
        return False
    is_aimed = aim(good.command) != aim(bad.command)
    return bad.place != good.place or is_aimed or (bad.command.program == "cd" and good.command.program != "cd")


def _has_same_arguments(attempt: Attempt) -> bool:
    bad, good, finding = attempt.bad, attempt.good, attempt.finding
    before, after = ([word for word in side.command.argv if word != "run"] for side in (bad, good))  # `yarn [run] x`
    is_path = finding.cause in (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC)
    grew = is_path and set(before) <= set(after)  # the same paths, and more
    if before[:1] != after[:1] or not (grew or same_operands(before, after)):
        return False
    return finding.at < 0 or bad.words[finding.at] in good.words


def aimed(attempt: Attempt) -> Repair | None:
    """`make` as `make -C native`."""
    bad, good = attempt.bad, attempt.good
    added = [option for option in aim(good.command) if option not in aim(bad.command)]
    if not added and attempt.finding.cause == causes.WRONG_DIRECTORY:
        added = _added_place(bad.command.argv, good.command.argv)
    if not added or bad.command.program != good.command.program or bad.place != good.place:
        return None
    rest = " ".join(good.command.argv)
    for option in added:
        rest = rest.replace(" " + option, "", 1)
    if not same_operands(" ".join(bad.command.argv).split(), rest.split()):
        return None
    if attempt.finding.cause in (causes.PATH_NOT_FOUND, causes.GIT_PATHSPEC) and not added[0].startswith("-C "):
        return None
    typed = good.typed(good.command.first)
    fix: FixSpec = {"starts": good.command.argv}
    return Repair(f"In {where(bad.place or '.')}, run `{typed}`.", {"how": "whole", "new": typed}, fix, local=True)


def _added_place(before: list[str], after: list[str]) -> list[str]:
    """Whatever a tool calls it, the one new option with a value, or the one new path: `cmake -S native`."""
    _, added = inserted(before, after)
    if not added:
        return []
    is_valued = is_option(added[0]) and (len(added) == 2 or "=" in added[0])
    return [" ".join(added)] if len(added) <= 2 and (is_valued or (len(added) == 1 and "/" in added[0])) else []


def script_below(attempt: Attempt) -> Repair | None:
    """`python3 manage.py check` as `python3 web/manage.py check`."""
    bad, good, at = attempt.bad, attempt.good, attempt.finding.at
    if at not in head(bad.command) or len(bad.words) != len(good.words) or bad.place != good.place:
        return None
    old, new = bad.words[at], good.words[at]
    if not new.endswith("/" + old.removeprefix("./")) or [*good.words[:at], old, *good.words[at + 1 :]] != bad.words:
        return None
    edit: RepairSpec = {"how": "whole", "new": good.typed(good.command.first)}
    rule = f"In {where(bad.place or '.')}, use `{new}`, not `{old}`."
    return Repair(rule, edit, {"starts": good.command.argv}, local=True)


def already_there(attempt: Attempt) -> Repair | None:
    """`cd cli && npm test` fails, and `npm test` then works in a directory that ends in `cli`."""
    bad, good = attempt.bad, attempt.good
    following = bad.script.commands[bad.command.number + 1 : bad.command.number + 2]
    if bad.command.program != "cd" or not following or bad.place is None or good.place is None:
        return None
    target = joined("", attempt.finding.culprit)
    if not f"/{good.place}".endswith(f"/{target}") or good.place == joined(bad.place, target or ""):
        return None
    if following[0].program != good.command.program or not same_operands(following[0].argv, good.command.argv):
        return None
    step = "" if good.place == bad.place else "cd " + _typed_path(route(bad.call, bad.place, good.place))
    advice = f"use `{step}`" if step else "leave it out: you are there already"
    return Repair(
        f"In {where(bad.place)}, `cd {target}` fails; {advice}.",
        {"how": "whole", "new": step},
        {"starts": head_words(good.command), "place": good.place},
        local=True,
    )


def apply_whole(site: Site) -> list[Edit]:
    """Replace the redirect that was wrong, or else replace or remove the whole simple command."""
    command, mistake, new = site.command, site.mistake, site.repair["new"]
    if isinstance(mistake, Exact) and "target" in mistake.spec:
        start = site.script.source.rfind(mistake.spec["target"], command.start, command.end)
        return [(start, start + len(mistake.spec["target"]), new)] if start >= 0 else []
    following = site.script.commands[command.number + 1 : command.number + 2]
    if not new:
        return [(command.start, following[0].pipeline_start, "")] if following and following[0].joint == "&&" else []
    return site.replace(command.first, len(command.words) - 1, new)


def _typed_path(path: str) -> str:
    return "~/" + quoted(path[2:]) if path.startswith("~/") else quoted(path)
