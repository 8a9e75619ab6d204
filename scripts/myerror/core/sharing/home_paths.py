"""Paths that would name a person, or mean nothing on another machine."""

from __future__ import annotations

import re
from collections.abc import Iterable

# Where a path can begin: not inside a URL or a relative path, but straight after `file://` or an option such as -I.
_START = r"(?:(?<![\w.~)\]}-])|(?<=\s-[A-Za-z]))"
_END = r"(?![\w-]|\.\w)"
_NAME = r"[\w@+-]+(?:['.][\w@+-]+)*"
_ANYONE = (
    rf"(?:(?:/var|/usr|/export|/mnt/[a-z]|/[a-z])?/(?:home|Users)/(?!linuxbrew\b|Shared\b){_NAME}|/root{_END}"
    rf"|[A-Za-z]:[\\/]+(?i:Users)[\\/]+{_NAME}(?: {_NAME}(?=[\\/]))?)"
)


class HomePaths:
    def __init__(self, home: str, roots: Iterable[str]) -> None:
        """`roots` are the project's directories; paths under them become relative."""
        home = home.rstrip("/\\")
        inside = sorted({root.rstrip("/\\") for root in roots} - {"", home}, key=len, reverse=True)
        self._root = re.compile(rf"{_START}(?:{_either(inside)})(?:/(?=[\w.*])|({_END}))")
        self._home = re.compile(rf"{_START}(?:(?:{_either([home] if home else [])}){_END}|{_ANYONE})")
        # Claude Code names its folders after a path, with dashes for punctuation.
        slugs = [re.sub(r"[^A-Za-z0-9]", "-", home)] if home.count("/") > 1 else []
        self._slug = re.compile(rf"(?:{_either(slugs)})(?![A-Za-z0-9])")

    def relative(self, text: str) -> str:
        return self._root.sub(lambda found: "" if found[1] is None else ".", text)

    def removed(self, text: str) -> str:
        return self._slug.sub("-HOME", self._home.sub("~", self.relative(text)))


def _either(paths: list[str]) -> str:
    """As they are, and as a shell would escape them."""
    spellings = (spelling for path in paths for spelling in (path, re.sub(r"([ '])", r"\\\1", path)))
    return "|".join(map(re.escape, spellings)) or "(?!)"
