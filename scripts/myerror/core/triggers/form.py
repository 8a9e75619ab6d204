"""Checking a trigger before it is kept, and saying in words what it does.

One that could never match is refused with the form that would.
"""

from __future__ import annotations

import json
import re
import warnings

from myerror.core.inputs import InputError, storable
from myerror.core.model import ACTIONS, PAUSE, REMIND, Call
from myerror.core.shell import parse
from myerror.core.shell.anatomy import VERBLESS, is_option, names
from myerror.core.shell.places import is_absolute
from myerror.core.triggers.commands import pattern
from myerror.core.triggers.globs import covers, matches
from myerror.core.triggers.steps import steps_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from myerror.core.triggers import Conditions, Trigger

CONDITIONS = ("command", "tool", "edit", "read", "text", "branch", "staged", "changed", "ran", "output", "stop")
PATH_CONDITIONS = ("edit", "read", "staged", "changed")
EXAMPLE = '{"command": "git push"}'

_SUBJECTS = ("command", "tool", "edit", "read", "text", "staged", "output", "stop")
# Conditions that no single call or turn can meet together.
_EXCLUSIVE = {
    "stop": ("command", "tool", "edit", "read", "text", "staged", "output"),
    "read": ("command", "edit", "staged"),
    "staged": ("edit",),
}
_SHELL_TOOLS = ("bash", "powershell", "monitor")
_TOOLS_OF = {
    "command": _SHELL_TOOLS,
    "staged": _SHELL_TOOLS,
    "edit": (*_SHELL_TOOLS, "write", "edit", "notebookedit"),
    "read": ("read",),
}
_OTHER_KEYS = {
    "command": "bash cmd commands shell run",
    "edit": "path paths file files write glob edits",
    "text": "regex pattern content contains match",
    "tool": "tools tool_name mcp",
}
_LONGEST_VALUE = 1000
_MOST_VALUES = 40
_PROSE = names("the an without when before after any anything that to with on in for from or and is are commands files")
_OPENINGS = names("never don't dont always use using avoid run running when before after any all no")
_REDIRECTION = "holds a redirection; the edit condition matches a file that is written, and text a regular expression"
_REGEX_SIGNS = r"^\^|\$$|\\[sSwWdb.]|\.\+|\([^()]*\|[^()]*\)|\(\?"


def trigger_from(when: object, unless: object, action: str, example: str = "") -> Trigger:
    """`when` and `unless` are as JSON gives them, or JSON text."""
    when, unless = _decoded("when", when), _decoded("unless", unless)
    clauses = [_conditions("when", each) for each in (when if isinstance(when, list) else [when])]
    if not 0 < len(clauses) <= _MOST_VALUES:
        raise InputError(f"when must hold 1 to {_MOST_VALUES} objects, such as {EXAMPLE}")
    exemptions = _conditions("unless", _merged(unless)) if unless else {}
    for clause in clauses:
        _check_combination(clause)
    _check_exemptions(clauses, exemptions)
    if action and action.lower() not in ACTIONS:
        raise InputError(f"action must be {', '.join(ACTIONS[:-1])} or {ACTIONS[-1]}, not {action!r}")
    if example:
        _check_example(clauses, example)
    action = REMIND if all("output" in clause for clause in clauses) else action.lower() or PAUSE
    return {"when": clauses, "unless": exemptions, "action": action}


def acts_alike(one: Trigger, other: Trigger) -> bool:
    return (one["unless"], one["action"]) == (other["unless"], other["action"])


def joined_with(old: Trigger, new: Trigger) -> Trigger:
    """For a rule that is stated again. It keeps the moments that it had, unless it is now to act in another way."""
    kept = old["when"] if acts_alike(old, new) else []
    return {**new, "when": [*kept, *(clause for clause in new["when"] if clause not in kept)][-_MOST_VALUES:]}


def texts_in(conditions: object, name: str = "") -> list[str]:
    """The literal text of some conditions, as JSON or decoded, in which a secret would show."""
    if isinstance(conditions, dict):
        return [text for key, value in conditions.items() for text in texts_in(value, key)]
    if isinstance(conditions, list):
        return [text for value in conditions for text in texts_in(value, name)]
    if not isinstance(conditions, str):
        return []
    if not name:
        return texts_in(_decoded("when", conditions)) if conditions.startswith(("{", "[")) else []
    if name not in ("text", "output"):
        return [conditions]
    spaced = re.sub(r"\\s[*+?]?| [*+?]", " ", conditions)
    pieces = re.split(r"\\[A-Za-z]|\[[^\]]*\]|\.?\{[\d,]*\}|(?<!\\)(?:\.?[*+?]|[(|)^$])", spaced)
    return [piece.replace("\\", "") for piece in pieces]


def as_typed(trigger: Trigger) -> dict[str, object]:
    """Its keys as `learn` takes them, with a list only where there are several values."""

    def shortened(conditions: Conditions) -> dict[str, object]:
        return {
            name: value[0] if isinstance(value, list) and len(value) == 1 else value
            for name, value in conditions.items()
        }

    when = [shortened(clause) for clause in trigger["when"]]
    unless = {"unless": shortened(trigger["unless"])} if trigger.get("unless") else {}
    return {"when": when[0] if len(when) == 1 else when, **unless, "action": trigger.get("action", "")}


def described(trigger: Trigger) -> str:
    """Such as "pauses `git push`, unless `pnpm lint` ran since the last edit"."""
    verb = {"remind": "reminds at", "pause": "pauses", "ask": "asks you before", "deny": "denies"}[trigger["action"]]
    parts = []
    for clause in trigger["when"]:
        opening = "reminds at" if clause.get("stop") or "output" in clause else verb
        subject = (
            ""
            if clause.keys() & {"command", "tool", "edit", "read", "stop"}
            else "a commit "
            if "staged" in clause
            else "a call "
        )
        parts.append(f"{opening} {subject}{' '.join(_phrases(clause, 0))}")
    exemptions = " or ".join(_phrases(trigger.get("unless", {}), 1))
    return ", and ".join(parts) + (f", unless {exemptions}" if exemptions else "")


# How each condition reads in `when`, and in `unless`.
_PHRASES = {
    "stop": ("the end of a turn with edits", ""),
    "tool": ("{}", "the tool is {}"),
    "command": ("{}", "it is {}"),
    "edit": ("an edit of {}", "the file is {}"),
    "read": ("a read of {}", "the file is {}"),
    "text": ("with text matching {}", "its text matches {}"),
    "staged": ("with {} staged", "{} is staged"),
    "branch": ("on branch {}", "the branch is {}"),
    "changed": ("when {} has changed", "{} has changed"),
    "output": ("whose output matches {}", "its output matches {}"),
    "ran": ("", "{} ran since the last edit"),
}


def _phrases(conditions: Conditions, side: int) -> list[str]:
    given: dict[str, object] = dict(conditions)
    return [
        phrases[side].format(" or ".join(f"`{each}`" for each in value) if isinstance(value, list) else "")
        for name, phrases in _PHRASES.items()
        if (value := given.get(name))
    ]


def _decoded(key: str, value: object) -> object:
    if not isinstance(value, str) or not value:
        return value
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        raise InputError(f"{key} must be a JSON object of conditions, such as {EXAMPLE}, not {value!r:.80}") from None


def _merged(unless: object) -> object:
    """Any one condition exempts, so a list of objects with one condition each means the same as one object."""
    if not (isinstance(unless, list) and all(isinstance(each, dict) and len(each) == 1 for each in unless)):
        return unless
    merged: dict[str, list[object]] = {}
    for name, value in (item for each in unless for item in each.items()):
        merged.setdefault(name, []).extend(value if isinstance(value, list) else [value])
    return merged


def _conditions(key: str, given: object) -> Conditions:
    if not isinstance(given, dict) or not given:
        raise InputError(f"{key} must be an object of conditions, such as {EXAMPLE}, not {given!r:.80}")
    conditions: Any = {}
    for name, value in given.items():
        _check_name(key, name, value)
        conditions[name] = True if name == "stop" else _values(name, value)
    checked: Conditions = conditions
    return checked


def _check_name(key: str, name: str, value: object) -> None:
    if name not in CONDITIONS:
        meant = next((known for known, others in _OTHER_KEYS.items() if str(name).lower() in others.split()), "")
        advice = f"use {meant}" if meant else f"the conditions are {', '.join(CONDITIONS)}"
        raise InputError(f"{key} has no condition {name!r:.40}; {advice}")
    if name == "ran" and key == "when":
        raise InputError('ran belongs in unless, as in "when": {"command": "git push"}, "unless": {"ran": "make test"}')
    if name == "stop" and (key == "unless" or value not in (True, "true")):
        raise InputError('stop can only be written "when": {"stop": true}')


def _values(name: str, value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    if not (0 < len(values) <= _MOST_VALUES and all(isinstance(each, str) and each.strip() for each in values)):
        raise InputError(f"{name} must be a text, or a list of up to {_MOST_VALUES} texts, not {value!r:.80}")
    if max(len(str(each)) for each in values) > _LONGEST_VALUE:
        raise InputError(f"{name} is over {_LONGEST_VALUE:,} characters")
    texts = [storable(each) for each in values]
    if name not in ("text", "output"):
        texts = [text.replace("\xa0", " ").strip() for text in texts]  # A copy from a web page has no-break spaces.
    for text in texts:
        if complaint := _COMPLAINTS[name](text):
            raise InputError(f"{name} `{text:.100}` {complaint}")
    return texts


def notation_complaint(text: str) -> str:
    """Why a command is written in some other notation than words and globs, and what would work. Otherwise nothing."""
    if permission := re.fullmatch(r"(?:Bash|PowerShell)\((.*?)(?::\*| \*)?\)|(\S+ (?:[^ :]+ )*[a-z]+):\*", text):
        words = permission[1] or permission[2]
        if permission[1] or not re.search(
            r"\b(?:run|npm|pnpm|yarn|bun|mise|rake|rails|artisan|task|just|make)\b", words
        ):
            return f"is a permission rule; write just the words: `{words}`"
    if re.match(r"\.{1,2}\\\w", text):
        return f"has a backslash; write `{text.replace(chr(92), '/')}`"
    if re.search(_REGEX_SIGNS, text) or _has_regex_star(text):
        return (
            f"is a regular expression; write the words, with globs if need be: `{_as_words(text)}`. "
            "A list gives alternatives, and the text condition takes a regular expression"
        )
    if re.search(r"""(?:^| )['"]\d?>""", text):
        return _REDIRECTION
    if re.search(r"\s[\u2013\u2014]\w", text):
        return "has an option that starts with a typographic dash; write it with plain hyphens"
    return ""


def _command_complaint(text: str) -> str:
    if complaint := notation_complaint(text):
        return complaint
    script = parse(text)
    commands = [command for command in script.commands if command.words]
    if script.broken or not commands:
        return "is not a whole command; write its program and words, such as `git push --force`"
    if len(commands) > 1:
        return f"is more than one simple command; give a list of them, or only `{script.typed(commands[-1], 0)}`"
    return _words_complaint(text, commands[0].words, bool(commands[0].redirects or commands[0].heredoc))


def _words_complaint(text: str, words: list[str], redirects: bool) -> str:
    if re.search(r"<[\w-]+>|(?<![\w/.])\.\.\.|…", text):
        return f"holds a placeholder; leave it out, or write `*`: `{re.sub(r' *(<[^<>]+>|[.]{3}|…)', '', text)}`"
    if redirects:
        return _REDIRECTION
    if is_option(words[0]):
        return f"starts with an option; put its program first, or `* {text}` for any program"
    is_sentence = words[0].lower() in _OPENINGS or (words[0].istitle() and words[0].isalpha() and len(words) > 2)
    if (
        (is_sentence and len(words) > 1)
        or not _PROSE.isdisjoint(words[1:])
        or text.endswith((",", "?"))
        or words[0].endswith(",")
    ):
        return "is prose; write the command as it is typed, such as `git push --force`, and the rest as conditions"
    return ""


def _has_regex_star(text: str) -> bool:
    """`cat secrets.*` is a glob, but `git push.*` and `git push .*--force` are not."""
    program, *rest = text.split()
    in_name = ".*" in program or (program not in VERBLESS and ".*" in "".join(rest[:1]))
    return in_name or re.search(r"\.\*-| \.\* ", text) is not None or (program not in VERBLESS and text.endswith(" .*"))


def _as_words(expression: str) -> str:
    first_choices = re.sub(r"\((?:\?:)?([^()|]*)[^()]*\)\??", r"\1", expression)
    return " ".join(re.sub(r"\\s[+*]?|\.[*+]\??|\\[bwdSW][+*]?|^\^|\$$", " ", first_choices).replace("\\", "").split())


def _path_complaint(text: str) -> str:
    if tool := re.fullmatch(r"[A-Z]\w+\((.*)\)", text):
        return f"is a permission rule; write just the glob: `{tool[1]}`"
    if re.search(rf"{_REGEX_SIGNS}|\|", text):
        return "is a regular expression; write a glob as in .gitignore, such as `src/**/*.{ts,tsx}`"
    if "\\" in text:
        return f"has a backslash; write `{text.replace(chr(92), '/')}`"
    if text.startswith("!"):
        return f"is negated; put `{text[1:]}` under unless"
    if ".." in text.split("/") or not text.strip("./"):
        return "names no file; write a glob from the top of the project, or `**` for every file"
    if ", " in text or not _PROSE.isdisjoint(text.split() if " " in text else ()):
        return "is not one glob; write one such as `src/generated/**`, or a list of them"
    return ""


def _name_complaint(text: str) -> str:
    if permission := re.fullmatch(r"(?:Bash|PowerShell)\((.*?)(?::\*| \*)?\)", text):
        return f'is a permission rule; write {{"command": "{permission[1]}"}}'
    if re.search(r"[\s|()^$\\]|(?<!\d)\.[*+]", text):
        return "is not a name or a glob; write one such as `release/*` or `mcp__*__create_issue`, or a list of them"
    return ""


def _expression_complaint(text: str) -> str:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            matches_nothing = re.compile(text).search("") is not None
    except (re.error, RecursionError, OverflowError) as error:
        return f"is not a regular expression ({error}); to match just that text, write `{re.escape(text):.200}`"
    if "\b" in text:
        return "holds a backspace; in JSON, write `\\\\b` for the edge of a word"
    return "matches empty text, and so everything; make it match at least one character" if matches_nothing else ""


_COMPLAINTS = {
    **dict.fromkeys(("command", "ran"), _command_complaint),
    **dict.fromkeys(PATH_CONDITIONS, _path_complaint),
    **dict.fromkeys(("tool", "branch"), _name_complaint),
    **dict.fromkeys(("text", "output"), _expression_complaint),
}


def _check_combination(clause: Conditions) -> None:
    if clause.keys().isdisjoint(_SUBJECTS):
        raise InputError(
            f'{" and ".join(clause)} alone does not say when to act; add a command, an edit or "stop": true beside it'
        )
    for name, others in _EXCLUSIVE.items():
        if name in clause and (other := next((each for each in others if each in clause), "")):
            advice = "use changed beside stop" if (name, other) == ("stop", "edit") else "give a list of two objects"
            raise InputError(f"{name} and {other} never hold together; {advice}")
    for name, tools in _TOOLS_OF.items():
        if name in clause and not any(
            matches(glob.lower(), tool) for glob in clause.get("tool", "*") for tool in tools
        ):
            raise InputError(f"{name} never holds for that tool; leave one out, or give a list of two objects")
    commits = [
        text
        for text in clause.get("command", ["git commit"])
        if _matches_example(text, "git commit") or _matches_example("git commit", text)
    ]
    if "staged" in clause and not commits:
        raise InputError('staged holds only for {"command": "git commit"}; use changed beside other commands')


def _check_exemptions(clauses: list[Conditions], unless: Conditions) -> None:
    if "output" in unless and not any("output" in clause for clause in clauses):
        raise InputError("output can exempt only when it is in when too, since a call has none before it runs")
    for name, exempt in unless.items():
        if name != "changed" and all(_is_swallowed(name, dict(clause).get(name), exempt) for clause in clauses):
            raise InputError(f"this could never match: unless {name} exempts all that when {name} matches")


def _is_swallowed(name: str, wanted: object, exempt: object) -> bool:
    if name == "tool" and isinstance(exempt, list) and "*" in exempt:
        return True
    if not (isinstance(wanted, list) and isinstance(exempt, list)):
        return False
    if name == "command":
        return all(any(_matches_example(each, text) for each in exempt) for text in wanted)
    return set(wanted) <= set(exempt)


def _check_example(clauses: list[Conditions], example: str) -> None:
    commands = [text for clause in clauses for text in clause.get("command", ())]
    globs = [glob for clause in clauses for glob in (*clause.get("edit", ()), *clause.get("read", ()))]
    written = [path for step in steps_of(Call(example)) for path in step.written()]
    parts = example.split("/")
    paths = ["/".join(parts[at:]) for at in range(len(parts))] if is_absolute(example) else [example.removeprefix("./")]
    if any(_matches_example(text, example) for text in commands):
        return
    if (commands or globs) and not any(covers(glob, path) for glob in globs for path in (*paths, *written)):
        tried = " or ".join(f"`{text}`" for text in (*commands, *globs))
        raise InputError(
            f"{tried} does not match the example `{example:.200}`; a command needs only words that the example has, "
            "in their order, and a glob starts at the top of the project"
        )


def _matches_example(text: str, example: str) -> bool:
    return any(pattern(text).start_in(step) is not None for step in steps_of(Call(example)))
