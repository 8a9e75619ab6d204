"""Whether a quote is among the words that the user typed, told without keeping those words."""

from __future__ import annotations

import re
from binascii import crc32

FEWEST_WORDS = 3
LONGEST_RULE = 400  # The user is shown this much of a rule, beside their quote.
# Chinese, Japanese and Thai put no space between words, so a quote may start or end at any of their characters.
_UNSPACED = (("\u0e00", "\u0e7f"), ("\u3040", "\u30ff"), ("\u3400", "\u9fff"))


def marks_of(text: str) -> str:
    """One byte for each word, in hex. One word in 256 has the same byte, so none can be recovered."""
    return bytes(crc32(word.encode()) & 0xFF for word in words_of(text)).hex()


def is_among(quote: str, messages: list[str]) -> bool:
    """Whether one message, given by its marks, holds the quote. Case, spacing and punctuation may differ."""
    wanted = bytes.fromhex(marks_of(quote))
    return _length(quote) >= FEWEST_WORDS and any(wanted in bytes.fromhex(marks) for marks in messages)


def overlap(quote: str, text: str) -> bool:
    """Whether either holds the other, word for word."""
    shorter, longer = sorted((" ".join(["", *words_of(each), ""]) for each in (quote, text)), key=len)
    return _length(shorter) >= FEWEST_WORDS and shorter in longer


def words_of(text: str) -> list[str]:
    plain = text.casefold().replace("'", "").replace("’", "")
    if not plain.isascii():
        from unicodedata import normalize

        plain = normalize("NFC", plain)
        if apart := {ord(letter): f" {letter} " for letter in set(plain) if _is_unspaced(letter)}:
            plain = plain.translate(apart)
    return re.findall(r"[^\W_]+", plain)


def _length(quote: str) -> int:
    """A path or a hyphenated name is one word, and so are two unspaced characters."""
    spaced = sum(any(map(str.isalnum, word)) for word in quote.split())
    return max(spaced, sum(map(_is_unspaced, quote)) // 2)


def _is_unspaced(letter: str) -> bool:
    """A regular expression over these ranges would take a hook 4 ms to compile."""
    return any(first <= letter <= last for first, last in _UNSPACED)
