"""settings.json. It is apart from the database, because redaction must follow it even when that is locked or broken."""

from __future__ import annotations

import json
import os
import re

from myerror.core.inputs import InputError
from myerror.core.settings import Settings
from myerror.store import files

_SIMPLE_PAIR = r"""["']?(\w+)["']?\s*[:=]\s*["']?(\w+)"""
_ASKS_FOR_PRIVACY = r"redact|mask|exclude"


def path_in(directory: str) -> str:
    return os.path.join(directory, "settings.json")


def read(directory: str) -> Settings:
    """Returns the settings that can be read, whatever the file's state. Their `problems` say what could not."""
    try:
        return Settings(stored(directory), _real_path)
    except InputError as error:
        # A stray comma must not turn ENFORCE off, so the plain `name: value` pairs still count.
        text = (files.read(path_in(directory)) or "").replace("\0", "")
        settings = Settings(dict(re.findall(_SIMPLE_PAIR, text)))
        settings.unsafe_to_store = re.search(_ASKS_FOR_PRIVACY, text) is not None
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
    outcome = "Nothing is stored until that is mended" if settings.unsafe_to_store else "The other settings hold"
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
    try:
        with open(path_in(directory), "rb") as file:
            content = file.read()
        values = json.loads(content) if content.strip() else {}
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
