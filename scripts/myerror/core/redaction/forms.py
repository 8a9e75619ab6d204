"""Whether what follows a secret's name is its value, for each way of writing the two."""

from __future__ import annotations

from myerror.core.redaction.names import DOUBTFUL, ENDINGS, HEADER, PASSWORD
from myerror.core.redaction.scanning import QUOTES, looks_random, run_end, run_start
from myerror.core.redaction.values import closing_quote, first_word, is_reference, line_end, opening_quote, value_span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.redaction.scanning import Span

_SCHEMES = ("bearer ", "basic ", "token ", "digest ", "negotiate ", "ntlm ", "apikey ", "bot ")
_PROSE = """a an and are argument as at be but by can expired flag flags for from has here if in instead invalid is it
missing must needs not of on only option optional or parameter required requires so that the then to was when which will
with without any bool boolean bytes int integer number str string secretstr text unknown read write no yes header"""
_NOT_VALUES = frozenset(_PROSE.split())
_JOINERS = str.maketrans("/_.-,=:", "       ")
_TAKE_ONE_WORD = ("-e", "--env", "echo", "export", "--build-arg", "--set")


def assigned(text: str, at: int, name: str, before: str, kind: str) -> Span | None:
    """`NAME=value`."""
    word = first_word(text, at)
    in_url = before.endswith(("?", "&"))
    is_key = (name.isupper() or name.endswith("_key")) and looks_random(word, 8)
    if kind == DOUBTFUL and not ((in_url and len(word) >= 8) or is_key or _is_opaque(word)):
        return None
    is_argument = not name.isupper() and (before.endswith(("(", ", ")) or text.startswith(",", at + len(word)))
    if not name.isupper() and _is_code(text, at, word, is_argument):
        return None
    quote = before[-1:]
    if quote in QUOTES and before[:-1].rstrip().endswith(_TAKE_ONE_WORD) and not opening_quote(text, at):
        close = closing_quote(text, at, quote)
        if at <= close <= line_end(text, at) and not any(mark in text[at:close] for mark in "='\""):
            return at, close
    return value_span(text, at) if before else _rest_of_setting(text, at)


def field(text: str, at: int, name: str, before: str, kind: str, is_quoted: bool) -> Span | None:
    """`name: value` and `name = value`, which prose and code have too: `Unexpected token: }`."""
    word = first_word(text, at)
    if kind == DOUBTFUL:
        return value_span(text, at) if name.lower().endswith("key") and _is_opaque(word) else None
    lead = before.rstrip()
    is_assignment = text[run_start(text, at, " \t") - 1] == "="
    in_prose = lead[-1:].isalpha() and name.isalpha() and name.lower() in ENDINGS and not is_quoted
    if opening_quote(text, at):
        return (
            value_span(text, at) if not in_prose or is_assignment or kind == PASSWORD or looks_random(word, 8) else None
        )
    if not word.strip("[]{}|>-!") or word.lower() in _NOT_VALUES or word[0] in "[{" or _is_code(text, at, word, False):
        return None
    if is_assignment and word.isidentifier() and (before.endswith(("self.", "this.")) or word == name):
        return None
    if kind == PASSWORD and not lead and _rest_of_setting(text, at)[1] > at + len(word) + 1:
        return _rest_of_setting(text, at)
    rest = text[at + len(word) : at + len(word) + 3].lstrip(" ")
    ends_line = rest[:1] in "\r\n#'\"" or rest.startswith("\\n")
    is_setting = not in_prose and (ends_line or (rest[0] in ",}" and lead.endswith(("{", ",", '"'))))
    if is_setting or looks_random(word, 8 if in_prose and kind != PASSWORD else 5):
        return value_span(text, at)
    if kind == PASSWORD and not lead and before and not is_assignment:  # An indented YAML value may hold spaces.
        return _to_line_end(text, at)
    return value_span(text, at) if kind == PASSWORD and ends_line else None


def following(text: str, at: int, name: str, before: str, kind: str) -> Span | None:
    """`--token value`, `PASSWORD 'value'`, `config set api_key value` and `my password is value`."""
    word = first_word(text, at)
    if word in ("is", "é", "es", "est", "ist", "è"):
        at = run_end(text, at + len(word), " ")
        word = first_word(text, at)
        secret = looks_random(word, 6 if kind == PASSWORD else 16) or (kind == PASSWORD and opening_quote(text, at))
        return (
            value_span(text, at)
            if secret and (kind != DOUBTFUL or _is_opaque(word)) and not is_reference(text, at)
            else None
        )
    quoted = bool(opening_quote(text, at))
    if kind == DOUBTFUL or (not quoted and (word[:1] in "-" or word.lower() in _NOT_VALUES)):
        return value_span(text, at) if name == "--key" and _is_opaque(word) else None
    previous = before.split()[-2:]
    secret = (
        (
            name.startswith("-")
            and (kind == PASSWORD or name[1] == "-" or looks_random(word, 8))
            and not before.endswith(QUOTES)
        )
        or (kind == PASSWORD and quoted and name.lower() == "password")
        or (kind == PASSWORD and previous[:1] == ["login"] and "machine " in before)
        or (any(verb in ("set", "ENV") for verb in previous) and "_" in name)
        or (_is_opaque(word) and kind != HEADER)
        or (name.lower() in ("bearer", "password") and looks_random(word, 7) and word.isalnum())
    )
    return value_span(text, at) if secret else None


def on_next_line(text: str, at: int, before: str, kind: str) -> Span | None:
    """YAML's `password: |` with the value below, and `name: PASSWORD` with `value:` below."""
    is_block = text.startswith(("|\n", "|-\n", ">\n", ">-\n"), at)
    if kind == DOUBTFUL or not (is_block or before.endswith("name: ")):
        return None
    at = run_end(text, at, "|>-\r\n ")
    if not is_block:
        if not text.startswith("value: ", at):
            return None
        at += len("value: ")
    return None if is_reference(text, at) or text.startswith("BEGIN", at) else _rest_of_setting(text, at)


def header(text: str, at: int, before: str, name: str) -> Span | None:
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


def _rest_of_setting(text: str, at: int) -> Span:
    """A line of a settings file is not shell, so its value may hold `&`, `<` or `(`."""
    line = text[at : at + 200].partition("\n")[0].rstrip()
    start, end = value_span(text, at)
    is_shell = any(mark in line for mark in (" ", "'", '"', "`", "&&", "\\")) or line.endswith((";", ","))
    return (start, end) if is_shell else (start, max(end, at + len(line)))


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
    longest = max(word.translate(_JOINERS).split(" "), key=len)
    return len(word) >= 20 and looks_random(longest, 12) and not is_hash and not word.startswith(("/", "~", "."))
