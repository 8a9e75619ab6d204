"""Reading files that may be missing or broken, without the cost of importing json."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _ScannerOptions:
    strict = True
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


def parse_object(content: bytes) -> dict[str, Any] | None:
    """The JSON object in `content`, or None if it holds anything else."""
    text = content.decode(errors="replace").lstrip("\ufeff").strip()
    try:
        try:
            from _json import make_scanner
        except ImportError:
            from json import loads

            value, end = loads(text), len(text)
        else:
            options: Any = _ScannerOptions
            value, end = make_scanner(options)(text, 0)
    except Exception:  # the bare scanner's errors differ between Python versions
        return None
    return value if isinstance(value, dict) and end == len(text) else None


def read_object(path: str) -> dict[str, Any] | None:
    content = read_bytes(path)
    return parse_object(content) if content else None


def object_at(value: object, *keys: str) -> dict[str, Any]:
    """value[key][key]..., or {} if anything on the way is not an object."""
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
