"""Builds the guard that a person asks for with `learn`."""

from __future__ import annotations

from myerror.core.call import FILE_TOOLS
from myerror.core.errors import InputError
from myerror.core.guards.guard import ANY_KEY, EXECUTION_ERROR, FILE_KEY, GUARD_CLASSES, Guard, program_key
from myerror.core.guards.reviewed_match import with_leading_words
from myerror.core.guards.wildcards import has_wildcards, matches
from myerror.core.shell import parse
from myerror.core.shell.anatomy import is_option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.guards.sightings import Spec

TOOLS = ("Bash", *FILE_TOOLS)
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
    if not pattern.strip():
        raise InputError("a guard needs --guard-pattern: what it should match")
    if len(pattern) > _LONGEST_PATTERN:
        raise InputError(f"--guard-pattern is longer than {_LONGEST_PATTERN} characters")
    if "[REDACTED]" in pattern:
        raise InputError("--guard-pattern holds a secret, which is never stored: match the words before it instead")
    if unless and match == "exact":
        raise InputError("--guard-unless has no meaning for an exact guard")
    spec: Spec = {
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


def _one_of(flag: str, typed: str, choices: tuple[str, ...]) -> str:
    chosen = next((choice for choice in choices if choice.lower() == typed.strip().lower()), "")
    if typed and not chosen:
        raise InputError(f"{flag} must be one of {', '.join(choices)}, not {typed!r}")
    return chosen


def _for_files(spec: Spec, match: str) -> Spec:
    pattern = spec["pattern"]
    if spec["unless"] and spec["unless"] in pattern:
        raise InputError("this guard could never match: --guard-unless is part of --guard-pattern")
    if match != "contains" and not pattern.strip("./"):
        raise InputError("--guard-pattern names no file")
    kind = "whole_path" if match == "exact" else match
    return {"kind": kind, "key": FILE_KEY, "trigger": f"{'text' if match == 'contains' else 'file'} {pattern}"}


def _for_bash(spec: Spec, match: str) -> Spec:
    script = parse(spec["pattern"])
    commands = [command for command in script.commands if command.words]
    if script.broken or not commands:
        raise InputError("this guard could never match: --guard-pattern is not a whole shell command")
    fix = _as_command(spec["replacement"])
    found: Spec = {"fix": {"starts": fix}} if fix else {}
    if match == "exact":
        key = program_key(commands[0].program)
        return {**found, "kind": "whole_command", "key": key, "trigger": f"exactly {spec['pattern']}"}
    if len(commands) > 1 or commands[0].redirects or commands[0].assignments:
        raise InputError("a command guard matches the words of one simple command: use --guard-match exact for more")
    words = commands[0].words
    if is_option(words[0]):
        raise InputError(f"a command guard starts with a program: try '* {spec['pattern']}'")
    if spec["unless"] and any(matches(spec["unless"], word) for word in words):
        raise InputError("this guard could never match: --guard-unless is part of --guard-pattern")
    if words[0] == "*" and len(words) > 1:
        words = ["*", *words]  # any program, then any words
    program = program_key(words[0])
    key = ANY_KEY if has_wildcards(program) else program
    trigger = " ".join(commands[0].words)
    if fix:
        found["spares"] = _marks_of_replacement({**spec, "words": words})
    return {**found, "kind": "command", "key": key, "trigger": trigger, "words": words, "applies": _fits(words, fix)}


def _marks_of_replacement(spec: Spec) -> list[str]:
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
