"""Text for people. Styles are placeholders until `terminal` prints them, so that users' text can never be one."""

from __future__ import annotations

import time
import unicodedata
from collections.abc import Iterable, Sequence

from myerror.core.inputs import shortened

# Unicode keeps these code points for a program's internal use.
_RESET, _BOLD, _DIM, _GREEN, _YELLOW, _RED = (chr(0xFDD0 + offset) for offset in range(6))
ANSI = {_RESET: "\x1b[0m", _BOLD: "\x1b[1m", _DIM: "\x1b[2m", _GREEN: "\x1b[32m", _YELLOW: "\x1b[33m", _RED: "\x1b[31m"}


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
    """Aligned columns; whole numbers go to the right."""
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
