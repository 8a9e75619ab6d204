"""Passwords known by their place: in a URL, or after a program's own short option."""

from __future__ import annotations

from myerror.core.redaction.scanning import (
    ALNUM,
    DIGITS,
    QUOTES,
    gap_end,
    line_before,
    looks_random,
    places,
    run_end,
    run_start,
)
from myerror.core.redaction.values import default_span, first_word, is_reference, opening_quote, value_span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from myerror.core.redaction.scanning import Span

ATTACHED = "attached"  # `-psecret`; after a space comes something else.
VALUE = "value"
PAIR = "pair"  # `user:secret`
# (programs, their options, how the secret is given)
OPTIONS = (
    ("mysql mysqldump mysqladmin mysqlimport mysqlsh mysqlcheck mariadb mariadb-dump 7z 7za unrar", "-p", ATTACHED),
    ("sshpass login mongo mongosh mongodump mongorestore mongoexport mongoimport", "-p", VALUE),
    ("sqlcmd bcp zip unzip mosquitto_pub mosquitto_sub ipmitool", "-P", VALUE),
    ("redis-cli valkey-cli", "-a", VALUE),
    ("ldapsearch ldapadd ldapmodify ldapwhoami add-generic-password", "-w", VALUE),
    ("openssl", "-k -passin -passout", VALUE),
    ("ssh-keygen", "-N", VALUE),
    ("secret", "--body -b", VALUE),
    ("curl", "-b", VALUE),
    ("curl", "-u -su -sSu -fsSu -sLu -sSLu -fsSLu -Lu -ku -sku -iu -vu -U --user --proxy-user", PAIR),
    ("http https", "-a", PAIR),
    ("smbclient rpcclient", "-U", PAIR),
)
_ROWS = [(names.split(), " " + option, form) for names, options, form in OPTIONS for option in options.split()]
_USER_INFO = ALNUM + "-._~%!$&*+,;=:@^#?{}[]()/"
_READS_A_SECRET = ("--password-stdin", "--with-token", "sudo -S", "chpasswd", "secret set", "secret put")
_REACH = 600
_BREAKS = str.maketrans("|;&\n'\"/(`", "\n\n\n\n     ")


def option_values(text: str, lower: str) -> Iterator[Span]:
    for at in places(lower, "identified by "):
        at += len("identified by ")
        if opening_quote(text, at) and not is_reference(text, at):
            yield value_span(text, at)
    if " -" not in text:
        return
    for programs, option, form in _ROWS:
        if option not in text or not any(program in text for program in programs):
            continue
        done = 0
        for at in places(text, option):
            if at >= done and _belongs_to(programs, text, at):
                span = _secret(text, at + len(option), option.strip(), form)
                if span and span[0] < span[1]:
                    done = span[1]
                    yield span


def _belongs_to(programs: list[str], text: str, at: int) -> bool:
    words = _command_before(text, at).split()
    last = max((place for place, word in enumerate(words) if word in programs), default=-1)
    if last < 0:
        return False
    # In `sshpass -p x ssh -p 22`, the second option is ssh's.
    return words[last] != "sshpass" or all(word.startswith("-") for word in words[last + 1 :])


def _command_before(text: str, at: int) -> str:
    """The command up to here. A `;` or `&` counts as its start only beside a space, as one inside a URL is not."""
    piece = text[max(0, at - _REACH) : at].replace("\\\n", " ")
    for quote in QUOTES:  # What is inside a finished string breaks nothing.
        parts = piece.split(quote)
        if len(parts) % 2:
            piece = " ".join(part.replace("; ", " ") if place % 2 else part for place, part in enumerate(parts))
    start = max(piece.rfind(mark) for mark in ("\n", "| ", "; ", "&&", "||"))
    return piece[start + 1 :].translate(_BREAKS)


def _secret(text: str, at: int, option: str, form: str) -> Span | None:
    spaced = text[at : at + 1] in (" ", "=")
    if (spaced and form == ATTACHED) or (not spaced and len(option) > 2):
        return None
    at = gap_end(text, at + spaced)
    word = first_word(text, at)
    is_ports = ":" in word and not word.strip(DIGITS + ":.")
    if is_reference(text, at) and form != PAIR:
        return default_span(text, at)
    if word.startswith(("-", "env:", "file:")) or (is_ports and form != PAIR):
        return None
    start, end = value_span(text, at)
    if option == "-b" and word.endswith((".txt", ".jar")):
        return None
    if form != PAIR:
        return start, end
    user, colon, password = text[start:end].partition(":" if ":" in text[start:end] else "%")
    if not colon or is_reference(text, start + len(user) + 1 if password else start):
        return None
    if not password:
        return start, start + len(user)
    # With quotes inside the word, only the whole of it can go.
    return (start if "'" in user or '"' in user else start + len(user) + 1), end


def piped_secrets(text: str) -> Iterator[Span]:
    """What `echo` hands to a program that reads a secret."""
    for reader in _READS_A_SECRET:
        for at in places(text, reader) if reader in text else ():
            line = line_before(text, at, _REACH)
            feeder = line.rpartition("|")[0]
            for echo in ("echo -n ", "echo ", "printf %s ", "printf '%s' ", "printf "):
                if echo in feeder:
                    start = at - len(line) + feeder.rindex(echo) + len(echo)
                    span = value_span(text, start)
                    if not is_reference(text, start) and not text[span[1] : at - len(line) + len(feeder)].strip("'\" "):
                        yield span
                    break


def url_passwords(text: str) -> Iterator[Span]:
    """The password in `scheme://user:password@host`, or a token that stands for both."""
    if "@" not in text:
        return
    for at in places(text, "@tcp("):  # Go's MySQL address has no scheme.
        password = text[run_start(text, at, ALNUM + "-._~%!$*+^#:[]") : at].partition(":")[2]
        if password and not is_reference(text, at - len(password)) and password != "%s":
            yield at - len(password), at
    for at in places(text, "://"):
        at += len("://")
        following = text.find("://", at)
        url = text[at : following if following >= 0 else len(text)]
        url = url[: run_end(url, 0, _USER_INFO + _foreign_letters(url))]
        first = url.find("@")
        if first < 0:
            continue
        # A password may hold `@`, but so may the path after a host.
        host_end = run_end(url, first, ALNUM + "-._~%!$*+=@^#:")
        is_host = any(mark in url[first:host_end] for mark in ".:") or "/@" in url
        user, colon, password = url[: url.rfind("@", 0, host_end if is_host else len(url))].partition(":")
        is_port = password.partition("/")[0].isdigit() and "/" in password
        if any(mark in user for mark in "/?[") or is_port:
            continue
        if colon and password and not is_reference(text, at + len(user) + 1):
            yield at + len(user) + 1, at + len(user) + 1 + len(password)
        if looks_random(user, 20) and "$" not in user:
            yield at, at + len(user)


def _foreign_letters(text: str) -> str:
    return "" if text.isascii() else "".join(letter for letter in set(text[:200]) if letter.isalpha())
