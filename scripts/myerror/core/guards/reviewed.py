"""The guards that a person asks for with the `guard_*` keys of `learn`, and their translation into triggers."""

from __future__ import annotations

import re

from myerror.core.inputs import REDACTED, InputError
from myerror.core.keys import ANY_KEY, FILE_KEY, program_key
from myerror.core.model import EXECUTION_ERROR, GUARD_CLASSES, SHELL, Call, Guard
from myerror.core.sanitize import sanitize
from myerror.core.shell import parse, spliced
from myerror.core.shell.anatomy import is_option
from myerror.core.shell.places import is_absolute
from myerror.core.triggers.commands import pattern as pattern_of
from myerror.core.triggers.globs import has_wildcards, matches
from myerror.core.triggers.matching import Hit, Scene, hits
from myerror.core.triggers.steps import steps_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.specs import ReviewedSpec
    from myerror.core.triggers import Conditions, Trigger

TOOLS = ("Bash", "Write", "Edit")  # The values of `--guard-tool`.
MATCHES = ("exact", "command", "path", "contains")

_LONGEST_PATTERN = 1000
_AROUND_A_COMMAND = r"(?i)^(?:use|run|try|prefer|call) | instead\b.*|[.!]$"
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
    if REDACTED in pattern:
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
    from myerror.core.triggers.form import notation_complaint  # Hooks never build a guard.

    if match == "command" and (complaint := notation_complaint(spec["pattern"])):
        raise InputError(f"--guard-pattern `{spec['pattern']:.100}` {complaint}")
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
    found: ReviewedSpec = {"spares": _marks_of_replacement(spec["pattern"], spec["replacement"])} if fix else {}
    return {**found, "kind": "command", "key": key, "trigger": trigger, "words": words, "applies": _fits(words, fix)}


def _marks_of_replacement(pattern: str, replacement: str) -> list[str]:
    """A guard must not deny its own advice: `git push --force*` also matches `git push --force-with-lease`."""
    advised = re.findall(r"`([^`]+)`", replacement) or [re.sub(_AROUND_A_COMMAND, "", replacement)]
    own = pattern_of(pattern)
    caught = [step.command for text in advised for step in steps_of(Call(text)) if own.start_in(step) is not None]
    return [word for command in caught[:1] for word in (*command.assignments, *command.words) if word not in own.words]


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


def as_trigger(spec: ReviewedSpec) -> Trigger:
    """The guard in the terms of the one matcher. It has no action, because it follows the mode."""
    if "when" in spec:
        return {"when": [spec["when"]], "unless": {}}
    pattern, unless = spec["pattern"], spec.get("unless", "")
    if spec["kind"] == "whole_command":
        return {"when": [{"exactly": [pattern]}], "unless": {}}
    if spec["kind"] == "command":
        exempt: Conditions = {"word": [unless]} if unless else {}
        as_typed = spec.get("class", EXECUTION_ERROR) == EXECUTION_ERROR
        trigger: Trigger = {"when": [{"command": [pattern]}], "unless": exempt, "as_typed": as_typed}
        if spared := spec.get("spares") or _marks_of_replacement(pattern, spec["replacement"]):
            exempt["all_words"] = spared
        return trigger
    if spec["kind"] == "contains":
        exempt = {"word": [unless], "edit": _as_globs(unless)} if unless else {}
        return {"when": [{"edit": ["**"], "text": [re.escape(pattern)]}], "unless": exempt}
    if spec["kind"] == "whole_path":
        return {"when": [{"edit": [pattern if is_absolute(pattern) else f"/{pattern}"]}], "unless": {}}
    exempt = {"edit": [*_as_globs(unless), f"**/*{unless}*"]} if unless else {}
    return {"when": [{"edit": _as_globs(pattern)}], "unless": exempt}


def matches_in(spec: ReviewedSpec, scene: Scene, *, anywhere: bool = True) -> list[Hit]:
    return [hit for hit in hits(as_trigger(spec), scene, anywhere=anywhere) if not hit.passed]


def instead_of(spec: ReviewedSpec, scene: Scene, *, anywhere: bool = True) -> str | None:
    """What to do instead, or None when the guard does not match. Only the matched words of a command are replaced."""
    found = matches_in(spec, scene, anywhere=anywhere)
    if not found:
        return None
    replacement, edits = "\n".join(map(sanitize, spec["replacement"].split("\n"))), []
    for hit in found if spec.get("applies") and scene.call.kind == SHELL else ():
        step = hit.step
        if not (step and step.outer is step.command and pattern_of(spec["pattern"]).leads(step, hit.start)):
            return replacement
        spans = step.command.spans
        edits.append((spans[hit.start][0], spans[hit.start + len(spec["words"]) - 1][1], replacement))
    return spliced(scene.call.command, edits) if edits else replacement


def _as_globs(pattern: str) -> list[str]:
    """In a guard, a leading `*/` or `~/` stands for any depth."""
    return [pattern, f"**/{pattern[2:]}"] if pattern.startswith(("*/", "~/")) else [pattern]
