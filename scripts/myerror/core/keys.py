"""A stable number for a text, for tables that must recognise it without holding it."""

from __future__ import annotations


def fingerprint(*parts: str) -> int:
    import hashlib  # It loads OpenSSL, which is a tenth of a hook's cost, and most hooks before a call never need it.

    digest = hashlib.blake2b("\0".join(parts).encode("utf-8", "replace"), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)
