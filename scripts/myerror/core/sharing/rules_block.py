"""The marked block of lessons in CLAUDE.md or a rules file. Every byte outside it is kept."""

from __future__ import annotations

import codecs
import html
import json
import re
from collections.abc import Callable, Iterable

from myerror.core.inputs import InputError
from myerror.core.sanitize import sanitize
from myerror.core.sharing.portable_lesson import PortableLesson, conflict_line

BEGIN = "<!-- my-error:begin -->"
END = "<!-- my-error:end -->"
_HEADING = "Lessons from earlier mistakes (`my-error export --rules` rewrites this block):"
_MARKER = re.compile(r"(?<![^\r\n\ufeff])[ \t]*(<!--\s*my-error:(begin|end)\b[^\r\n]*?-->)[ \t]*(?![^\r\n])")
_LINE_END = re.compile(r"\r\n|\r|\n")
_ESCAPED = re.compile(
    r"&#(?:1[6-9]\d|[2-9]\d\d|[1-9]\d{3,5});"
)  # a letter beyond ASCII, as it is written in a legacy code page
# Claude Code loads the file that `@path` names. An even run of backslashes before it would escape only itself.
_IMPORT = re.compile(r"(?<![^\W_])(?<!\\)((?:\\\\)*)@|(?<!\\)((?:\\\\)+)@")


def with_lines(content: bytes, added: Iterable[str], update: Callable[[str], str | None] = lambda line: line) -> bytes:
    """Add lines to the block. `update` gives each line that is there its new form, or None to take it out."""
    encoding, errors = _encoding_of(content)
    try:
        text = content.decode(encoding, errors)
    except UnicodeDecodeError:
        raise InputError("it is not a text file") from None
    line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
    is_legacy = bool(re.search("[\udc80-\udcff]", text))  # a legacy code page, which only ASCII is sure to fit
    span = _block_in(text)
    kept = list(filter(None, map(update, _lines_in(text[span[0] : span[1]] if span else ""))))
    notes = [line for line in kept if not line.startswith("- ")]  # what a person wrote in the block
    items = sorted({*kept, *added}.difference(notes), key=lambda line: (line.casefold(), line))
    body = [_HEADING, *notes, "", *items, ""] if items else notes
    block = line_end.join([BEGIN, *body, END])
    if is_legacy:
        block = re.sub("[^\0-\x7f\udc80-\udcff]", lambda letter: f"&#{ord(letter[0])};", block)
    if span:
        text = text[: span[0]] + block + text[span[1] :]
    elif items:
        text = _appended(text, block, line_end)
    return text.encode(encoding, errors)


def _lines_in(block: str) -> list[str]:
    """The lines between the markers, without the heading and the blank ones."""
    if conflict_line(block):
        raise InputError(
            "its block holds a merge conflict; delete the <<<<<<<, ======= and >>>>>>> lines, and run this again"
        )
    lines = (line.rstrip() for line in _LINE_END.split(block)[1:-1])
    return [_ESCAPED.sub(lambda code: html.unescape(code[0]), line) for line in lines if line not in ("", _HEADING)]


def _encoding_of(content: bytes) -> tuple[str, str]:
    """A codec that gives back the very bytes that it was given, a byte order mark too."""
    encoding: str = json.detect_encoding(content)
    if encoding.startswith("utf-8"):
        return "utf-8", "surrogateescape"
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if content.startswith(codecs.BOM_UTF16_LE) else "-be"
    return encoding, "surrogatepass"


def _block_in(text: str) -> tuple[int, int] | None:
    markers = list(_MARKER.finditer(text))
    if not markers:
        return None
    if [marker[2] for marker in markers] != ["begin", "end"]:
        lines = ", ".join(str(len(_LINE_END.findall(text, 0, marker.start())) + 1) for marker in markers[:5])
        raise InputError(f"its markers are broken (line {lines}); it needs one {BEGIN} and then one {END}, or neither")
    return markers[0].start(1), markers[1].end(1)


def _appended(text: str, block: str, line_end: str) -> str:
    if not text.strip("\ufeff"):
        return text + block + line_end
    if text.endswith(("\r", "\n")):
        return text + line_end + block + line_end
    return text + 2 * line_end + block


def item(parcel: PortableLesson) -> str:
    """The lesson's line in the block."""
    title, rule = (sanitize(parcel.texts[name]) for name in ("title", "rule"))
    line = f"{title.rstrip('.:')}: {rule}".replace("<!--", "<\\!--").replace("-->", "--\\>")
    line = re.sub(r"my-error:(?=begin|end)", "my-error: ", line)
    return "- " + _IMPORT.sub(lambda found: f"{found[1] or found[2] or ''}\\@", line)
