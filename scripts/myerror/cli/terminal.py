"""Printing, on whatever the output turns out to be."""

from __future__ import annotations

import codecs
import os
import sys
import time
from typing import TextIO

from myerror.cli.style import ANSI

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
