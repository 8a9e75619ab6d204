"""Turning what a user hands us into text, and into JSON."""

from __future__ import annotations

import json
import sys
from functools import cache
from typing import Any

from myerror.core.inputs import InputError

MAX_BYTES = 50 * 1024 * 1024


class TooLargeError(InputError):
    """For callers that count these."""


@cache  # a command runs again after the database is repaired
def standard_input(limit: int = MAX_BYTES) -> str:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("nothing is piped in; send the JSON on standard input")
    return _decoded(sys.stdin.buffer.read(limit + 1), "standard input", limit)


def file_text(path: str, limit: int = MAX_BYTES) -> str:
    try:
        with open(path, "rb") as file:
            return _decoded(file.read(limit + 1), path, limit)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def parsed_json(text: str, source: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise InputError(f"{source} is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{source} is not JSON: {error}" if text.strip() else f"{source} is empty") from None


def _decoded(content: bytes, source: str, limit: int) -> str:
    if len(content) > limit:
        raise TooLargeError(f"{source} is too large: over {limit // 2**20} MB")
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        if error.reason in ("truncated data", "unexpected end of data"):
            raise InputError(f"{source} is cut off in the middle of a character") from None
        raise InputError(f"{source} is not UTF-8 or UTF-16 text (byte {error.start:,}); save it as UTF-8") from None
