"""Secrets known by the name in front of them: variables, options, headers, query parameters, JSON, YAML and XML."""

from __future__ import annotations

from myerror.core.redaction import forms
from myerror.core.redaction.names import DOUBTFUL, ENDINGS, HEADER, kind_of
from myerror.core.redaction.scanning import ALNUM, gap_end, line_before, looks_random, places, run_end, run_start
from myerror.core.redaction.values import default_span, first_word, is_reference, value_span

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from myerror.core.redaction.scanning import Span

_NAME = ALNUM + "_-"
_SEPARATORS = (":=", "=>", ":-", "==", "::", "=", ":", ">")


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
    gap = gap_end(text, end)
    separator = next((mark for mark in _SEPARATORS if text.startswith(mark, gap)), "")
    at = run_end(text, gap + len(separator), " \t")
    if is_quoted and name.startswith("--") and text.startswith(",", gap):  # ["--token", "x"]
        separator, at = ":", run_end(text, gap + 1, " ")
    if separator in ("==", "::") or (at == end and not before.endswith("name: ")):
        return None
    if is_reference(text, at):
        return default_span(text, at) if kind != DOUBTFUL else None
    if separator != "=" and (name == "PASS" or before.endswith("/")):  # A test's verdict, or `/etc/passwd`.
        return None
    if kind == HEADER and separator == ":" and not is_quoted:
        return forms.header(text, at, before, name.lower())
    if separator == "=" and gap == end and not is_quoted:
        return (
            forms.assigned(text, at, name, before, kind)
            if at == end + 1 or looks_random(first_word(text, at), 8)
            else None
        )
    if separator == ":-":
        return value_span(text, at) if before.endswith("${") and kind != DOUBTFUL else None
    if separator == ">":
        close = text.find("</", at, at + 500)
        return (at, close) if before.endswith("<") and kind != DOUBTFUL and text.startswith(name, close + 2) else None
    if below := forms.on_next_line(text, at, before, kind):
        return below
    if not separator:
        return forms.following(text, at, name, before, kind)
    return forms.field(text, at, name, before, kind, is_quoted)
