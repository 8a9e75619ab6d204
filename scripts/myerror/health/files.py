"""Reading files that may be missing or broken. Whatever cannot be read comes back empty."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def parse_object(content: bytes) -> dict[str, Any] | None:
    """Returns the JSON object in `content`, or None if it holds anything else."""
    try:
        value = json.loads(content.decode(json.detect_encoding(content), "replace"))
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def read_object(path: str) -> dict[str, Any] | None:
    return parse_object(read_bytes(path))


def object_at(value: object, *keys: str) -> dict[str, Any]:
    """Returns value[key][key]..., or {} if anything on the way is not an object."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def text_at(value: object, *keys: str) -> str:
    found = object_at(value, *keys[:-1]).get(keys[-1])
    return found if isinstance(found, str) else ""


def read_bytes(path: str, start: int = 0) -> bytes:
    try:
        with open(path, "rb") as file:
            file.seek(start)
            return file.read()
    except (OSError, ValueError):
        return b""


def entries(folder: str) -> list[str]:
    try:
        return [os.path.join(folder, name) for name in os.listdir(folder) if not name.startswith(".")]
    except (OSError, ValueError):
        return []


def modified(path: str) -> float:
    try:
        return os.stat(path).st_mtime
    except (OSError, ValueError):
        return 0


def size(path: str) -> int:
    try:
        return os.stat(path).st_size
    except (OSError, ValueError):
        return 0
