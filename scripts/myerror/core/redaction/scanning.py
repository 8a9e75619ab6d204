"""Steps along a text that the finders share."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Span = tuple[int, int]

PLACEHOLDER = "[REDACTED]"
DIGITS = "0123456789"
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
ALNUM = LETTERS + DIGITS
QUOTES = ("'", '"')
_STRIDE = 128


def places(text: str, marker: str) -> Iterator[int]:
    at = text.find(marker)
    while at >= 0:
        yield at
        at = text.find(marker, at + len(marker))


def run_end(text: str, start: int, letters: str) -> int:
    """Where the run of these letters that begins at `start` ends."""
    while True:
        piece = text[start : start + _STRIDE]
        length = len(piece) - len(piece.lstrip(letters))
        start += length
        if length < _STRIDE:
            return start


def gap_end(text: str, at: int) -> int:
    """Past the blanks between two words, where a shell command may also go on to the next line."""
    while text.startswith("\\\n", at := run_end(text, at, " \t")):
        at += 2
    return at


def run_start(text: str, end: int, letters: str) -> int:
    """Where the run of these letters that ends at `end` begins, looking back no further than a name is long."""
    piece = text[max(0, end - _STRIDE) : end]
    return end - len(piece) + len(piece.rstrip(letters))


def line_before(text: str, at: int, reach: int = 80) -> str:
    return text[max(0, at - reach) : at].rpartition("\n")[2]


def starts_word(text: str, at: int) -> bool:
    """Also after an escape that ends in a letter or digit: `\\n`, `%3D`, a colour code."""
    before = text[max(0, at - 8) : at]
    if not before or before[-1] not in ALNUM:
        return True
    return before[-2:-1] == "\\" or before[-3:-2] == "%" or (before[-1] == "m" and "\x1b[" in before)


def looks_random(word: str, shortest: int) -> bool:
    """Long enough, and mixing letters with digits, as words do not."""
    letters = set(word)
    return len(word) >= shortest and not letters.isdisjoint(DIGITS) and not letters.isdisjoint(LETTERS)
