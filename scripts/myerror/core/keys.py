"""A stable number for a text, for tables that must recognise it without holding it."""

from __future__ import annotations

from hashlib import blake2b


def fingerprint(*parts: str) -> int:
    digest = blake2b("\0".join(parts).encode("utf-8", "replace"), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)
