"""Styling text for people, and printing it.

Styles are placeholders until `show` prints them, so that users' text can never be one.
"""

from __future__ import annotations

import codecs
import difflib
import io
import os
import sys
import time
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TextIO

from myerror.core.inputs import shortened

# Unicode keeps these code points for a program's internal use.
_RESET, _BOLD, _DIM, _GREEN, _YELLOW, _RED = (chr(0xFDD0 + offset) for offset in range(6))
ANSI = {_RESET: "\x1b[0m", _BOLD: "\x1b[1m", _DIM: "\x1b[2m", _GREEN: "\x1b[32m", _YELLOW: "\x1b[33m", _RED: "\x1b[31m"}

# Stored text must not be able to move the cursor, or reorder what the user reads.
UNSAFE = [*range(9), *range(11, 32), *range(127, 160), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_PLAIN_FORMS = {
    "…": "...",
    "·": "|",
    "→": "->",
    "✓": "ok",
    "✗": "x",
    "–": "-",
    "—": "-",
    "×": "x",
    "≥": ">=",
    "≤": "<=",
}
_PROGRESS_INTERVAL = 0.1


def bold(text: str) -> str:
    return f"{_BOLD}{text}{_RESET}"


def dim(text: str) -> str:
    return f"{_DIM}{text}{_RESET}"


def good(text: str) -> str:
    return f"{_GREEN}{text}{_RESET}"


def doubtful(text: str) -> str:
    return f"{_YELLOW}{text}{_RESET}"


def bad(text: str) -> str:
    return f"{_RED}{text}{_RESET}"


def one_line(text: str, limit: int = 100) -> str:
    return shortened(" ".join(text.split()), limit)


def count_of(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def date(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))


def date_and_time(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(moment))


def table(rows: Iterable[Sequence[object]], header: Sequence[str] = (), indent: str = "") -> str:
    """Align the rows in columns, with whole numbers to the right."""
    body = [list(row) for row in rows]
    numeric = [all(type(cell) is int for cell in column) for column in zip(*body)] or [False] * len(header)
    lines = [[f"{cell:,}" if type(cell) is int else str(cell) for cell in row] for row in body]
    if header:
        lines.insert(0, [dim(title) for title in header])
    widths = [max(map(_width, column)) for column in zip(*lines)]

    def padded(cell: str, width: int, to_the_right: bool) -> str:
        gap = " " * (width - _width(cell))
        return gap + cell if to_the_right else cell + gap

    return "\n".join(indent + "  ".join(map(padded, line, widths, numeric)).rstrip() for line in lines)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (c for c in text if c not in ANSI and not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


def _plain_form(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN_FORMS.get(c, "?") for c in error.object[error.start : error.end]), error.end


codecs.register_error("plain_form", _plain_form)


def show(text: str, stream: TextIO | None = None, end: str = "\n") -> None:
    stream = stream or sys.stdout
    coloured = stream is not None and stream.isatty() and not os.environ.get("NO_COLOR")
    coloured = coloured and os.environ.get("TERM") != "dumb"
    styles = {ord(mark): code if coloured else "" for mark, code in ANSI.items()}
    write(text.translate({**dict.fromkeys(UNSAFE, ""), **styles}) + end, stream)


def write(text: str, stream: TextIO | None) -> None:
    if stream is None:  # closed before we started
        return
    # Python gives a pipe on Windows the system's code page, but the programs that read ours expect UTF-8.
    if isinstance(stream, io.TextIOWrapper) and stream.encoding.startswith("cp") and not stream.isatty():
        stream.reconfigure(encoding="utf-8")
    encoding = stream.encoding or "utf-8"
    try:
        stream.write(text.encode(encoding, "plain_form").decode(encoding))
        stream.flush()
    except BrokenPipeError:
        # The reader has what it wanted. Python would otherwise complain when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Progress:
    """One line on standard error that rewrites itself, if that is a terminal."""

    def __init__(self) -> None:
        self._wanted = sys.stderr is not None and sys.stderr.isatty()
        self._shown_at = 0.0

    def update(self, text: str) -> None:
        if self._wanted and time.monotonic() - self._shown_at >= _PROGRESS_INTERVAL:
            self._shown_at = time.monotonic()
            write(f"\r{text}\x1b[K", sys.stderr)

    def clear(self) -> None:
        if self._shown_at:
            write("\r\x1b[K", sys.stderr)


def suggestion(typed: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(typed, list(known), n=1)
    return f" (did you mean `{close[0]}`?)" if close else ""


def agrees(question: str) -> bool:
    """Ask on standard error, and read the answer from standard input."""
    show(f"{question} [y/N] ", sys.stderr, end="")
    return sys.stdin.readline().strip().lower() in ("y", "yes")
