"""Checking what people and programs hand us: the error for bad input, ids as typed, and text made fit to store."""

from __future__ import annotations

REDACTED = "[REDACTED]"  # It stands in the place of a secret.
OMITTED = "[omitted"  # Whatever stands in the place of inline code starts like this.

_AROUND = " \t\r\n[]`'\".,"

_KEPT_AT_EACH_END = 64_000  # the client itself stops output at 30,000


class InputError(ValueError):
    """Bad input. The message is one line that says what is wrong and, if it can, what to do."""


def lesson_label(number: int) -> str:
    return f"ERR-{number:04d}"


def candidate_label(number: int) -> str:
    return f"CAND-{number:04d}"


def lesson_number(typed: object) -> int:
    return _number(typed, "ERR", "lesson")


def candidate_number(typed: object) -> int:
    return _number(typed, "CAND", "candidate")


def names_a_candidate(typed: str) -> bool:
    return typed.strip(_AROUND).upper().startswith("CAND")


def _number(typed: object, prefix: str, noun: str) -> int:
    digits = str(typed).strip(_AROUND).upper().removeprefix(prefix).lstrip("#")
    if digits != str(typed).strip():
        digits = digits.lstrip("-‐‑–_ ")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 18):
        raise InputError(f"{typed!r} is not a {noun} id; use a form such as {prefix}-0007 or 7")
    return int(digits)


def storable(value: object) -> str:
    """Anything but a string is empty. Lone surrogates and NUL, which SQLite refuses or cuts at, are replaced."""
    if not isinstance(value, str):
        return ""
    if not value.isascii():
        value = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return value.replace("\0", "\ufffd")


def lost_text(scrubbed: str) -> bool:
    return REDACTED in scrubbed or OMITTED in scrubbed


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def both_ends(text: str) -> str:
    """Bounds the work on a huge prompt or output. The cuts fall between lines, far from any text that is stored."""
    if len(text) <= 2 * _KEPT_AT_EACH_END:
        return text
    head, tail = text[:_KEPT_AT_EACH_END], text[-_KEPT_AT_EACH_END:]
    return (head.rpartition("\n")[0] or head) + "\n" + tail.partition("\n")[2]
