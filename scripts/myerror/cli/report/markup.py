"""HTML in which every string is text, unless `tag` made it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from myerror.cli.terminal import UNSAFE

_DROPPED = dict.fromkeys(UNSAFE)


class Html(str):
    """Markup that is not escaped again."""


def joined(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(part.translate(_DROPPED)) for part in parts))


def tag(selector: str, *children: str, **attributes: str) -> Html:
    """Make an element. `selector` is its name with its classes, as in "td.number", and never holds stored text."""
    name, *classes = selector.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    written = "".join(f' {key.replace("_", "-")}="{escape(value)}"' for key, value in attributes.items())
    return Html(f"<{name}{written}>{joined(children)}</{name}>")


def section(anchor: str, title: str, lead: str, *body: str) -> Html:
    return tag("section", tag("h2", title), tag("p.lead", lead), *body, id=anchor)


def empty(text: str, command: str = "") -> Html:
    return tag("p.empty", text, " ", tag("code", command) if command else "")


def badge(word: str, tone: str) -> Html:
    return tag(f"span.badge.{tone}", word)


def table(selector: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> Html:
    """Make a table in which the first cell names its row. A table that is too wide for the window scrolls by itself."""
    head = tag("tr", *(tag("th", title, scope="col") for title in header))
    body = (tag("tr", tag("th", row[0], scope="row"), *(tag("td", cell) for cell in row[1:])) for row in rows)
    return tag("div.scroll", tag(selector, tag("thead", head), tag("tbody", *body)))


def share(part: float, whole: float) -> str:
    """Return the ratio as a CSS length."""
    return f"{part / whole if whole else 0:.2%}"


def prose(text: str) -> Html:
    """Mark up the `backticks` in a text as code. If they do not pair up, the text is left as it is."""
    pieces = text.split("`")
    if len(pieces) % 2 == 0 or "``" in text:
        return joined([text])
    return joined(tag("code", piece) if number % 2 else piece for number, piece in enumerate(pieces))
