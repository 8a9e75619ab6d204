"""Reads one shell word: quotes, escapes, expansions and patterns."""

from __future__ import annotations

import re

from myerror.core.shell.script import Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

WORD_ENDS = " \t\r\n;&|<>)"
# White space, ;&|<>()'"\$`*?[ and all that is not ASCII. One negated class is the quickest to compile and to search.
_SPECIAL = re.compile(r"[^a-zA-Z0-9!#%+,\-./:=@\]^_{}~\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_SPECIAL_IN_QUOTES = re.compile(r'["\\$`]')
_REST_OF_ANSI_QUOTE = r"(?s)(?:\\.|[^'\\])*'"


class WordReader:
    __slots__ = ("script", "source", "substitute")

    def __init__(self, script: Script, substitute: Callable[[int, str], int]) -> None:
        """`substitute(offset, closer)` parses a nested command and returns the offset after it."""
        self.script = script
        self.substitute = substitute
        self.source = script.source + "\n"

    def next_special(self, at: int) -> int:
        """The offset of the next character that means something to the shell. The source ends with one."""
        special = _SPECIAL.search(self.source, at)
        return special.start() if special else len(self.source)

    def read(self, at: int, closer: str) -> tuple[str, int, bool]:
        """The word at `at`: its text, its end, and whether it holds an unquoted pattern."""
        source, last = self.source, len(self.source) - 1
        parts: list[str] = []
        start, glob = at, False
        while at < last:
            stop = self.next_special(at)
            parts.append(source[at:stop])
            char, at = source[stop], stop + 1
            if char in WORD_ENDS or char == closer or (char == "(" and source[at] == ")" and source[stop - 1] != "="):
                return "".join(parts), stop, glob
            if char in "'\"\\$`":
                at = self._quoted_or_expanded(stop, parts)
            elif char == "(":
                at = self.balanced(stop, "(", ")")
                glob = glob or source[stop - 1] != "="
                parts.append(source[stop:at])
            else:
                glob = glob or char in "*?" or (char == "[" and (stop > start or source[at] not in " ["))
                parts.append(char)
        return "".join(parts), last, glob

    def past(self, closer: str, at: int) -> int:
        found = self.source.find(closer, at)
        return found + len(closer) if found >= 0 else self.give_up()

    def balanced(self, at: int, opener: str, closer: str) -> int:
        """The offset after the `closer` that matches the `opener` at `at`."""
        depth = 0
        while True:
            stop = self.source.find(closer, at)
            if stop < 0:
                return self.give_up()
            depth += self.source.count(opener, at, stop) - 1
            at = stop + 1
            if depth <= 0:
                return at

    def give_up(self) -> int:
        self.script.broken = True
        return len(self.source)

    def _quoted_or_expanded(self, start: int, parts: list[str]) -> int:
        """Add the text of the quotation, escape or expansion at `start` to `parts`, and return its end."""
        source = self.source
        char, at = source[start], start + 1
        if char == '"':
            return self._double_quoted(at, parts)
        if char == "'":
            end = self.past("'", at)
            parts.append(source[at : end - 1])
        elif char == "\\":
            end = at + 1
            parts.append(source[at].strip("\n"))
        elif char == "$" and source[at] == "'":
            rest = re.compile(_REST_OF_ANSI_QUOTE).match(source, at + 1)
            end = rest.end() if rest else self.give_up()
            parts.append(source[at + 1 : end - 1])
        else:
            end = self._expansion(start)
            parts.append(source[start:end])
        return end

    def _double_quoted(self, at: int, parts: list[str]) -> int:
        source = self.source
        while True:
            special = _SPECIAL_IN_QUOTES.search(source, at)
            if not special:
                parts.append(source[at:-1])
                return self.give_up()
            stop = special.start()
            parts.append(source[at:stop])
            if source[stop] == '"':
                return stop + 1
            if source[stop] == "\\":
                escaped, at = source[stop + 1], stop + 2
                parts.append(escaped.strip("\n") if escaped in '"\\$`\n' else "\\" + escaped)
            else:
                at = self._expansion(stop)
                parts.append(source[stop:at])

    def _expansion(self, at: int) -> int:
        source = self.source
        if source[at] == "`":
            return self.substitute(at + 1, "`")
        if source.startswith("((", at + 1):
            return self.balanced(at + 1, "(", ")")
        if source[at + 1] == "(":
            return self.substitute(at + 2, ")")
        if source[at + 1] == "{":
            return self.balanced(at + 1, "{", "}")
        return at + 2 if source[at + 1] in "?*$" else at + 1
