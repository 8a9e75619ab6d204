"""One thing that is wrong, in the words that the bar, the watchdog and doctor all use."""

from __future__ import annotations

NOT_INSTALLED = "NOT INSTALLED"
FILES_MISSING = "FILES MISSING"
DISABLED = "PLUGIN DISABLED"
HOOKS_INACTIVE = "HOOKS INACTIVE"
HOOK_FAULT = "HOOK FAULT"
DB_UNAVAILABLE = "DB UNAVAILABLE"
DB_RESTORED = "DB RESTORED"
DISK_UNWRITABLE = "DISK UNWRITABLE"
METRICS_STALE = "METRICS STALE"
BAD_SETTINGS = "BAD SETTINGS"

PLUGIN_ID = "my-error@my-error-local"


class Problem:
    """`cause` is a few words for the bar, `message` a sentence, and `remedy` the command that mends it."""

    __slots__ = ("cause", "code", "message", "remedy")

    def __init__(self, code: str, cause: str, message: str, remedy: str) -> None:
        self.code, self.cause, self.message, self.remedy = code, cause, message, remedy


def quoted(word: str) -> str:
    """One shell word. shlex.quote would import re."""
    if word and all(c.isalnum() or c in "@%+=:,./_-" for c in word):
        return word
    return "'" + word.replace("'", "'\\''") + "'"


def reinstall(plugin_id: str) -> str:
    return f"claude plugin uninstall {quoted(plugin_id)}; claude plugin install {quoted(plugin_id)}"
