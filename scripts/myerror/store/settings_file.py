"""settings.json. It is apart from the database, because redaction must follow it even when that is locked or broken."""

from __future__ import annotations

import json
import os
import re

from myerror.core.inputs import InputError
from myerror.core.settings import ENFORCE, Settings, asks_for_privacy
from myerror.store import files

_SIMPLE_PAIR = r"""["']?(\w+)["']?\s*[:=]\s*["']?(\w+)"""


def path_in(directory: str) -> str:
    return os.path.join(directory, "settings.json")


def read(directory: str) -> Settings:
    """Returns the settings that can be read, whatever the file's state. Their `problems` say what could not."""
    try:
        values = _written(directory)
        settings = Settings(values, _real_path)
        if values is None:  # A crash or a stray `>` leaves such a file, and it may have said ENFORCE.
            settings.problems = ["it is empty; make your settings again with `my-error config`, or delete it"]
    except InputError as error:
        # A stray comma must not turn ENFORCE off, so the plain `name: value` pairs still count.
        text = (files.read(path_in(directory)) or "").replace("\0", "")
        settings = Settings(dict(re.findall(_SIMPLE_PAIR, text)))
        settings.unsafe_to_store = any(map(asks_for_privacy, set(re.findall(r"\w+", text))))
        settings.problems = [str(error)]
    except OSError as error:
        settings = Settings()
        settings.unsafe_to_store = os.path.lexists(path_in(directory))
        settings.problems = [f"it cannot be read ({error.strerror})"]
    return settings


def load(directory: str) -> Settings:
    """Returns the settings for a command that may store or send text. Raises InputError if that would not be safe."""
    settings = read(directory)
    if settings.unsafe_to_store:
        raise InputError(complaint(directory, settings))
    return settings


def complaint(directory: str, settings: Settings) -> str:
    """Returns one line on what is wrong with the file, or nothing."""
    if not settings.problems:
        return ""
    outcome = "The other settings hold" if settings.mode == ENFORCE else "The mode is SHADOW, so no guard denies"
    if settings.unsafe_to_store:
        outcome = "Nothing is stored until that is mended"
    return f"{path_in(directory)}: {'; '.join(settings.problems)}. {outcome}."


def change(directory: str, changes: dict[str, object]) -> None:
    """Writes values that the caller has checked. Every other key stays, right or wrong."""
    try:
        values = {**stored(directory), **changes}
    except InputError as error:
        raise InputError(f"{path_in(directory)}: {error}; nothing was changed") from None
    # People keep their settings in a dotfiles repository, behind a link that must stay one.
    files.write(os.path.realpath(path_in(directory)), json.dumps(values, indent=2) + "\n")


def stored(directory: str) -> dict[str, object]:
    """Returns the file's keys and values as they were written."""
    return _written(directory) or {}


def _written(directory: str) -> dict[str, object] | None:
    """Returns None for a file that is there and blank."""
    try:
        with open(path_in(directory), "rb") as file:
            content = file.read()
        if not content.strip():
            return None
        values = json.loads(content)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON ({error})") from None
    if not isinstance(values, dict):
        raise InputError("it must hold one JSON object")
    return values


def _real_path(path: str) -> str:
    expanded = os.path.expanduser(path)
    return os.path.realpath(expanded) if os.path.isabs(expanded) else expanded
