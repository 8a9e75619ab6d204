"""The marked block of lessons in CLAUDE.md or a rules file. Every byte outside it is kept."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterable

from myerror.core.inputs import InputError
from myerror.core.json_input import conflict_line
from myerror.core.sanitize import sanitize
from myerror.core.sharing.portable_lesson import PortableLesson

BEGIN = "<!-- my-error:begin -->"
END = "<!-- my-error:end -->"
_HEADING = "Lessons from earlier mistakes (`my-error export --rules` rewrites this block):"
_MARKER = re.compile(r"(?<![^\r\n\ufeff])[ \t]*(<!--\s*my-error:(begin|end)\b[^\r\n]*?-->)[ \t]*(?![^\r\n])")
_LINE_END = re.compile(r"\r\n|\r|\n")
# These codecs keep the mark in the text, so that it is written back.
_BY_BYTE_ORDER_MARK = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# Claude Code loads the file that `@path` names. An even run of backslashes before it would escape only itself.
_IMPORT = re.compile(r"(?<![^\W_])(?<!\\)((?:\\\\)*)@|(?<!\\)((?:\\\\)+)@")


def with_lines(content: bytes, added: Iterable[str], update: Callable[[str], str | None] = lambda line: line) -> bytes:
    """Add lines to the block. `update` gives each line that is there its new form, or None to take it out."""
    encoding = _BY_BYTE_ORDER_MARK.get(content[:2], "utf-8")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
    span = _block_in(text)
    body = _body(_updated(_lines_in(text[span[0] : span[1]] if span else ""), update), added)
    block = line_end.join([BEGIN, *body, END])
    if span:
        text = text[: span[0]] + block + text[span[1] :]
    elif body:
        text = _appended(text, block, line_end)
    return text.encode(encoding)


def _is_item(line: str) -> bool:
    return line.startswith("- ")


def _updated(lines: list[str], update: Callable[[str], str | None]) -> list[str]:
    """The lines in their order. What a person wrote under an item that goes is kept as a comment."""
    kept: list[str] = []
    is_orphan = False
    for before, line in zip(["", *lines], lines):
        new = line and update(line)
        if _is_item(line):
            is_orphan = new is None or new in kept
            new = None if is_orphan else new
        elif new:
            is_orphan = is_orphan and (line[0].isspace() or bool(before)) and not line.startswith("#")
            new = f"<!-- {new.strip()} -->" if is_orphan and "-->" not in new else new
        if new is not None:
            kept.append(new)
    return kept


def _body(lines: list[str], added: Iterable[str]) -> list[str]:
    """New items go in by the alphabet, or above everything if a person has put the items under headings."""
    first = next((at for at, line in enumerate(lines) if _is_item(line)), len(lines))
    notes, items = _trimmed(lines[:first]), _trimmed(lines[first:])
    new = sorted(set(added).difference(items), key=_order)
    if new and any(line.startswith("#") for line in lines):
        return [_HEADING, "", *new, "", *_trimmed(lines), ""]
    for line in new:
        later = (at for at, other in enumerate(items) if _is_item(other) and _order(other) > _order(line))
        items.insert(next(later, len(items)), line)
    return [_HEADING, *notes, "", *items, ""] if items else notes


def _order(line: str) -> tuple[str, str]:
    return line.casefold(), line


def _trimmed(lines: list[str]) -> list[str]:
    filled = [at for at, line in enumerate(lines) if line]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _lines_in(block: str) -> list[str]:
    """The lines between the markers, without the heading."""
    if conflict_line(block):
        raise InputError(
            "its block holds a merge conflict; delete the <<<<<<<, ======= and >>>>>>> lines, and run this again"
        )
    lines = (line.rstrip() for line in _LINE_END.split(block)[1:-1])
    return [line for line in lines if line != _HEADING]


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


def item(portable: PortableLesson) -> str:
    """The lesson's line in the block."""
    title, rule = (sanitize(portable.texts[name]) for name in ("title", "rule"))
    line = rule if rule.startswith(title.rstrip("…")) else f"{title.rstrip('.:')}: {rule}"
    line = line.replace("<!--", "<\\!--").replace("-->", "--\\>")
    line = re.sub(r"my-error:(?=begin|end)", "my-error: ", line)
    return "- " + _IMPORT.sub(lambda found: f"{found[1] or found[2] or ''}\\@", line)
