"""The user's settings, and the values that each may take."""

from __future__ import annotations

from myerror.core.inputs import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SHADOW = "SHADOW"
ENFORCE = "ENFORCE"

_OFF_ON = ("off", "on")
_ON_OFF = ("on", "off")

# Name: (choices with the default first, meaning).
CHOICES: dict[str, tuple[tuple[str, ...], str]] = {
    "mode": ((SHADOW, ENFORCE), "Whether a matching guard is only recorded, or denies the call"),
    "enforce_only": (("all", "reviewed"), "Which guards deny in ENFORCE"),
    "rules": (_ON_OFF, "Whether rules and reviewed guards act at a call"),
    "listen": (_ON_OFF, "Whether Claude is asked to record the rules that you state"),
    "stop_review": (("attended", "always", "off"), "When Claude is asked to review what it just got wrong"),
    "one_token_gate": (_ON_OFF, "Learn and guard one-token corrections"),
    "convention_gate": (_ON_OFF, "Learn and guard conventions"),
    "facts": (("tell", "deny", "off"), "Whether facts are told, also deny a call in ENFORCE, or are not used"),
    "mask_emails": (_OFF_ON, "Redact e-mail addresses too"),
    "mask_ips": (_OFF_ON, "Redact IP addresses too"),
}
PATTERNS = "redact_patterns"
PATTERNS_MEANING = "Your own regular expressions for secrets"
EXCLUDE = "exclude"
EXCLUDE_MEANING = "Directories whose sessions are never stored"

# Whoever mistypes one of these wanted something other than the default, and the other value is the careful one.
_CAREFUL = {"enforce_only": "reviewed", "mask_emails": "on", "mask_ips": "on"}
_PRIVACY_SETTINGS = (PATTERNS, EXCLUDE, "mask_emails", "mask_ips")
_PRIVACY_WORDS = ("redact", "mask", "exclu", "pattern", "secret", "priva", "scrub", "ignor")
_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


def choice(name: str, typed: object) -> str:
    """The value of setting `name` that `typed` stands for."""
    choices = CHOICES[name][0]
    wanted = str(typed).strip().lower()
    for value in choices:
        if value.lower() in (wanted, _SYNONYMS.get(wanted)):
            return value
    raise InputError(f"{name} must be {' or '.join(choices)}, not {typed!r}")


def asks_for_privacy(key: str) -> bool:
    """Whether a key is, or may have been meant as, a setting that keeps something from being stored."""
    from difflib import get_close_matches

    key = key.lower()
    return any(word in key for word in _PRIVACY_WORDS) or bool(get_close_matches(key, _PRIVACY_SETTINGS, cutoff=0.75))


class Settings:
    """The stored settings. A wrong value costs only itself, and is named in `problems`.

    `unsafe_to_store` is true when the user asked to keep something private and we cannot tell what.
    `real_path` gives the directory that an entry of `exclude` stands for on this machine.
    """

    __slots__ = ("_real_path", "exclude", "patterns", "problems", "unsafe_to_store", "values")

    def __init__(self, stored: dict[str, object] | None = None, real_path: Callable[[str], str] = str) -> None:
        stored = stored or {}
        self.problems: list[str] = []
        self.unsafe_to_store = False
        self._real_path = real_path
        self.values = {name: self._choice(name, stored.get(name)) for name in CHOICES}
        self.patterns = self._private_list(PATTERNS, stored.get(PATTERNS), _check_pattern)
        self.exclude = self._private_list(EXCLUDE, stored.get(EXCLUDE), _check_directory)
        for key in stored:
            # JSON has no comments, so people write them under keys such as "//" and "_note".
            if key not in self.values and key not in (PATTERNS, EXCLUDE) and not key.startswith(("/", "_", "#", "$")):
                self.problems.append(f"there is no setting {key!r:.60}")
                self.unsafe_to_store |= asks_for_privacy(key)

    def _choice(self, name: str, typed: object) -> str:
        default = CHOICES[name][0][0]
        try:
            return default if typed is None else choice(name, typed)
        except InputError as error:
            self.problems.append(f"{error}, so it is taken as {_CAREFUL.get(name, default)}")
            return _CAREFUL.get(name, default)

    def _private_list(self, name: str, typed: object, check: Callable[[str], None]) -> list[str]:
        """The entries that can be used. One text stands for a list of one."""
        usable = []
        for entry in typed if isinstance(typed, list) else [] if typed is None else [typed]:
            try:
                if not isinstance(entry, str):
                    raise InputError(f"{entry!r:.60} is not text")
                check(entry)
                usable.append(entry)
            except InputError as error:
                self.problems.append(f"{name}: {error}")
                self.unsafe_to_store = True
        return usable

    @property
    def mode(self) -> str:
        return self.values["mode"]

    def enforces(self, *, automatic: bool) -> bool:
        return self.mode == ENFORCE and not (automatic and self.values["enforce_only"] == "reviewed")

    def gate_is_on(self, source: str) -> bool:
        return self.values.get(f"{source}_gate") != "off"

    def excludes(self, path: str) -> bool:
        """Whether `path` is at or under an entry of `exclude`."""
        if not self.exclude:
            return False
        from fnmatch import fnmatchcase

        inside = self._real_path(path).replace("\\", "/") + "/"
        tops = [self._real_path(entry).replace("\\", "/").rstrip("/") + "/" for entry in self.exclude]
        return any(inside.startswith(top) or fnmatchcase(inside, f"{top}*") for top in tops)

    def redact(self, text: str) -> str:
        from myerror.core.redaction.secrets import redact

        values = self.values
        return redact(text, self.patterns, emails=values["mask_emails"] == "on", ips=values["mask_ips"] == "on")


def _check_pattern(pattern: str) -> None:
    from myerror.core.redaction.secrets import check_pattern

    check_pattern(pattern)


def _check_directory(entry: str) -> None:
    if "\0" in entry or not (entry.startswith(("/", "~", "*", "\\\\")) or entry[1:2] == ":"):
        raise InputError(f"{entry!r} is not a full path; start it with / or ~")
