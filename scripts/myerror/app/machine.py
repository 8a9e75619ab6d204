"""The shell, the system and the disk as they are now. `core/facts/past.py` answers the same questions for a scan."""

from __future__ import annotations

import os
import sys

from myerror.core.facts.table import MACOS, WINDOWS, ZSH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.model import Call


def system() -> str:
    if sys.platform in ("win32", "msys", "cygwin") or os.environ.get("MSYSTEM") or os.environ.get("OS") == "Windows_NT":
        return WINDOWS
    return MACOS if sys.platform == "darwin" else "other"


class Present:
    def has_trait(self, call: Call, trait: str) -> bool | None:
        if trait != ZSH:
            return system() == trait
        # The client runs the user's shell if that is one of these two, and otherwise one that it finds.
        shell = os.environ.get("CLAUDE_CODE_SHELL") or os.environ.get("SHELL", "")
        return True if "zsh" in shell else False if "bash" in shell else None

    def lacks(self, call: Call, here: str, path: str) -> bool:
        folder = os.path.join(call.root, here)
        return os.path.isdir(folder) and not os.path.lexists(os.path.join(folder, path))

    def has_from_top(self, call: Call, here: str, path: str, *, is_entered: bool) -> bool:
        return os.path.lexists(os.path.join(call.root, path))

    def seen_at(self, path: str) -> float:
        """Nothing is remembered, since the disk itself can be asked."""
        return 0.0


def size_of(root: str, path: str) -> int:
    try:
        return os.path.getsize(os.path.join(root, path))
    except (OSError, ValueError):
        return 0
