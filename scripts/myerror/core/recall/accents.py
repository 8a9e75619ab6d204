"""Spelling as a plain keyboard would have it."""

from __future__ import annotations

_PLAIN = {"’": "'", "‘": "'", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "ß": "ss", "œ": "oe"}
_PLAIN |= {"—": " - ", "–": " - ", "¿": "", "¡": ""}


def unaccented(text: str) -> str:
    """Drop accents and straighten quotes. Case is kept."""
    if text.isascii():
        return text
    from unicodedata import combining, normalize

    table = {
        ord(letter): _PLAIN.get(letter, "".join(part for part in normalize("NFKD", letter) if not combining(part)))
        for letter in set(text)
    }
    return text.translate(table)
