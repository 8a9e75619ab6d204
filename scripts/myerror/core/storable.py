"""Text made fit for SQLite."""

from __future__ import annotations


def storable(value: object) -> str:
    """Anything but a string is empty. Lone surrogates and NUL, which SQLite refuses or cuts at, are replaced."""
    if not isinstance(value, str):
        return ""
    if not value.isascii():
        value = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return value.replace("\0", "\ufffd")


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
