"""Text made fit to store and to work on."""

from __future__ import annotations

_KEPT_AT_EACH_END = 64_000  # the client itself stops output at 30,000


def storable(value: object) -> str:
    """Anything but a string is empty. Lone surrogates and NUL, which SQLite refuses or cuts at, are replaced."""
    if not isinstance(value, str):
        return ""
    if not value.isascii():
        value = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return value.replace("\0", "\ufffd")


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def both_ends(text: str) -> str:
    """Bounds the work on a huge prompt or output. The cuts fall between lines, far from any text that is stored."""
    if len(text) <= 2 * _KEPT_AT_EACH_END:
        return text
    head, tail = text[:_KEPT_AT_EACH_END], text[-_KEPT_AT_EACH_END:]
    return (head.rpartition("\n")[0] or head) + "\n" + tail.partition("\n")[2]
