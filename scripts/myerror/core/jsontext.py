"""JSON without the `json` package, whose import costs as much as starting Python."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _ScannerOptions:
    strict = False
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


try:
    import _json

    _scan: Any = _json.make_scanner(_ScannerOptions())  # type: ignore[arg-type]
    _quote = _json.encode_basestring_ascii
except (ImportError, AttributeError):  # an interpreter without the accelerator
    import json

    _scan = json.JSONDecoder(strict=False).raw_decode
    _quote = json.dumps


def loads(text: str) -> Any:
    """Raises ValueError for anything that is not one JSON value, and RecursionError for endless nesting."""
    text = text.strip("\ufeff \t\r\n")
    try:
        value, end = _scan(text, 0)
    except (StopIteration, SystemError):  # SystemError: the scanner could not find json's own error class
        raise ValueError("not JSON") from None
    if end != len(text):
        raise ValueError("text after the JSON value")
    return value


def dumps(value: object) -> str:
    if isinstance(value, str):
        return _quote(value)
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, float)):
        return repr(value)
    if isinstance(value, dict):
        return "{" + ",".join([f"{_quote(key)}:{dumps(item)}" for key, item in value.items()]) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(dumps, value)) + "]"
    raise TypeError(f"cannot write {type(value).__name__} as JSON")


def nested_deeper_than(value: object, limit: int) -> bool:
    level = [value]
    for _ in range(limit + 1):
        containers = [item for item in level if isinstance(item, (dict, list))]
        if not containers:
            return False
        level = [child for item in containers for child in (item.values() if isinstance(item, dict) else item)]
    return True
