"""The script by which sh answers a call that no check concerns, without starting Python. It errs only toward Python.

hooks/shortcut.sh sets these for it, and Python starts unless it sets `me_quiet`:

me_kind    the call's kind
me_tool    the tool's name
me_text    the tool's input as JSON; a command's has lost its quotes, backslashes and dollar signs
me_paths   the file's path, which holds no link
me_input   the tool's input as JSON, unchanged
"""

from __future__ import annotations

import re

from myerror.core.facts.table import ANYWHERE, BY_TRIGGER, ROWS, ZSH
from myerror.core.guards.reviewed import as_trigger
from myerror.core.keys import ANY_KEY, FILE_KEY, PATTERN_KEY
from myerror.core.mistakes import needed_text
from myerror.core.model import EDIT, MCP_PREFIX, READ, READ_KEY, SHELL, Guard
from myerror.core.shell import parse
from myerror.core.triggers import text
from myerror.core.triggers.commands import pattern
from myerror.core.triggers.globs import alternatives

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from myerror.core.triggers import Conditions

    Need = tuple[str, str, str]  # The kind of call, the variable, and the pattern that the variable must match.

_ANY_KIND = "*"
# A redirection to anything but a descriptor or a device, or a program that writes.
_WRITES = (
    *(f"*\\>{gap}{end}*" for gap in ("", "\\ ") for end in ("[!\\&/\\ ]", "/[!d]", "/d[!e]", "/de[!v]", "/dev[!/]")),
    *("*\\>\\ \\ *", "*\\>\\ \\&*", "*tee*", "*sed*-*i*", "*perl*-*i*", "*cp[!a-qsu-z]*", "*mv*"),
)
_UNQUOTED_PATTERNS = ("*[*?\\[=\\(]*",)


def script_for(checks: Iterable[Guard], system: str = "") -> str:
    """Only letters, digits and `_.-` of a user's text get into it. The table's rows for `system` are in it too."""
    needs = {(SHELL, "input"): {row.signs: None for row in ROWS if row.signs and row.needs in (ANYWHERE, system)}}
    for check in checks:
        for kind, variable, glob in _needs(check):
            needs.setdefault((kind, variable), {})[glob] = None
    lines = [
        f"case $me_kind in {kind}) case $me_{variable} in {'|'.join(globs)}) return 0 ;; esac ;; esac"
        for (kind, variable), globs in needs.items()
    ]
    under_zsh = "|".join(row.signs for row in ROWS if row.signs and row.needs == ZSH)
    in_zsh = f"case $me_input in {under_zsh}) return 0 ;; esac"
    lines.append(f"case $me_kind:${{CLAUDE_CODE_SHELL:-${{SHELL:-}}}} in {SHELL}:*zsh*) {in_zsh} ;; esac")
    return "\n".join([*lines, "me_quiet=1", ""])


def _needs(check: Guard) -> Iterator[Need]:
    if check.mistake:
        yield from _of_mistake(dict(check.mistake), needed_text(check.mistake))
    elif check.reviewed:
        for when in (check.acts or as_trigger(check.reviewed))["when"]:
            if when.keys().isdisjoint(("stop", "output")):
                yield from _of_conditions(when)


def _of_mistake(spec: dict[str, Any], needed: str) -> Iterator[Need]:
    kind, key = spec["kind"], spec["key"]
    if kind == "habit":
        row = BY_TRIGGER.get(spec["trigger"])
        yield from [(SHELL, "input", row.signs)] if row and row.signs and spec.get("proven") else []
    elif kind == "file" and key == ANY_KEY:
        name = _holding([spec["path"].rpartition("/")[2]])
        yield from ((READ, "paths", name), (SHELL, "text", name))
    elif key in (READ_KEY, FILE_KEY):
        path = spec.get("path") or spec["lead"][0]
        yield READ if key == READ_KEY else EDIT, "paths", _holding([path.rpartition("/")[2]])
    elif key.startswith(MCP_PREFIX):
        yield _ANY_KIND, "tool", _holding([key])
    elif key == PATTERN_KEY:
        yield from ((SHELL, "text", glob) for glob in _UNQUOTED_PATTERNS)
    elif kind != "drift":  # hooks/shortcut.sh asks the disk itself.
        # A fact about one option of `git` must not send every `git` command to Python.
        verbs = spec.get("lead", [])[1:] if kind in ("option", "policy", "ignored", "denial") else []
        yield SHELL, "text", _holding([] if key == ANY_KEY else [key, *verbs, needed])


def _of_conditions(when: Conditions) -> Iterator[Need]:
    if "read" in when:
        yield from _of_paths(READ, when["read"])
    elif "command" in when or "staged" in when:
        for command in when.get("command", ["git commit"]):
            yield SHELL, "text", _holding(pattern(command).needed_words)
    elif "exactly" in when:
        for command in when["exactly"]:
            yield SHELL, "text", _holding([word for each in parse(command).commands[:1] for word in each.words[:2]])
    elif "edit" in when:
        yield from _of_edit(when)
    elif "text" in when and when.get("tool", ["Bash"]) == ["Bash"] and (words := _of_text(when)):
        yield from ((kind, "text", glob) for glob in words for kind in (SHELL, EDIT)[: 1 if "tool" in when else 2])
    elif "tool" in when:
        yield from (
            (_ANY_KIND, "tool", _holding([each], any_case=True)) for glob in when["tool"] for each in alternatives(glob)
        )
    else:
        yield from ((kind, "text", "*") for kind in (SHELL, EDIT))


def _of_edit(when: Conditions) -> Iterator[Need]:
    """Either the path or the text can rule a call out, and the path does so more often."""
    paths, words = list(_of_paths(EDIT, when["edit"])), _of_text(when)
    yield from ((SHELL, "text", glob) for glob in words or _WRITES)
    if words and (EDIT, "paths", "*") in paths:
        yield from ((EDIT, "text", glob) for glob in words)
    else:
        yield from paths
    if "text" not in when:
        yield from _of_paths(READ, when["edit"])


def _of_text(when: Conditions) -> list[str]:
    """It is empty unless every match holds a known word."""
    words = [word for expression in when.get("text", ()) for word in text.needed_words(expression)]
    return [_holding([word]) for word in words] if all(words) else []


def _of_paths(kind: str, globs: list[str]) -> Iterator[Need]:
    for glob in globs:
        for each in alternatives(glob):
            yield kind, "paths", _holding([each], any_case=True)


def _holding(globs: list[str], *, any_case: bool = False) -> str:
    """A pattern of sh for text that holds the longest plain piece of each glob, in order."""
    pieces = [
        max(re.findall(r"[\w.-]+", re.sub(r"\[.[^\]]*\]|\{.*\}", " ", glob), re.ASCII), key=len, default="")
        for glob in globs
    ]
    plain = [piece for piece in pieces if piece.strip(".")]
    if any_case:
        plain = [
            re.sub(r"[A-Za-z]", lambda letter: f"[{letter[0].upper()}{letter[0].lower()}]", piece) for piece in plain
        ]
    return "*".join(["", *plain, ""])
