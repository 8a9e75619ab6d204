"""How far a value reaches, in a shell command, JSON or plain text, and whether it only refers to a secret."""

from __future__ import annotations

from myerror.core.redaction.scanning import ALNUM, PLACEHOLDER, QUOTES, run_end

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.redaction.scanning import Span

_WORD_ENDS = " \t\r\n;&|<>()`\x1b"
_AFTER_A_STRING = _WORD_ENDS + ",:.]}\\"
_NAME = ALNUM + "_"
_PEEK = 100
_NOTHING = frozenset(("true", "false", "none", "null", "nil", "undefined", "%s", "%q", "%v", "?", PLACEHOLDER.lower()))
_LOOKUPS = (
    "$(",
    "${",
    "`",
    "{{",
    "#{",
    "%(",
    "...",
    "$env:",
    "os.environ",
    "process.env",
    "import.meta.",
    "self.",
    "this.",
)


def opening_quote(text: str, at: int) -> str:
    """The quote, perhaps escaped, that opens a value here. The one in `grep "TOKEN=" file` closes instead."""
    quote = text[at : at + 2] if text.startswith(('\\"', "\\'"), at) else text[at : at + 1]
    after = text[at + len(quote) : at + len(quote) + 2]
    closes = not after[:1].strip() or (after[0] in ",;)|]}" and after[1:] in ("", " ", "\n", '"', ";"))
    return quote if quote.endswith(QUOTES) and not closes else ""


def first_word(text: str, at: int) -> str:
    """The start of a value, cheaply: enough to judge it by."""
    at += len(opening_quote(text, at))
    piece = text[at : at + _PEEK]
    return piece[: _plain_end(piece, 0)].rstrip(",.:}")


def is_reference(text: str, at: int) -> bool:
    """A variable, a substitution, a template or a stand-in such as `<token>`: it shows where a secret would go."""
    quote = opening_quote(text, at)
    word = first_word(text, at)
    at += len(quote)
    at += text.startswith("\\$", at)
    if text.startswith(_LOOKUPS, at):
        return True
    first = text[at : at + 1]
    if first == "$":
        name = text[at + 1 : run_end(text, at + 1, _NAME)]
        after = text[at + 1 + len(name) : at + 2 + len(name)]
        is_variable = name.isupper() if quote == "'" else name.isupper() or name.islower()
        positional = len(name) == 1 and name.isdigit()
        return after in _AFTER_A_STRING + "'\"/@" and (positional or (is_variable and name.isidentifier()))
    if first in ("<", "{", "%"):
        name, closed, _ = text[at + 1 : at + 40].partition({"<": ">", "{": "}", "%": "%"}[first])
        if closed and name.translate({ord(joiner): "_" for joiner in " -."}).isidentifier():
            return True
    return word.lower() in _NOTHING or (bool(word) and not word.strip("*…•"))


def default_span(text: str, at: int) -> Span | None:
    """A reference may bring a secret of its own: `${PW:-hunter2}`."""
    at += len(opening_quote(text, at))
    if not text.startswith("${", at):
        return None
    start = run_end(text, at + 2, _NAME) + 2
    end = text.find("}", start, start + _PEEK)
    has_default = text[start - 2 : start] in (":-", ":=") and start < end
    return (start, end) if has_default and not is_reference(text, start) else None


def value_span(text: str, at: int) -> Span:
    """The shell word or string that starts here. Replacing the span leaves every other quote paired as it was."""
    quote = opening_quote(text, at)
    end = at
    if quote:
        start = at + len(quote)
        close = closing_quote(text, start, quote)
        if close < 0:
            return start, line_end(text, start)
        end = close + len(quote)
        if text[end : end + 1] in _AFTER_A_STRING + "'\"" and not text.startswith(("\\''", "\"'\"'"), end):
            return start, close
    while True:
        end = _plain_end(text, end)
        joined = opening_quote(text, end)
        close = closing_quote(text, end + 1, joined) if joined in QUOTES and text[end + 1] not in ",:$" else -1
        if close < 0 or (not quote and len(text[end:close].split()) > 1) or end == at:
            break
        end = close + 1
    word = text[at:end]
    return at, at + len(word.rstrip(",}" if "[" in word else ",}]"))


def closing_quote(text: str, start: int, quote: str) -> int:
    """Where a string ends, or -1. It may span lines only if the quote found cannot be opening another string."""
    close = text.find(quote, start)
    while close > 0 and quote == '"' and _is_escaped(text, close):
        close = text.find(quote, close + 1)
    after = text[close + len(quote) : close + len(quote) + 1]
    return -1 if close < 0 or (after not in _AFTER_A_STRING and text.find("\n", start, close) >= 0) else close


def line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end - (text[end - 1] == "\r" and end > at)


def _is_escaped(text: str, at: int) -> bool:
    start = at
    while start and text[start - 1] == "\\":
        start -= 1
    return (at - start) % 2 == 1


def _plain_end(text: str, at: int) -> int:
    """The end of an unquoted stretch. An escaped quote or line break belongs to the string around it."""
    while (at := run_end(text, at, _NAME)) < len(text):
        letter = text[at]
        if letter in _WORD_ENDS or letter in QUOTES:
            break
        if letter == "\\":
            if text[at + 1 : at + 2] in '"nr\n' or (text[at + 1] == "'" and text[at + 2 : at + 3] in _WORD_ENDS):
                break
            at += 1
        at += 1
    return at
