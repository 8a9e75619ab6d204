"""Building and matching the guards that a person asks for with `learn`."""

from __future__ import annotations

from myerror.core.guards.wildcards import has_wildcards, matches, matches_all
from myerror.core.inputs import InputError
from myerror.core.keys import ANY_KEY, FILE_KEY, program_key
from myerror.core.model import EDIT, EXECUTION_ERROR, GUARD_CLASSES, SHELL, Call, Guard
from myerror.core.shell import Command, parse
from myerror.core.shell.anatomy import base_name, is_option, option_name
from myerror.core.shell.places import from_root, is_absolute, joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.model import ReviewedSpec

TOOLS = ("Bash", "Write", "Edit")  # The values of `--guard-tool`.
MATCHES = ("exact", "command", "path", "contains")

_LONGEST_PATTERN = 1000
_SENTENCE_OPENINGS = ("use", "run", "ask", "do", "don't", "never", "try", "prefer", "edit", "call", "see", "avoid")


def reviewed_guard(tool: str, match: str, pattern: str, unless: str, replacement: str, guard_class: str) -> Guard:
    """An empty argument was not given."""
    match = _one_of("--guard-match", match, MATCHES)
    tool = _one_of("--guard-tool", tool, TOOLS) or ("Edit" if match in ("path", "contains") else "Bash")
    match = match or ("command" if tool == "Bash" else "path")
    if match != "exact" and (tool == "Bash") != (match == "command"):
        fitting = "exact or command" if tool == "Bash" else "exact, path or contains"
        raise InputError(f"--guard-match {match} does not fit --guard-tool {tool}: use {fitting}")
    _check_pattern(pattern)
    if unless and match == "exact":
        raise InputError("--guard-unless has no meaning for an exact guard")
    spec: ReviewedSpec = {
        "tool": tool,
        "class": _one_of("--guard-class", guard_class.replace("-", "_"), GUARD_CLASSES) or EXECUTION_ERROR,
        "pattern": pattern if match == "contains" else pattern.strip(),
        "unless": unless.strip(),
        "replacement": replacement.strip(),
    }
    spec.update(_for_bash(spec, match) if tool == "Bash" else _for_files(spec, match))
    if unless:
        spec["trigger"] += f" unless {spec['unless']}"
    return Guard(spec)


def _check_pattern(pattern: str) -> None:
    if not pattern.strip():
        raise InputError("a guard needs --guard-pattern: what it should match")
    if len(pattern) > _LONGEST_PATTERN:
        raise InputError(f"--guard-pattern is longer than {_LONGEST_PATTERN} characters")
    if "[REDACTED]" in pattern:
        raise InputError("--guard-pattern holds a secret, which is never stored: match the words before it instead")


def _one_of(flag: str, typed: str, choices: tuple[str, ...]) -> str:
    chosen = next((choice for choice in choices if choice.lower() == typed.strip().lower()), "")
    if typed and not chosen:
        raise InputError(f"{flag} must be one of {', '.join(choices)}, not {typed!r}")
    return chosen


def _for_files(spec: ReviewedSpec, match: str) -> ReviewedSpec:
    pattern = spec["pattern"]
    if spec["unless"] and spec["unless"] in pattern:
        raise InputError("this guard could never match: --guard-unless is part of --guard-pattern")
    if match != "contains" and not pattern.strip("./"):
        raise InputError("--guard-pattern names no file")
    kind = "whole_path" if match == "exact" else match
    return {"kind": kind, "key": FILE_KEY, "trigger": f"{'text' if match == 'contains' else 'file'} {pattern}"}


def _for_bash(spec: ReviewedSpec, match: str) -> ReviewedSpec:
    script = parse(spec["pattern"])
    commands = [command for command in script.commands if command.words]
    if script.broken or not commands:
        raise InputError("this guard could never match: --guard-pattern is not a whole shell command")
    fix = _as_command(spec["replacement"])
    found: ReviewedSpec = {"fix": {"starts": fix}} if fix else {}
    if match == "exact":
        key = program_key(commands[0].program)
        return {**found, "kind": "whole_command", "key": key, "trigger": f"exactly {spec['pattern']}"}
    if len(commands) > 1 or commands[0].redirects or commands[0].assignments:
        raise InputError("a command guard matches the words of one simple command: use --guard-match exact for more")
    return {**found, **_for_words(spec, commands[0].words, fix)}


def _for_words(spec: ReviewedSpec, words: list[str], fix: list[str]) -> ReviewedSpec:
    trigger = " ".join(words)
    if is_option(words[0]):
        raise InputError(f"a command guard starts with a program: try '* {spec['pattern']}'")
    if spec["unless"] and any(matches(spec["unless"], word) for word in words):
        raise InputError("this guard could never match: --guard-unless is part of --guard-pattern")
    if words[0] == "*" and len(words) > 1:
        words = ["*", *words]  # any program, then any words
    program = program_key(words[0])
    key = ANY_KEY if has_wildcards(program) else program
    found: ReviewedSpec = {"spares": _marks_of_replacement({**spec, "words": words})} if fix else {}
    return {**found, "kind": "command", "key": key, "trigger": trigger, "words": words, "applies": _fits(words, fix)}


def _marks_of_replacement(spec: ReviewedSpec) -> list[str]:
    """A guard must not deny its own advice: `git push --force*` also matches `git push --force-with-lease`."""
    caught = with_leading_words(spec, parse(spec["replacement"]).commands)
    return [
        word for command, _ in caught for word in (*command.assignments, *command.words) if word not in spec["words"]
    ]


def _as_command(replacement: str) -> list[str]:
    """The words of a replacement that is one simple command, and none for advice in prose."""
    script = parse(replacement)
    if (
        script.broken
        or len(script.commands) != 1
        or script.comments
        or (replacement.endswith((".", "!")) and not replacement.endswith(" ."))
    ):
        return []
    words = script.commands[0].words
    is_prose = not words or words[0][:1].isupper() or words[0] in _SENTENCE_OPENINGS or "instead" in words
    return [] if is_prose or script.commands[0].redirects else words


def _fits(pattern: list[str], fix: list[str]) -> bool:
    """Whether the fix stands for just the matched words, so that the rest of a command may follow it."""
    if not fix or any(has_wildcards(word) for word in pattern):
        return False
    adds_options = fix[: len(pattern)] == pattern and all(is_option(word) for word in fix[len(pattern) :])
    return len(fix) == len(pattern) or fix[-1] == pattern[-1] or adds_options


def reviewed_instead(spec: ReviewedSpec, call: Call) -> str | None:
    """What to do instead, or None when the guard does not match."""
    if spec["tool"] != "Bash":
        return spec["replacement"] if call.kind == EDIT and _matches_file(spec, call) else None
    found = matching_commands(spec, call) if call.kind == SHELL else []
    if not found or not spec.get("applies"):
        return spec["replacement"] if found else None
    from myerror.core.repairs import spliced

    last = len(spec["words"]) - 1
    edits = [(command.spans[at][0], command.spans[at + last][1], spec["replacement"]) for command, at in found]
    return spliced(call.command, edits)


def matching_commands(spec: ReviewedSpec, call: Call) -> list[tuple[Command, int]]:
    """(simple command, index of its first matching word)."""
    commands = [command for command in parse(call.command).commands if command.words]
    if spec["kind"] == "whole_command":
        same = parse(call.command).tokens() == parse(spec["pattern"]).tokens()
        return [(command, 0) for command in commands] if same else []
    return with_leading_words(spec, commands)


def with_leading_words(spec: ReviewedSpec, commands: list[Command]) -> list[tuple[Command, int]]:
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


def _matches_file(spec: ReviewedSpec, call: Call) -> bool:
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
