"""Reads one shell word: quotes, escapes, expansions and patterns."""

from __future__ import annotations

from myerror.core.shell.script import Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

WORD_ENDS = " \t\r\n;&|<>)"


def _marking(characters: bytes) -> bytes:
    table = bytearray(256)
    for character in characters:
        table[character] = 1
    return bytes(table)


_BARE = _marking(b" \t\r\n;&|<>()'\"\\$`*?[")
_IN_QUOTES = _marking(b'"\\$`')


class WordReader:
    __slots__ = ("in_quotes", "script", "source", "special", "substitute")

    def __init__(self, script: Script, substitute: Callable[[int, str], int]) -> None:
        """`substitute(offset, closer)` parses a nested command and returns the offset after it."""
        self.script = script
        self.substitute = substitute
        self.source = script.source + "\n"
        # One byte a character, so that `find` can leap to the next one that matters.
        flat = self.source.encode("ascii", "replace")
        self.special = flat.translate(_BARE)
        self.in_quotes = flat.translate(_IN_QUOTES)

    def read(self, at: int, closer: str) -> tuple[str, int, bool]:
        """The word at `at`: its text, its end, and whether it holds an unquoted pattern."""
        source, last = self.source, len(self.source) - 1
        parts: list[str] = []
        start, glob = at, False
        while at < last:
            stop = self.special.find(1, at)
            parts.append(source[at:stop])
            char, at = source[stop], stop + 1
            if char in WORD_ENDS or char == closer or (char == "(" and source[at] == ")" and source[stop - 1] != "="):
                return "".join(parts), stop, glob
            if char == "'":
                at = self.past("'", at)
                parts.append(source[stop + 1 : at - 1])
            elif char == '"':
                at = self._double_quoted(at, parts)
            elif char == "\\":
                parts.append(source[at].strip("\n"))
                at += 1
            elif char == "$" and source[at] == "'":
                at = self._ansi_quoted(at + 1)
                parts.append(source[stop + 2 : at - 1])
            else:
                if char in "$`":
                    at = self._expansion(stop)
                elif char == "(":
                    at = self.balanced(stop, "(", ")")
                    glob = glob or source[stop - 1] != "="
                else:
                    glob = glob or char != "[" or stop > start or source[at] not in " ["
                parts.append(source[stop:at])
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

    def _double_quoted(self, at: int, parts: list[str]) -> int:
        source = self.source
        while True:
            stop = self.in_quotes.find(1, at)
            if stop < 0:
                parts.append(source[at:-1])
                return self.give_up()
            parts.append(source[at:stop])
            if source[stop] == '"':
                return stop + 1
            if source[stop] == "\\":
                escaped, at = source[stop + 1], stop + 2
                parts.append(escaped.strip("\n") if escaped in '"\\$`\n' else "\\" + escaped)
            else:
                at = self._expansion(stop)
                parts.append(source[stop:at])

    def _ansi_quoted(self, at: int) -> int:
        while at < len(self.source):
            if self.source[at] == "'":
                return at + 1
            at += 2 if self.source[at] == "\\" else 1
        return self.give_up()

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
