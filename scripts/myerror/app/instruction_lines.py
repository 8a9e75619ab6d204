"""Finding the line of an instruction file that sends Claude into a mistake."""

from __future__ import annotations

import os
import re

from myerror.app import instruction_files
from myerror.core.sanitize import sanitize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from myerror.core.specs import MistakeSpec

_MOST_FILES = 44
_MOST_BYTES = 200_000
# A line that warns against the command is not its cause.
_WARNING = r"(?i)\b(?:never|not|don.t|doesn.t|avoid|instead|no longer|deprecated|wrong|fails?|removed)\b"
_COMMAND_START = r"(?:^\s*(?:[-*$>]\s+)?|`|&& |\b[Rr]un:? |: )"
_END = r"(?![\w:/-]|\.\w)"


class Instructions:
    def __init__(self, root: str) -> None:
        paths = [*instruction_files.in_folder(root)[:_MOST_FILES], *instruction_files.users_own()[:1]] if root else []
        self._texts = {_as_shown(path, root): text for path in paths if (text := _read(path))}

    def hold(self, word: str) -> bool:
        return any(word in text for text in self._texts.values())

    def remark_on(self, spec: MistakeSpec | None) -> str:
        """What Claude is told of such a line."""
        where = self.line_with(spec)
        return f"({sanitize(where)} names it, and may be out of date.)" if where else ""

    def line_with(self, spec: MistakeSpec | None) -> str:
        """`FILE:LINE` of the first line that holds the mistake's command or path, or ""."""
        words, is_path = _sought(dict(spec or {}))
        if not words or not self.hold(words[-1]):
            return ""
        if is_path:
            expression = rf"(?<![\w/.~-])(?:\./)?{re.escape(words[0])}{_END}"
        else:
            expression = _COMMAND_START + rf"{_END}[^`]*?(?<![\w-])".join(map(re.escape, words)) + _END
        for name, text in self._texts.items():
            for number, line in enumerate(text.split("\n"), 1):
                is_held = words[-1] in line and re.search(expression, line[:1000]) and not re.search(_WARNING, line)
                if is_held and not (spec and spec.get("place") and "cd " in line):
                    return f"{name}:{number}"
        return ""


def _sought(spec: dict[str, Any]) -> tuple[list[str], bool]:
    """The words to look for, in order, and whether they are a path."""
    if "path" in spec and spec["cause"] == "path_not_found":
        return [spec["path"]], True
    if "words" in spec:
        return [" ".join(spec["words"])], False
    wrong = [spec[key] for key in ("word", "option", "value", "module") if key in spec]
    return ([" ".join(spec["lead"]), *wrong] if wrong and spec.get("lead") else wrong), False


def _as_shown(path: str, root: str) -> str:
    for folder, short in ((os.path.join(root, ""), ""), (os.path.expanduser(f"~{os.sep}"), "~/")):
        if path.startswith(folder):
            return short + path[len(folder) :].replace(os.sep, "/")
    return path


def _read(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read(_MOST_BYTES)
    except OSError:
        return ""
