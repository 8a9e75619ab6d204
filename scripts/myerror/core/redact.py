"""Take the secrets out of a text, and leave the rest of it as it is."""

from __future__ import annotations

from myerror.core.redaction import scanning
from myerror.core.redaction.fields import named_values
from myerror.core.redaction.keys import private_keys, vendor_keys
from myerror.core.redaction.logins import option_values, piped_secrets, url_passwords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

PLACEHOLDER = scanning.PLACEHOLDER
_MOST_PASSES = 4


def redact(text: str, patterns: Sequence[str] = (), *, emails: bool = False, ips: bool = False) -> str:
    """`patterns` are the user's own regular expressions. Only they and the two masks import `re`."""
    for _ in range(_MOST_PASSES):  # One replacement can bring another secret's name and value together.
        redacted = _without_secrets(text)
        if patterns or emails or ips:
            redacted = _masked(redacted, patterns, emails and "@" in redacted, ips)
        if redacted == text:
            break
        text = redacted
    return text


def check_pattern(pattern: str) -> None:
    """Raise InputError unless this is fit to be one of the user's patterns."""
    from myerror.core.redaction.patterns import check

    check(pattern)


def _without_secrets(text: str) -> str:
    lower = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    spans = [
        *vendor_keys(text),
        *private_keys(text),
        *named_values(text, lower),
        *option_values(text, lower),
        *piped_secrets(text),
        *url_passwords(text),
    ]
    pieces: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if start < end and (start > done or not pieces):
            pieces += [text[done:start], PLACEHOLDER]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def _masked(text: str, patterns: Sequence[str], emails: bool, ips: bool) -> str:
    if not (patterns or emails or ips):
        return text
    from myerror.core.redaction.patterns import EMAIL, IP, mask

    for pattern in (*patterns, *[EMAIL] * emails, *[IP] * ips):
        text = mask(text, pattern)
    return text
