"""The user's home and the project's directory, which name a person and mean nothing on another machine."""

from __future__ import annotations

import re
from collections.abc import Iterable

# Where a path can begin: not inside a URL or a relative path, but straight after `file://` or an option such as -I.
_START = r"(?:(?<![\w.~)\]}-])|(?<=\s-[A-Za-z]))"
_END = r"(?![\w@+-]|['.]\w)"


class HomePaths:
    def __init__(self, home: str, roots: Iterable[str], real_home: str = "") -> None:
        """Paths under `roots`, the project's directories, become relative. `real_home` is `home` past any links."""
        home, real_home = home.rstrip("/\\"), real_home.rstrip("/\\")
        homes = sorted({*_spellings(home), *_spellings(real_home)}, key=len, reverse=True)
        inside = sorted({root.rstrip("/\\") for root in roots} - {"", *homes}, key=len, reverse=True)
        self._root = re.compile(rf"{_START}(?:{_either(inside)})(?:/(?=[\w.*])|({_END}))")
        self._home = re.compile(rf"{_START}(?:{_either(homes)}){_END}")
        # Claude Code names its folders after a path, with dashes for punctuation.
        slugs = [re.sub(r"[^A-Za-z0-9]", "-", each) for each in homes if each.count("/") > 1]
        self._slug = re.compile(rf"(?:{_either(slugs)})(?![A-Za-z0-9])")

    def relative(self, text: str) -> str:
        return self._root.sub(lambda found: "" if found[1] is None else ".", text)

    def removed(self, text: str) -> str:
        return self._slug.sub("-HOME", self._home.sub("~", self.relative(text)))


def _spellings(home: str) -> list[str]:
    """A home on Windows is also written with forward slashes, and as Git Bash and WSL mount it."""
    drive = re.fullmatch(r"([A-Za-z]):([\\/].*)", home)
    if not drive:
        return [home] if home else []
    letter, rest = drive[1].lower(), drive[2].replace("\\", "/")
    return [home, home.replace("\\", "\\\\"), f"{drive[1]}:{rest}", f"/mnt/{letter}{rest}", f"/{letter}{rest}"]


def _either(paths: list[str]) -> str:
    """As they are, and as a shell would escape them."""
    spellings = (spelling for path in paths for spelling in (path, re.sub(r"([ '])", r"\\\1", path)))
    return "|".join(map(re.escape, spellings)) or "(?!)"
