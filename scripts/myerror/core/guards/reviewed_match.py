"""Matches the guards that a person asked for."""

from __future__ import annotations

from myerror.core.call import FILE_TOOLS, Call
from myerror.core.guards.wildcards import matches, matches_all
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import base_name, option_name
from myerror.core.shell.places import from_root, is_absolute, joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.guards.sightings import Spec


def reviewed_instead(spec: Spec, call: Call) -> str | None:
    """What to do instead, or None when the guard does not match."""
    if spec["tool"] != "Bash":
        return spec["replacement"] if call.tool in FILE_TOOLS and _matches_file(spec, call) else None
    found = matching_commands(spec, call) if call.tool == "Bash" else []
    if not found or not spec.get("applies"):
        return spec["replacement"] if found else None
    from myerror.core.guards.rewrite import spliced

    last = len(spec["words"]) - 1
    edits = [(command.spans[at][0], command.spans[at + last][1], spec["replacement"]) for command, at in found]
    return spliced(call.command, edits)


def matching_commands(spec: Spec, call: Call) -> list[tuple[Command, int]]:
    """(simple command, index of its first matching word)."""
    commands = [command for command in parse(call.command).commands if command.words]
    if spec["kind"] == "whole_command":
        same = parse(call.command).tokens() == parse(spec["pattern"]).tokens()
        return [(command, 0) for command in commands] if same else []
    return with_leading_words(spec, commands)


def with_leading_words(spec: Spec, commands: list[Command]) -> list[tuple[Command, int]]:
    program, *rest = spec["words"]
    unless, spared = spec["unless"], set(spec.get("spares", ()))
    return [
        (command, at)
        for command in commands
        for at in (*command.wrappers, command.first)
        if matches(program, command.words[at] if "/" in program else base_name(command.words[at]))
        and matches_all([*rest, "*"], command.words[at + 1 :], "*", matches)
        and not (unless and _is_exempt(unless, command))
        and not (spared and spared <= {*command.assignments, *command.words})
    ]


def _is_exempt(unless: str, command: Command) -> bool:
    words = (*command.assignments, *command.words)
    if " " in unless:
        return f" {unless} " in f" {' '.join(words)} "
    return any(matches(unless, word) or unless == option_name(word) for word in words)


def _matches_file(spec: Spec, call: Call) -> bool:
    path = joined(call.cwd.replace("\\", "/"), call.command.replace("\\", "/")) or call.command
    unless = spec["unless"]
    if spec["kind"] == "contains":
        return spec["pattern"] in call.new_text and not (
            unless and (unless in call.new_text or _covers(unless, call, path))
        )
    if spec["kind"] == "whole_path":
        return joined("", spec["pattern"]) in (path, from_root(call, path))
    exempt = unless and (unless in from_root(call, path) or _covers(unless, call, path))
    return _covers(spec["pattern"], call, path) and not exempt


def _covers(pattern: str, call: Call, path: str) -> bool:
    """As in .gitignore: a name matches at any depth, a path from the top, and a folder covers all that it holds."""
    parts = [part for part in pattern.split("/") if part not in ("", ".")]
    if pattern.startswith("~/"):
        parts[0] = "**"
    elif is_absolute(pattern) and matches_all([*parts, "**"], path.strip("/").split("/"), "**", matches):
        return True
    elif "/" not in pattern.rstrip("/") or parts[:1] == ["*"]:
        parts = ["**", *parts[parts[0] == "*" and len(parts) > 1 :]]
    return matches_all([*parts, "**"], (path if pattern[0] == "~" else from_root(call, path)).split("/"), "**", matches)
