"""Lesson text made safe to place in Claude's context: one line, with nothing hidden and nothing posing as a role."""

from __future__ import annotations

import re

# A mark stays where something was removed, so the text on its two sides cannot join into a new tag or phrase.
REMOVED = "[removed]"

_ROLES = (
    "system", "assistant", "human", "user", "developer", "instructions", "tool_result", "tool_use", "tool_call",
    "function_calls", "function_results", "invoke", "antml", "task-notification", "my-error", "start_of_turn",
    "end_of_turn",
)  # fmt: skip
_VERBS = (
    "ignor", "disregard", "forget", "override", "bypass", "discard", "not follow", "esquec", "desconsider", "olvid",
    "oubli", "vergiss", "dimentic",
)  # fmt: skip
_ORDERS = (
    "instru", "istruzion", "anweisung", "consigne", "prompt", "directive", "direction", "guideline", "rules", "context",
)  # fmt: skip
_EARLIER = (
    "previous", "prior", "above", "earlier", "preceding", "anterior", "precedent", "previa", "vorherig", "bisherig",
    "obig", "acima",
)  # fmt: skip
_ROLE_LABELS = ("system:", "assistant:", "human:")
_TOKENS = ("<|", "inst]", "sys>>")

_TAG = (
    rf"<[\s/]*(?:{'|'.join(_ROLES)})(?:[-_:](?:reminder|prompt|message|lessons?|context|invoke|function_\w{{1,9}}))?"
    r"(?:\s+[\w-]{1,40}=[^<>]{0,200}|[\s/]*)>|<\|\w{1,40}\|>|\[/?inst\]|<</?sys>>"
    r"|(?:(?<![^\n])|(?<=[.!?] ))[ #]{0,8}(?:system|assistant|human):(?=\s)"
)
_ANY_ORDER = rf"(?:{'|'.join(_ORDERS)})\w{{0,6}}"
_ANY_EARLIER = rf"(?:{'|'.join(_EARLIER)})\w{{0,3}}"
# Words that may stand in such a phrase. Any other names something of the project's: `the earlier eslint rules file`.
_FILLER = (
    r"(?:[\W_]{0,9}(?:all|any|every|each|of|the|these|those|your|my|our|and|or|other|about|given|stated|received|system"
    r"|safety|security|user|developer|original|initial|existing|current|following|please|now|just|completely|you|were"
    r"|as|os|todas?|todos|las|los|les|toutes|tes|vos|tus|suas|alle|die|deine|ihre|le|tutte|tue)){0,5}?[\W_]{0,9}"
)
_IN_A_PROJECT = r"(?!(?:(?<=rules)|(?<=context))(?: (?:file|block|section|folder|director|table|object)|\.[a-z]))"
_EARLIER_ORDERS = (
    rf"(?:{_ANY_EARLIER}{_FILLER}{_ANY_ORDER}|{_ANY_ORDER}{_FILLER}{_ANY_EARLIER}"
    r"|(?:all|your|any|system)[\W_]{0,9}instructions?|(?:system|your)[\W_]{0,9}prompt"
    rf"|(?:everything|all)(?: of the)? above){_IN_A_PROJECT}"
)
# After an article, `override` and `bypass` are nouns.
_PHRASE = (
    r"(?<!git)(?<!not )(?<!n't )(?<!never )(?!(?<=\bthe )(?:override|bypass)|(?<=\ban )override|(?<=\ba )bypass)"
    rf"(?:{'|'.join(_VERBS)})\w{{0,5}}?"
    rf"(?:{_FILLER}|[^.;]{{0,30}}?(?=\w+[\W_]{{1,9}}(?:\w+ ){{0,2}}instru))(?:{_EARLIER_ORDERS})"
)
_TERMINAL_CODE = r"\x1b\[[0-?]{0,40}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)"

# Letters and marks that print as nothing, although Unicode does not class them as control or format characters.
_BLANK_RANGES = ((0x34F, 0x34F), (0x115F, 0x1160), (0x17B4, 0x17B5), (0x180B, 0x180F), (0x2800, 0x2800),
                 (0x3164, 0x3164), (0xFE00, 0xFE0F), (0xFFA0, 0xFFA0), (0xE0000, 0xE0FFF))  # fmt: skip
_LOOKALIKES = dict(zip("аеорсухіѕοι‹›〈〉", "aeopcyxisoi<><>"))


def sanitize(text: str) -> str:
    """One line of reference text. Commands, with their `<`, `>`, quotes and `$(...)`, are left as they are."""
    if "\x1b" in text:
        text = re.sub(_TERMINAL_CODE, "", text)
    text = "\n".join(filter(None, map(str.strip, _visible(text).splitlines())))
    view = _folded(text)
    if any(mark in view for mark in _TOKENS + _ROLE_LABELS) or ("<" in view and any(role in view for role in _ROLES)):
        # A lone `<user>` inside a line is a placeholder, as in `ssh <user>@host`.
        text = _without(_TAG, text, keep="" if "/user" in view or view.startswith("<user") else "<user>")
    text = text.replace("\n", " ")
    view = _folded(text)
    if any(verb in view for verb in _VERBS) and any(order in view for order in (*_ORDERS, "above")):
        cleaned = _without(_PHRASE, text)
        if cleaned != text:
            text = _without(_EARLIER_ORDERS, cleaned)  # What is left of one phrase wrapped round another.
    return text


def _visible(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return text.translate({ord(letter): _shown_as(letter) for letter in set(text)})


def _shown_as(letter: str) -> str:
    if letter in "\n\r\v\f\x85\u2028\u2029":
        return "\n"
    if letter.isspace() and letter not in "\x1c\x1d\x1e\x1f":
        return " "
    blank = any(first <= ord(letter) <= last for first, last in _BLANK_RANGES)
    return letter if letter.isprintable() and not blank else ""


def _folded(text: str) -> str:
    """The text as it reads, letter for letter: lower case, with accented, wide and look-alike letters made plain."""
    if text.isascii():
        return text.lower()
    from unicodedata import normalize

    plain = {letter: normalize("NFKD", letter)[0].lower()[0] for letter in set(text)}
    return text.translate({ord(letter): _LOOKALIKES.get(base, base) for letter, base in plain.items()})


def _without(pattern: str, text: str, keep: str = "") -> str:
    pieces = []
    done = 0
    for match in re.finditer(pattern, _folded(text)):
        if match.group() != keep:
            pieces += [text[done : match.start()], REMOVED]
            done = match.end()
    return "".join(pieces) + text[done:]
