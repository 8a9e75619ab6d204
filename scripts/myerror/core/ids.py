"""Ids as they are shown, and as people type them."""

from __future__ import annotations

from myerror.core.errors import InputError

_AROUND = " \t\r\n[]`'\".,"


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
