"""Keeping exported lessons from a trial's runs: the rules blocks of instruction files, and capsules."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from myerror.app.instruction_files import above, text_of, users_own, with_imports
from myerror.app.sharing.team_notice import TEAM_CAPSULE
from myerror.core.model import Lesson
from myerror.core.sharing.capsule import FORMAT

# A block that has lost its end, as in a bad merge, runs to the end of the file.
_BLOCK = re.compile(r"(?ms)(?:^|(?<=\ufeff))[ \t]*<!--\s*my-error:begin\b.*?(?:<!--\s*my-error:end\b[^\n>]*>|\Z)")
_LARGEST_UNNAMED = 2**20  # `export --rules` takes any file, but only Markdown is read whatever its size


def take_out(copy: Path) -> bool:
    """Removes the lessons from a copied file, and says whether it had any."""
    if _is_capsule(copy):
        copy.unlink()
        return True
    if not _BLOCK.search(text := _text_with_block(copy)):
        return False
    mode = copy.stat().st_mode
    copy.unlink()
    copy.write_bytes(_BLOCK.sub("", text).encode(errors="surrogateescape"))
    copy.chmod(mode)
    return True


def holder(files: Iterable[Path], lessons: list[Lesson]) -> Path | None:
    """Returns the first file into which one of these lessons was exported.

    Exporting escapes marks, so only words count.
    """
    wanted = {words for lesson in lessons for text in (lesson.title, lesson.rule) if (words := _words(text))}
    for path in files:
        with suppress(OSError, ValueError):
            if _is_capsule(path):
                exported = re.sub(r"\\u(\w{4})", lambda found: chr(int(found[1], 16)), text_of(path))
            else:
                exported = " ".join(_BLOCK.findall(_text_with_block(path)))
            if (held := _words(exported)) and any(words in held for words in wanted):
                return path
    return None


def project_files(top: str) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if name not in (".git", "node_modules", "site-packages")]
        yield from (Path(folder, name) for name in names)


def files_around(start: Path) -> list[Path]:
    """Returns the instruction files that Claude Code loads from outside `start`: the user's, and those of folders above
    it."""
    return [Path(path) for path in with_imports([*users_own(), *above(str(start))])]


def replace_files_around(copy: Path) -> list[str]:
    """Returns the files that the client must skip. The rest of their text goes into a CLAUDE.md above the copy."""
    holders = [str(path) for path in files_around(copy) if _BLOCK.search(_text_with_block(path))]
    replaced = [Path(path) for path in with_imports(holders)]
    if replaced:
        kept = "\n\n".join(_BLOCK.sub("", text_of(path)) for path in replaced)
        (copy.parent / "CLAUDE.md").write_bytes(kept.encode(errors="surrogateescape"))
    paths = {spelling.as_posix() for path in replaced for spelling in (path, path.resolve())}
    # The client reads them as globs, in which a backslash escapes nothing.
    return sorted(re.sub(r"[][*(){}!]", "?", path) for path in paths)


def _is_capsule(path: Path) -> bool:
    """The team's, or one that `export` wrote under any name."""
    if not path.is_file():
        return False
    if path.match(TEAM_CAPSULE) or path.suffix != ".json":
        return path.match(TEAM_CAPSULE)
    with path.open("rb") as file:
        return re.search(rf'"format":\s*"{FORMAT}"'.encode(), file.read(_LARGEST_UNNAMED)) is not None


def _text_with_block(path: Path) -> str:
    """Returns the file's text, or "" if it cannot hold a rules block."""
    if not path.is_file() or (path.suffix != ".md" and path.stat().st_size > _LARGEST_UNNAMED):
        return ""
    if b"my-error:begin" not in path.read_bytes().replace(b"\0", b""):
        return ""
    return "" if "\0" in (text := text_of(path)) else text


def _words(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
