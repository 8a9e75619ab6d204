"""Secrets known by the name in front of them: variables, options, headers, query parameters, JSON, YAML and XML."""

from __future__ import annotations

from myerror.core.redaction.names import ENDINGS, HEADER, IN_URL, PASSWORD, kind_of
from myerror.core.redaction.scanning import ALNUM, QUOTES, line_before, looks_random, places, run_end, run_start
from myerror.core.redaction.values import closing_quote, first_word, is_reference, line_end, opening_quote, value_span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from myerror.core.redaction.scanning import Span

_NAME = ALNUM + "_-"
_SEPARATORS = (":=", "=>", ":-", "==", "::", "=", ":", ">")
_SCHEMES = ("bearer ", "basic ", "token ", "digest ", "negotiate ", "ntlm ", "apikey ", "bot ")
_PROSE = """a an and are argument as at be but by can expired flag flags for from has here if in instead invalid is it
missing must needs not of on only option optional or parameter required requires so that the then to was when which will
with without any bool boolean bytes int integer number str string secretstr text unknown read write no yes header"""
_NOT_VALUES = frozenset(_PROSE.split())
_TAKE_ONE_WORD = ("-e", "--env", "echo", "export", "--build-arg", "--set")


def named_values(text: str, lower: str) -> Iterator[Span]:
    """`lower` is the text in lower case, letter for letter."""
    for ending in ENDINGS:
        done = 0
        for at in places(lower, ending) if ending in lower else ():
            after = at + len(ending)
            if at < done or (text[after : after + 1].islower() and ending != "secret"):
                continue
            start, end = run_start(text, at, _NAME), _name_end(text, after)
            kind = kind_of(text[start:end], ending, text[after:end])
            span = _secret_after(text, start, end, kind) if kind else None
            if span and span[0] < span[1]:
                done = span[1]
                yield span


def _name_end(text: str, at: int) -> int:
    return at + run_end(text[at : at + 60], 0, _NAME)


def _secret_after(text: str, start: int, end: int, kind: str) -> Span | None:
    name, before = text[start:end], line_before(text, start)
    closing = next((quote for quote in ('"', "'", '\\"') if text.startswith(quote, end)), "")
    is_quoted = bool(closing) and before.endswith(closing)
    if is_quoted:
        end += len(closing) + text.startswith("]", end + len(closing))
    gap = run_end(text, end, " \t")
    separator = next((mark for mark in _SEPARATORS if text.startswith(mark, gap)), "")
    at = run_end(text, gap + len(separator), " \t")
    if is_quoted and name.startswith("--") and text.startswith(",", gap):  # ["--token", "x"]
        separator, at = ":", run_end(text, gap + 1, " ")
    if separator in ("==", "::") or at == end or is_reference(text, at):
        return None
    if name == "PASS" and separator != "=":  # A test runner's verdict.
        return None
    if kind == HEADER and separator == ":" and not is_quoted:
        return _header(text, at, before, name.lower())
    if separator == "=" and gap == end and not is_quoted:
        return _assigned(text, at, name, before, kind) if at == end + 1 else None
    if separator == ":-":
        return value_span(text, at) if before.endswith("${") and kind != IN_URL else None
    if separator == ">":
        close = text.find("</", at, at + 500)
        return (at, close) if before.endswith("<") and kind != IN_URL and text.startswith(name, close + 2) else None
    if not separator:
        return _following(text, at, name, before, kind)
    return _field(text, at, name, before, kind, is_quoted)


def _assigned(text: str, at: int, name: str, before: str, kind: str) -> Span | None:
    """`NAME=value`."""
    word = first_word(text, at)
    in_url = before.endswith(("?", "&"))
    if kind == IN_URL and not (in_url and len(word) >= 8) and not looks_random(word, 20):
        return None
    is_argument = not name.isupper() and (before.endswith(("(", ", ")) or text.startswith(",", at + len(word)))
    if not name.isupper() and _is_code(text, at, word, is_argument):
        return None
    quote = before[-1:]
    if quote in QUOTES and before[:-1].rstrip().endswith(_TAKE_ONE_WORD) and not opening_quote(text, at):
        close = closing_quote(text, at, quote)
        if at <= close <= line_end(text, at) and not any(mark in text[at:close] for mark in "='\""):
            return at, close
    return value_span(text, at)


def _field(text: str, at: int, name: str, before: str, kind: str, is_quoted: bool) -> Span | None:
    """`name: value` and `name = value`, which prose and code have too: `Unexpected token: }`."""
    word = first_word(text, at)
    if kind == IN_URL:
        return value_span(text, at) if name.lower().endswith("key") and _is_opaque(word) else None
    lead = before.rstrip()
    in_prose = lead[-1:].isalpha() and name.isalpha() and name.lower() in ENDINGS and not is_quoted
    if opening_quote(text, at):
        declared = text[run_start(text, at, " \t") - 1] == "="
        return value_span(text, at) if not in_prose or declared or kind == PASSWORD or looks_random(word, 8) else None
    if not word.strip("[]{}|>-!") or word.lower() in _NOT_VALUES or word[0] in "[{" or _is_code(text, at, word, False):
        return None
    rest = text[at + len(word) : at + len(word) + 3].lstrip(" ")
    ends_line = rest[:1] in "\r\n#'\"" or rest.startswith("\\n")
    is_setting = not in_prose and (ends_line or (rest[0] in ",}" and lead.endswith(("{", ",", '"'))))
    if is_setting or looks_random(word, 8 if in_prose and kind != PASSWORD else 5):
        return value_span(text, at)
    if kind == PASSWORD and not lead.strip("- ") and before:  # An indented YAML value may hold spaces.
        return _to_line_end(text, at)
    return value_span(text, at) if kind == PASSWORD and ends_line else None


def _following(text: str, at: int, name: str, before: str, kind: str) -> Span | None:
    """`--token value`, `PASSWORD 'value'`, `config set api_key value` and `my password is value`."""
    word = first_word(text, at)
    if word in ("is", "é", "es", "est", "ist", "è"):
        at = run_end(text, at + len(word), " ")
        word = first_word(text, at)
        secret = looks_random(word, 6 if kind == PASSWORD else 16) or (kind == PASSWORD and opening_quote(text, at))
        return value_span(text, at) if secret and kind != IN_URL and not is_reference(text, at) else None
    quoted = bool(opening_quote(text, at))
    if kind == IN_URL or (not quoted and (word[:1] in "-" or word.lower() in _NOT_VALUES)):
        return value_span(text, at) if name == "--key" and _is_opaque(word) else None
    previous = before.split()[-2:]
    secret = (
        (name.startswith("-") and (kind == PASSWORD or name.startswith("--")) and not before.endswith(QUOTES))
        or (kind == PASSWORD and quoted and name.lower() == "password")
        or (kind == PASSWORD and previous[:1] == ["login"] and "machine " in before)
        or (any(verb in ("set", "ENV") for verb in previous) and "_" in name)
        or (_is_opaque(word) and kind != HEADER)
        or (name.lower() in ("bearer", "password") and looks_random(word, 7) and word.isalnum())
    )
    return value_span(text, at) if secret else None


def _header(text: str, at: int, before: str, name: str) -> Span | None:
    """Everything after `Authorization:` or `Cookie:`, but for the scheme."""
    quote = opening_quote(text, at)
    scheme = next((word for word in _SCHEMES if text[at + len(quote) : at + 12].lower().startswith(word)), "")
    if scheme:
        at = run_end(text, at + len(quote) + len(scheme), " ")
    word = first_word(text, at)
    if is_reference(text, at) or word.lower() in _NOT_VALUES or word.lower() + " " in _SCHEMES:
        return None
    if scheme not in ("", "digest ") or quote:
        return value_span(text, at)
    if name.endswith("cookie") and "=" in word and is_reference(text, at + word.index("=") + 1):
        return None
    if not ("=" in word or looks_random(word, 6) or before.endswith(QUOTES) or not before.strip("<> ")):
        return None
    if before.endswith(QUOTES):
        close = closing_quote(text, at, before[-2:] if before[-2:-1] == "\\" else before[-1])
        if at <= close <= line_end(text, at):
            return at, close
    return _to_line_end(text, at)


def _to_line_end(text: str, at: int) -> Span:
    """The rest of the line, short of a quote that it does not close."""
    line = text[at : line_end(text, at)]
    for quote in QUOTES:
        if line.count(quote) % 2:
            line = line[: line.rindex(quote)]
    return at, at + len(line.rstrip("\\ "))


def _is_code(text: str, at: int, word: str, is_argument: bool) -> bool:
    """A call, an index or a variable's name, where the value would be."""
    head = word.partition("[")[0]
    if opening_quote(text, at) or not head.replace(".", "_").isidentifier():
        return False
    if text.startswith(("(", "["), at + len(head)):
        return True
    is_name = not looks_random(head, 1)
    return is_name and (is_argument or (("." in head or "_" in head) and head.lower().endswith(tuple(ENDINGS))))


def _is_opaque(word: str) -> bool:
    """Generated rather than written, and not a path or a commit hash."""
    is_hash = len(word) == 40 and not word.strip("0123456789abcdef")
    longest = max(word.replace("/", "-").replace("_", "-").replace(".", "-").split("-"), key=len)
    return len(word) >= 20 and looks_random(longest, 12) and not is_hash and not word.startswith(("/", "~", "."))
