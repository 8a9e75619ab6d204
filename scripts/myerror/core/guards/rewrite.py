"""Applies a lesson's repair to a command that makes its mistake."""

from __future__ import annotations

from myerror.core.model import Call
from myerror.core.repairs.safety import weakens
from myerror.core.shell import Command, Script, parse, quoted
from myerror.core.shell.anatomy import is_option, operands, option_name
from myerror.core.shell.places import is_absolute, joined, place, route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from myerror.core.guards.sightings import Spec

    Edit = tuple[int, int, str]  # (start, end, new text)


def spliced(source: str, edits: list[Edit]) -> str:
    pieces, done = [], 0
    for start, end, text in sorted(set(edits)):
        if start >= done:
            pieces += [source[done:start], text]
            done = end
    return "".join(pieces) + source[done:]


def rewritten(spec: Spec, call: Call, found: list[tuple[Command, int]]) -> str:
    """The call's command with the repair applied, or advice in words where it cannot be applied blindly.

    It is empty if there is no safe advice: a repair that suited one command may take a protection from another.
    """
    repair, script = spec["repair"], parse(call.command)
    if repair["how"] == "before":  # one set-up serves the whole call
        found = found[:1]
    edits: list[Edit] = []
    for command, at in found:
        more = _REWRITERS[repair["how"]](spec, _Site(call, script, command, at, found))
        if not more:
            return str(repair["advice"])
        edits += more
    repaired = spliced(script.source, edits)
    return "" if weakens(script.source, repaired) else repaired


class _Site:
    __slots__ = ("at", "call", "command", "found", "script")

    def __init__(self, call: Call, script: Script, command: Command, at: int, found: list[tuple[Command, int]]) -> None:
        self.call, self.script, self.command, self.at, self.found = call, script, command, at, found

    def replace(self, first: int, last: int, text: str) -> list[Edit]:
        spans = self.command.spans
        if text:
            return [(spans[first][0], spans[last][1], text)]
        if first:
            return [(spans[first - 1][1], spans[last][1], "")]
        return [(spans[0][0], spans[last + 1][0], "")] if last + 1 < len(spans) else []

    def rebased(self, text: str, learned_in: str | None) -> str:
        """`.venv/bin/pytest` is `../.venv/bin/pytest` from one directory down."""
        here = place(self.call, self.command)
        if learned_in is None or here is None or here == learned_in or is_absolute(learned_in):
            return text
        words = text.split(" ")
        for at, word in enumerate(words):
            if "/" in word and not is_absolute(word) and quoted(word) == word and word[0] != "@":
                words[at] = route(self.call, here, joined(learned_in, word) or word)
                words[at] = words[at] if "/" in words[at] else "./" + words[at]
        return " ".join(words)


def _word(spec: Spec, site: _Site) -> list[Edit]:
    """Put a new word, or none, in place of the wrong one."""
    new, word = spec["repair"]["new"], site.command.words[site.at]
    if spec["kind"] == "field":
        name, equals, value = word.partition("=") if is_option(word) else ("", "", word)
        items = dict.fromkeys(new if item == spec["value"] else item for item in value.split(","))
        value = ",".join(item for item in items if item)
        return site.replace(site.at, site.at, name + equals + quoted(value)) if value else []
    if spec["kind"] == "module":
        words = site.command.words
        at = words.index(spec["module"]) if spec["module"] in words else 0
        return site.replace(at, at, new) if at else []
    if spec["kind"] == "option":
        new += "".join(site.script.typed(site.command, site.at, site.at + 1).partition("=")[1:])
    return site.replace(site.at, site.at, new)


def _without_option(spec: Spec, site: _Site) -> list[Edit]:
    repair, words, at = spec["repair"], site.command.words, site.at
    added = "" if repair["new"] in words else repair["new"]
    if option_name(words[at]) != spec["option"]:  # one letter of a cluster
        before, _, after = words[at].partition(spec["option"][1])
        rest = before if after.isdigit() else before + after
        return site.replace(at, at, f"{rest.rstrip('-')} {added}".strip())
    last = len(words) - 1 if words[at] == "--" else at
    if repair["valued"] and "=" not in words[at] and at + 1 < len(words) and not is_option(words[at + 1]):
        last = at + 1
    if repair.get("moved"):
        after_program = site.command.spans[site.command.first][1]
        return [*site.replace(at, last, ""), (after_program, after_program, " " + words[at])]
    return site.replace(at, last, added)


def _launch(spec: Spec, site: _Site) -> list[Edit]:
    """Start the program another way."""
    repair, command = spec["repair"], site.command
    start = min(site.at, command.first)
    if site.at in command.wrappers and not repair["new"]:
        inner = min(at for at in (*command.wrappers, command.first) if at > site.at)
        return [(command.spans[start][0], command.spans[inner][0], "")]
    old, new = repair["old"], repair["new"]
    if command.words[start : start + len(old)] != old:
        if site.at != start or "general" not in repair:
            return []
        old, new = old[:1], repair["general"]
    edits = site.replace(start, start + len(old) - 1, site.rebased(new, repair.get("place")))
    return edits + _before(spec, site) if repair.get("before") else edits


def _before(spec: Spec, site: _Site) -> list[Edit]:
    """Put a set-up or a `cd` in front of the pipeline."""
    repair, start = spec["repair"], site.command.pipeline_start
    return [(start, start, site.rebased(repair.get("before") or repair["new"], repair.get("place")) + " && ")]


def _assign(spec: Spec, site: _Site) -> list[Edit]:
    return [(site.command.start, site.command.start, spec["repair"]["new"] + " ")]


def _whole(spec: Spec, site: _Site) -> list[Edit]:
    command, new = site.command, spec["repair"]["new"]
    if "target" in spec:
        start = site.script.source.rfind(spec["target"], command.start, command.end)
        return [(start, start + len(spec["target"]), new)] if start >= 0 else []
    following = site.script.commands[command.number + 1 : command.number + 2]
    if not new:
        return [(command.start, following[0].pipeline_start, "")] if following and following[0].joint == "&&" else []
    return site.replace(command.first, len(command.words) - 1, new)


def _quote(spec: Spec, site: _Site) -> list[Edit]:
    edits: list[Edit] = []
    for at in site.command.globs if spec["kind"] == "exact" else (site.at,):
        word = site.command.words[at]
        bare = (
            "~/"
            if word.startswith("~/")
            else "".join(word.partition("=")[:2])
            if is_option(word) and "=" in word
            else ""
        )
        word = word.removeprefix(bare)
        edits += site.replace(at, at, bare + (f'"{word}"' if "$" in word else quoted(word)))
    return edits


def _without_path(spec: Spec, site: _Site) -> list[Edit]:
    ignored = sum(command is site.command for command, _ in site.found)
    others = len(operands(site.command.argv)) - len(spec["lead"]) - site.command.words.count("-C") - ignored
    return site.replace(site.at, site.at, "") if others > 0 else []


_REWRITERS: dict[str, Callable[[Spec, _Site], list[Edit]]] = {
    "word": _word,
    "without_option": _without_option,
    "launch": _launch,
    "before": _before,
    "assign": _assign,
    "whole": _whole,
    "quote": _quote,
    "without_path": _without_path,
    "advice": lambda spec, site: [],
}
