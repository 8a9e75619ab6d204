"""settings.json. It is apart from the database, because redaction must follow it even when that is locked or broken."""

from __future__ import annotations

import os

from myerror.core import jsontext
from myerror.core.errors import InputError
from myerror.core.settings import Settings
from myerror.store import files


def path_in(directory: str) -> str:
    return os.path.join(directory, "settings.json")


def load(directory: str) -> Settings:
    stored = _stored(directory)
    try:
        return Settings(stored)
    except InputError as error:
        raise InputError(f"{path_in(directory)}: {error}") from None


def asks_for_redaction(directory: str) -> bool:
    """Whether the file, even if it cannot be loaded, seems to name more things to hide."""
    text = (files.read(path_in(directory)) or "").replace("\0", "")
    return "redact" in text or "mask" in text


def change(directory: str, changes: dict[str, object]) -> None:
    """Keys that a later release wrote are kept."""
    import json

    stored = {**_stored(directory), **changes}
    Settings(stored)
    files.write(path_in(directory), json.dumps(stored, indent=2) + "\n")


def _stored(directory: str) -> dict[str, object]:
    text = files.read(path_in(directory)) or ""
    try:
        stored = jsontext.loads(text) if text.strip() else {}
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict):
        raise InputError(f"{path_in(directory)} is not a JSON object in UTF-8; mend it, or delete it for the defaults")
    return stored
