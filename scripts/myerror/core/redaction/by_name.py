"""Secrets known by the name in front of them: in variables, options, headers, queries, JSON, YAML and XML.

Expressions are kept as text, so that `re` compiles only those that a text calls for.
"""

from __future__ import annotations

import re

from myerror.core.inputs import OMITTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Span = tuple[int, int]

PASSWORD = "password"  # Any word can be its value.
TOKEN = "token"  # Often also a word of prose or an ordinary variable.
HEADER = "header"  # Its value runs to the end of the line.
DOUBTFUL = "doubtful"  # Secret as a query parameter, or if its value looks generated.

_PASSWORDS = "password passwd passphrase passcode pass pwd _pw secret secrets psk mnemonic"
FOREIGN_PASSWORDS = "senha contraseña contrasena passwort kennwort wachtwoord hasło lösenord пароль"
# The last word of a name, and its kind.
ENDINGS = {
    **dict.fromkeys(f"{_PASSWORDS} {FOREIGN_PASSWORDS}".split(), PASSWORD),
    **dict.fromkeys(
        ("token", "key", "auth", "credential", "credentials", "creds", "bearer", "_pat", "jwt", "otp"), TOKEN
    ),
    **dict.fromkeys(("authorization", "cookie"), HEADER),
    **dict.fromkeys(("sig", "signature", "salt", "_sas", "access_code"), DOUBTFUL),
}
# What a `key` must be qualified by, outside an environment variable: not `sort_key` or `primary_key`.
_SECRET_KEY = (
    r"(?:api|access|secret|private|auth|signing|encryption|licen[sc]e|master|account|client|app|subscription|session"
    r"|admin|service|role|deploy|ssh|shared|consumer|stripe|openai|anthropic|aws|jwt|hmac|webhook)[_-]*$"
)
_LOOKUP_KEY = r"(?:sort|cache|primary|foreign|partition|idempotency|object|s3|public|row)[_-]$|[^_-]$"
_NOT_SECRET = r"^--(?:no|with)-|(?:bypass|compass|oldpwd|(?:first|second|render|proxy)_pass|oauth)$"
_SWITCH = r"-*(?:skip|no|disable|enable|use|require|allow|bypass|has|is|mock|max|min|show)[_-]"
_ABOUT_A_SECRET = (
    r"(?:file|path|dir|ur[li]|name|id|length|type|limit|count|ttl|stdin|endpoint|host|mode|method|provider|header"
    r"|issuer|audience|algorithm|expiry|timeout|seconds|enabled|disabled|required|policy|prefix|store|helper)$"
)
_A_CHOICE = r"[_-](?:domain|backend|hashers?|engine|driver|manager|region|port|format|scheme|strategy|samesite|rounds)$"
_HOLDS_A_SECRET = r"[_-]?(?:base|data|value|confirmation|prod|string|b64|base64|hex)"

_OPENING = r"""\\?['"](?!\s|\Z|[,;)|\]}](?:[ \n";]|\Z))"""  # The quote in `grep "TOKEN=" file` closes instead.
_BARE = r"""(?:[^\s;&|<>()`\x1b'"\\]|\\(?!["nr\n]|'(?:[\s;&|<>()`]|\Z)).)"""
_STRING = r"""'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\".*?\\"|\\'.*?\\'"""
_AFTER_A_STRING = " \t\r\n;&|<>()`\x1b,:.]}\\"
_REFERENCE = (
    r"\\?(?:\$[({]|\$env:|\$(?:[A-Z_][A-Z0-9_]*|\d)(?![^\s;&|<>()`,:.\]}\\'\"/@]))|`|\{\{|#\{|%\(|\.\.\.|op://"
    r"|os\.environ|process\.env|import\.meta\.|self\.|this\.|<[^\W\d][\w .-]{0,38}>|\{[^\W\d][\w .-]{0,38}\}|%\w{1,38}%"
)
_SWITCH_VALUES = "0 1 true false yes no on off none null nil undefined enabled disabled %s %q %v ? [redacted]"
_HARMLESS = frozenset(_SWITCH_VALUES.split())
_PATH = (
    r"(?:~|\.\.?|/(?:[a-z]+|Users|Library|Volumes)|[A-Z]:)[/\\][\w./\\@*-]*"
    r"|[\w./-]+\.(?:json|pem|key|p8|p12|pfx|jks|crt|pub|env|txt|ya?ml|toml)"
)
_AFTER_A_NAME = r"""(?P<quote>\\?['"]\]?)?(?P<gap>(?:[ \t]|\\\n)*)(?P<mark>:=|=>|:-|==|::|[=:>]|,(?= ?['"]))?[ \t]*"""
_SCHEME = r"(?i)\\?['\"]?(?:bearer|basic|token|digest|negotiate|ntlm|apikey|bot) +"
_PROSE = """a an and are argument as at be but by can expired flag flags for from has here if in instead invalid is it
missing must needs not of on only option optional or parameter required requires so that the then to was when which will
with without any bool boolean bytes int integer number str string secretstr text unknown read write header
before after first once again until unless while each every always never rather using via"""
NOT_VALUES = frozenset(_PROSE.split())
_STAND_INS = frozenset(
    ("test", "mock", "fake", "dummy", "stub", "placeholder", "local", "basic", "oauth", "oidc", "sso")
)


def lowered(text: str) -> str:
    return text.replace("İ", "i").lower()  # It is the one letter whose lower case is longer.


class Value:
    """The shell word or string that starts at one place of a text."""

    def __init__(self, text: str, at: int) -> None:
        self.text, self.at = text, at
        self.quote = found_at(_OPENING, text, at) if text[at : at + 1] in "\\'\"" else ""
        self.start = at + len(self.quote)
        self.word = found_at(_BARE + "{0,100}", text, self.start).rstrip(",.:}")  # It is enough to judge the value by.

    def is_harmless(self) -> bool:
        """A variable, a stand-in such as `<token>`, a switch or a path: it may show where a secret is, and no more."""
        word = self.word
        if word.lower() in _HARMLESS or (word and not word.strip("*…•")) or self.text.startswith(OMITTED, self.start):
            return True
        if self.quote != "'" and word[:1] == "$" and re.fullmatch(r"\$[a-z_][a-z0-9_]*(?:[/@:].*)?", word):
            return True
        if not word.isalnum() and found_at(_REFERENCE, self.text, self.start):
            return True
        return ("/" in word or "." in word or "\\" in word) and re.fullmatch(_PATH, word) is not None

    def secret(self) -> Span | None:
        """Its span, unless it is harmless. A reference may bring a secret of its own: `${PW:-hunter2}`."""
        if not self.is_harmless():
            return self.span()
        lead = found_at(r"\$\{\w+:[-=](?=[^}]{1,100}\})", self.text, self.start) if self.word[:2] == "${" else ""
        at = self.start + len(lead)
        return (at, self.text.index("}", at)) if lead and not Value(self.text, at).is_harmless() else None

    def span(self) -> Span:
        """Replacing the span leaves every other quote paired as it was."""
        text, end = self.text, self.at
        if self.quote:
            string = found_at(_STRING, text, self.at)
            end += len(string)
            after = text[end : end + 1]
            if not string or ("\n" in string and after not in _AFTER_A_STRING):
                return self.start, _line_end(text, self.start)
            if after in _AFTER_A_STRING + "'\"" and not text.startswith(("\\''", "\"'\"'"), end):
                return self.start, end - len(self.quote)
        inside = r"[^\n%s]" if self.quote else r"[^\s%s]"
        joined = "|".join(rf"{quote}(?![\s,:$;)|\]}}]){inside % quote}{{0,500}}{quote}" for quote in "'\"")
        end += len(found_at(rf"(?:{_BARE}|(?<=[^\s=])(?:{joined}))*", text, end))
        word = text[self.at : end]
        return self.at, self.at + len(word.rstrip(",}" if "[" in word else ",}]"))

    def rest_of_setting(self) -> Span:
        """A line of a settings file is not shell, so its value may hold `&`, `<` or `(`."""
        line = self.text[self.at : self.at + 200].partition("\n")[0].rstrip()
        start, end = self.span()
        return (start, end) if re.search(r"""[ '"`\\]|&&|[;,]$""", line) else (start, max(end, self.at + len(line)))

    def rest_of_line(self) -> Span:
        """It stops short of a quote that it does not close."""
        line = self.text[self.at : _line_end(self.text, self.at)]
        for quote in "'\"":
            if line.count(quote) % 2:
                line = line[: line.rindex(quote)]
        return self.at, self.at + len(line.rstrip("\\ "))

    def is_code(self, *, is_argument: bool = False) -> bool:
        """A call, an index or a variable's name."""
        head = self.word.partition("[")[0]
        if self.quote or not head.replace(".", "_").isidentifier():
            return False
        if self.text.startswith(("(", "["), self.at + len(head)):
            return True
        is_named_secret = ("." in head or "_" in head) and head.lower().endswith(tuple(ENDINGS))
        return not looks_random(head, 1) and (is_argument or is_named_secret)


def looks_random(word: str, shortest: int) -> bool:
    """Long enough, and mixing letters with digits, as words do not."""
    return len(word) >= shortest and bool(re.search("[0-9]", word) and re.search("[A-Za-z]", word))


def is_opaque(word: str) -> bool:
    """Generated rather than written, and not a path or a commit hash."""
    if len(word) < 20 or re.fullmatch(r"[0-9a-f]{40}|[/~.].*", word):
        return False
    return looks_random(max(re.split(r"[/_.,=:-]", word), key=len), 12)


def found_at(expression: str, text: str, at: int) -> str:
    match = re.compile(expression).match(text, at)
    return match[0] if match else ""


def _line_end(text: str, at: int) -> int:
    return at + len(found_at(r"[^\r\n]*", text, at))


def secrets(text: str) -> Iterator[Span]:
    lower = lowered(text)
    for ending in [ending for ending in ENDINGS if ending in lower]:
        done = 0
        for match in re.finditer(ending, lower):
            at, after = match.span()
            if at < done or text[after : after + 1].islower():
                continue
            start = at - len(found_at(r"[A-Za-z0-9_-]*", text[max(0, at - 100) : at][::-1], 0))
            end = after + len(found_at(r"[A-Za-z0-9_-]{0,60}", text, after))
            kind = _kind_of(text[start:end], ending, text[after:end])
            span = _Field(text, start, end, kind).secret() if kind else None
            if span and span[0] < span[1]:
                done = span[1]
                yield span


def _kind_of(name: str, ending: str, rest: str) -> str:
    """The kind of `name`, which holds the word `ending` and then `rest`; "" if its value is no secret."""
    lower, is_variable = name.lower(), name.isupper()
    if name == "PWD" or re.search(_NOT_SECRET, lower):
        return ""
    if rest.strip("0123456789") and not _may_follow(name, ending, rest):
        return ""
    if re.match(_SWITCH, lower):
        return DOUBTFUL
    if ending == "key":
        qualifier = lower[: len(lower) - len(rest) - len(ending)].lstrip("-")
        if re.search(_SECRET_KEY, qualifier) or (is_variable and qualifier.endswith("_")):
            return TOKEN
        return "" if re.search(_LOOKUP_KEY, qualifier) else DOUBTFUL
    return TOKEN if lower in ("pass", "pwd", "secrets") else ENDINGS[ending]


def _may_follow(name: str, ending: str, rest: str) -> bool:
    """`API_KEY_STAGING` and `secretValue` hold a secret. `TOKEN_FILE` and `KEY_COUNT` are only about one."""
    if not name.isupper():
        return rest[0] != rest[0].lower().strip("_-") and re.fullmatch(_HOLDS_A_SECRET, rest.lower()) is not None
    if re.search(_A_CHOICE, rest.lower()):
        return False
    if ending == "secret":
        return True
    is_about = re.search(_ABOUT_A_SECRET, rest.lower()) or name.startswith(("KEY_", "PASS_", "AUTH_", "JWT_"))
    return rest[0] in "_-" and not is_about


class _Field:
    """A secret's name and what follows it. Each way of writing the two says whether that is its value."""

    def __init__(self, text: str, start: int, end: int, kind: str) -> None:
        self.name, self.kind = text[start:end], kind
        self.before = text[max(0, start - 80) : start].rpartition("\n")[2]
        after = re.compile(_AFTER_A_NAME).match(text, end)
        assert after  # Every part of it is optional.
        self.is_quoted = bool(after["quote"]) and self.before.endswith(after["quote"].rstrip("]"))
        self.mark = after["mark"] or ""
        self.is_tight = not after["gap"]
        self.is_followed = self.is_quoted or (not after["quote"] and after.end() > end)
        self.value = Value(text, after.end())

    def secret(self) -> Span | None:
        value, mark, name = self.value, self.mark, self.name
        if self.before.endswith("name: ") or value.text.startswith(("|", ">"), value.at):
            return self._on_next_line()
        if not self._has_value():
            return None
        if value.is_harmless():
            return value.secret() if self.kind != DOUBTFUL else None
        if mark != "=" and (name == "PASS" or self.before.endswith("/")):  # A test's verdict, or `/etc/passwd`.
            return None
        return self._by_mark()

    def _has_value(self) -> bool:
        """A comparison gives none, and a comma gives one only in a list of arguments."""
        if self.mark == ",":
            return self.is_quoted and self.name.startswith("--")
        return self.is_followed and self.mark not in ("==", "::")

    def _by_mark(self) -> Span | None:
        mark = self.mark
        if not self.is_quoted and mark == "=" and self.is_tight:
            return self._assigned()
        if not self.is_quoted and mark == ":" and self.kind == HEADER:
            return self._header()
        return {"": self._following, ":-": self._default, ">": self._element}.get(mark, self._setting)()

    def _assigned(self) -> Span | None:
        """`NAME=value`."""
        value, name, before = self.value, self.name, self.before
        word, text, at = value.word, value.text, value.at
        if text[at - 1] != "=" and not looks_random(word, 8):
            return None
        if (self.kind == DOUBTFUL and not self._is_key_after_all()) or (self.kind == TOKEN and word in _STAND_INS):
            return None
        is_argument = before.endswith(("(", ", ")) or text.startswith(",", at + len(word))
        if not name.isupper() and value.is_code(is_argument=is_argument):
            return None
        if not value.quote and re.search(r"""(?:-e|--env|echo|export|--build-arg|--set) +['"]$""", before):
            whole = found_at(rf"""[^='"\n]*(?={before[-1]})""", text, at)
            if whole:
                return at, at + len(whole)
        return value.span() if before else value.rest_of_setting()

    def _is_key_after_all(self) -> bool:
        word = self.value.word
        is_key = (self.name.isupper() or self.name.endswith("_key")) and looks_random(word, 8)
        return is_key or is_opaque(word) or (self.before.endswith(("?", "&")) and len(word) >= 8)

    def _setting(self) -> Span | None:
        """`name: value` and `name = value`, which prose and code have too: `Unexpected token: }`."""
        value, name, word = self.value, self.name, self.value.word
        if self.kind == DOUBTFUL:
            return value.span() if name.lower().endswith("key") and is_opaque(word) else None
        in_prose = self.before.rstrip()[-1:].isalpha() and name.lower() in ENDINGS and not self.is_quoted
        if value.quote:
            is_given = not in_prose or "=" in self.mark or self.kind == PASSWORD or looks_random(word, 8)
            return value.span() if is_given else None
        return None if self._is_prose_or_code() else self._bare_setting(in_prose)

    def _is_prose_or_code(self) -> bool:
        word = self.value.word
        if not word.strip("[]{}|>-!") or word.lower() in NOT_VALUES or word[0] in "[{" or self.value.is_code():
            return True
        is_copied = self.before.endswith(("self.", "this.")) or word == self.name
        return "=" in self.mark and word.isidentifier() and is_copied

    def _bare_setting(self, in_prose: bool) -> Span | None:
        value, word, lead = self.value, self.value.word, self.before.rstrip()
        is_password, end = self.kind == PASSWORD, value.at + len(word)
        if is_password and not lead and value.rest_of_setting()[1] > end + 1:
            return value.rest_of_setting()
        is_doubted = in_prose and not is_password
        if (self._ends_setting(end) and not is_doubted) or looks_random(word, 8 if is_doubted else 5):
            return value.span()
        is_indented_yaml = self.before and not lead and "=" not in self.mark  # Such a value may hold spaces.
        return value.rest_of_line() if is_password and is_indented_yaml else None

    def _ends_setting(self, end: int) -> bool:
        """Whether the line, or an item of a mapping, ends at this offset."""
        rest = self.value.text[end : end + 3].lstrip(" ")
        ends_line = rest[:1] in "\r\n#'\"" or rest.startswith("\\n")
        return ends_line or (rest[0] in ",}" and self.before.rstrip().endswith(("{", ",", '"')))

    def _following(self) -> Span | None:
        """`--token value`, `PASSWORD 'value'` and `config set api_key value`."""
        value, name, word = self.value, self.name, self.value.word
        if self.kind == DOUBTFUL or (not value.quote and (word[:1] in "-" or word.lower() in NOT_VALUES)):
            return value.span() if name == "--key" and is_opaque(word) else None
        if name == "--secret" and re.match(r"(?:id|src|source|type)=", word):  # Docker names the secret's file.
            return None
        is_option = name.startswith("-") and not self.before.endswith(("'", '"'))
        if not self._introduces_value(is_option=is_option):
            return None
        start, end = value.span()
        ends_sentence = not is_option and value.text[end - 1] == "."
        return start, end - 1 if ends_sentence else end

    def _introduces_value(self, *, is_option: bool) -> bool:
        """Whether the word after the name is its value, although no mark stands between them."""
        name, word, kind, before = self.name, self.value.word, self.kind, self.before
        signs = (
            is_option and (kind == PASSWORD or name[1] == "-" or looks_random(word, 8)),
            name.lower() == "password" and (self.value.quote or re.search(r"machine .* login \S+ $", before)),
            re.search(r"\b(?:set|setx|ENV) (?:-\S+ )?\S*$", before) and re.search(r"[_.]", before[-1:] + name),
            is_opaque(word) and kind != HEADER,
            name.lower() == "bearer" and looks_random(word, 7) and word.isalnum(),
        )
        return any(signs)

    def _default(self) -> Span | None:
        return self.value.span() if self.before.endswith("${") and self.kind != DOUBTFUL else None

    def _element(self) -> Span | None:
        value = self.value
        close = value.text.find("</", value.at, value.at + 500)
        is_element = self.before.endswith("<") and value.text.startswith(self.name, close + 2)
        return (value.at, close) if is_element and self.kind != DOUBTFUL else None

    def _on_next_line(self) -> Span | None:
        """YAML's `password: |` with the value below, and `name: PASSWORD` with `value:` below."""
        text, at = self.value.text, self.value.at
        lead = found_at(r"[|>]-?\r?\n *(?!-*BEGIN)" if self.mark == ":" else r"\s+value: ", text, at)
        below = Value(text, at + len(lead))
        return below.rest_of_setting() if lead and self.kind != DOUBTFUL and not below.is_harmless() else None

    def _header(self) -> Span | None:
        """Everything after `Authorization:` or `Cookie:`, but for the scheme."""
        text, before = self.value.text, self.before
        scheme = found_at(_SCHEME, text, self.value.at)
        value = Value(text, self.value.at + len(scheme))
        word, at = value.word, value.at
        if value.is_harmless() or word.lower() in NOT_VALUES or re.match(_SCHEME, word + " "):
            return None
        if self.value.quote or (scheme and "digest" not in scheme.lower()):
            return value.span()
        if "=" in word and found_at(r"\$|<|\{", text, at + word.index("=") + 1):
            return None
        opening = re.search(r"""\\?['"]$""", before)
        inside = found_at(rf".*?(?={re.escape(opening[0])})", text, at) if opening else ""
        if inside:
            return at, at + len(inside)
        return value.rest_of_line() if "=" in word or looks_random(word, 6) or not before.strip("<> ") else None
