"""The user's settings, and the values that each may take."""

from __future__ import annotations

from myerror.core.errors import InputError

SHADOW = "SHADOW"
ENFORCE = "ENFORCE"

_OFF_ON = ("off", "on")
_ON_OFF = ("on", "off")

# Name: (choices with the default first, meaning).
CHOICES: dict[str, tuple[tuple[str, ...], str]] = {
    "mode": ((SHADOW, ENFORCE), "Whether a matching guard is only recorded, or denies the call"),
    "enforce_only": (("all", "reviewed"), "Which guards deny in ENFORCE"),
    "stop_review": (("attended", "always", "off"), "When Claude is asked to review what it just got wrong"),
    "one_token_gate": (_ON_OFF, "Learn and guard one-token corrections"),
    "convention_gate": (_ON_OFF, "Learn and guard conventions"),
    "mask_emails": (_OFF_ON, "Redact e-mail addresses too"),
    "mask_ips": (_OFF_ON, "Redact IP addresses too"),
}
PATTERNS = "redact_patterns"
PATTERNS_MEANING = "Your own regular expressions for secrets"

_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


def choice(name: str, typed: object) -> str:
    """The value of setting `name` that `typed` stands for."""
    choices = CHOICES[name][0]
    wanted = str(typed).strip().lower()
    for value in choices:
        if value.lower() in (wanted, _SYNONYMS.get(wanted)):
            return value
    raise InputError(f"{name} must be {' or '.join(choices)}, not {typed!r}")


class Settings:
    __slots__ = ("patterns", "values")

    def __init__(self, stored: dict[str, object] | None = None) -> None:
        stored = stored or {}
        self.values = {
            name: choice(name, stored[name]) if name in stored else choices[0] for name, (choices, _) in CHOICES.items()
        }
        patterns = stored.get(PATTERNS, [])
        if not isinstance(patterns, list) or not all(isinstance(pattern, str) for pattern in patterns):
            raise InputError(f"{PATTERNS} must be a list of regular expressions")
        self.patterns: list[str] = patterns

    @property
    def mode(self) -> str:
        return self.values["mode"]

    def enforces(self, *, automatic: bool) -> bool:
        return self.mode == ENFORCE and not (automatic and self.values["enforce_only"] == "reviewed")

    def gate_is_on(self, source: str) -> bool:
        return self.values.get(f"{source}_gate") != "off"

    def redact(self, text: str) -> str:
        from myerror.core.redact import redact

        values = self.values
        return redact(text, self.patterns, emails=values["mask_emails"] == "on", ips=values["mask_ips"] == "on")
