"""The files that sharing reads and rewrites."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from myerror.app.sharing.exporting import clean
from myerror.app.sharing.team_notice import TEAM_CAPSULE
from myerror.cli import reading
from myerror.cli.workspace import Workspace
from myerror.core.inputs import InputError
from myerror.core.json_input import conflict_line
from myerror.core.sharing import capsule, formats
from myerror.core.sharing.portable_lesson import LessonFile
from myerror.health import beacon
from myerror.store import files

_FOUND_IN_A_FOLDER = (formats.ERRLORE_FILE, f"claude-code/{formats.ERRLORE_FILE}", formats.ACC_FILE, TEAM_CAPSULE)


def team_capsule(root: str) -> str:
    """Return the team capsule's path. It must be a regular file, as a link to a pipe would be read for ever."""
    path = os.path.join(root, TEAM_CAPSULE)
    if os.path.lexists(path) and not os.path.isfile(path):
        raise InputError(f"{path} is not a regular file")
    return path


def update_team_capsule(
    here: Workspace, change: Callable[[capsule.Capsule], None], *, join_sides: bool = False, root: str = ""
) -> tuple[capsule.Capsule, bool]:
    """Read the team's capsule, change it and write it back. Return it, and whether the file changed."""
    path = team_capsule(root or here.root)
    with refusing("update", path):
        # A repository can commit a link under either name, to any file of whoever clones it.
        for part in (os.path.dirname(path), path):
            if os.path.islink(part):
                raise InputError(
                    f"{part} is a link, which could lead out of the project; put the real thing in its place"
                )
        text = _team_text(here, path) if os.path.exists(path) else ""
        found = capsule.read_team(text, join_sides=join_sides) if text.strip() else capsule.Capsule()
        before = found.lists()
        change(found)
        if found.lists() == before and not conflict_line(text):
            return found, False
        return found, rewrite(path, capsule.team_text(found, text).encode(), keep_links=False)


def scrub_team_capsule(here: Workspace, root: str, redact: Callable[[str], str]) -> str | None:
    """Redact a project's team capsule, if it has one. Return its path if that changed it."""
    path = os.path.join(root, TEAM_CAPSULE)
    if not os.path.lexists(path):
        return None
    _, changed = update_team_capsule(here, lambda found: clean(found, redact), root=root)
    return path if changed else None


def _team_text(here: Workspace, path: str) -> str:
    try:
        return text_of(here, path)
    except InputError as error:
        raise capsule.damaged(error) from None


def text_of(here: Workspace, path: str) -> str:
    try:
        return reading.standard_input() if path == "-" else reading.file_text(path)
    except reading.TooLargeError:
        beacon.note_fault(here.directory, "too_large", here.now, dropped=True)
        raise


def file_to_import(path: str) -> str:
    """The file itself, or the one that a folder holds."""
    if not os.path.isdir(path):
        return path
    inside = (os.path.join(path, name) for name in _FOUND_IN_A_FOLDER)
    if not (found := next(filter(os.path.isfile, inside), None)):
        raise InputError(f"{path} holds no errlore {formats.ERRLORE_FILE}, no {formats.ACC_FILE} and no {TEAM_CAPSULE}")
    return found


def lessons_in(here: Workspace, path: str) -> LessonFile:
    if os.path.abspath(path).endswith(os.path.normpath(f"/{TEAM_CAPSULE}")):
        text = _team_text(here, path)
        with refusing("import", path):
            return formats.from_capsule(capsule.read_team(text))
    text = text_of(here, path)
    with refusing("import", "standard input" if path == "-" else path):
        if os.path.basename(path) == formats.ERRLORE_FILE:  # a new store's file is empty
            return formats.read_errlore(text)
        return formats.read(text)


@contextmanager
def refusing(verb: str, path: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"cannot {verb} {path}: {error}") from None
    except OSError as error:
        raise InputError(f"cannot {verb} {path}: {error.strerror}") from None


def bytes_of(path: str) -> bytes:
    """Read a file, taking a missing one as empty."""
    if not os.path.exists(path):
        return b""
    if not os.path.isfile(path):
        raise InputError("it is not a regular file")
    with open(path, "rb") as file:
        return file.read()


def rewrite(path: str, content: bytes, *, keep_links: bool = True) -> bool:
    """Write a file, and return whether it changed. Its owner and mode stay, and with `keep_links` its hard links."""
    if bytes_of(path) == content:
        return False
    target = os.path.realpath(path)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise InputError("it is read-only")
    draft = files.temporary_name(target)
    try:
        with open(draft, "xb") as file:
            file.write(content)
        if _can_take_its_place(draft, target) or (not keep_links and os.stat(target).st_nlink > 1):
            os.replace(draft, target)
        else:  # the draft has shown that there is room
            with open(target, "r+b") as file:
                files.remove(draft)
                file.write(content)
                file.truncate()
    finally:
        files.remove(draft)
    return True


def _can_take_its_place(draft: str, target: str) -> bool:
    if not os.path.exists(target):
        return True
    shutil.copymode(target, draft)
    old, new = os.stat(target), os.stat(draft)
    return old.st_nlink == 1 and (old.st_uid, old.st_gid) == (new.st_uid, new.st_gid)
