"""Asking a language model through the user's own commands, in order, until one gives a usable answer."""

from __future__ import annotations

import json
import os
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

from myerror.app import children
from myerror.core.errors import InputError
from myerror.core.redact import redact
from myerror.core.sanitize import sanitize
from myerror.core.settings import Settings
from myerror.core.storable import shortened, storable

T = TypeVar("T")

_PATIENCE = 45.0
_MOST_JSON_STARTS = 50
_LONGEST_TEXT = 600
# Without these, Claude Code is a whole agent that reads other programs' error text, and saves it as a typed prompt.
# `--tools=` turns off only the built-in tools, and `--strict-mcp-config` those of MCP servers.
_ONLY_A_MODEL = ("--no-session-persistence", "--tools=", "--strict-mcp-config")
_UNSET = (
    "no model is set; name one or more commands, as in "
    f"MY_ERROR_MODELS='claude --model haiku -p {' '.join(_ONLY_A_MODEL)},ollama run llama3'"
)


@dataclass(frozen=True)
class Answer(Generic[T]):
    value: T | None  # None if every command failed
    model: str | None  # the command that answered
    failures: list[tuple[str, str]]  # (command, reason) of each one before it


def ask(prompt: str, parse: Callable[[str], T]) -> Answer[T]:
    """`parse` raises ValueError for a reply that it cannot use. With no command set, this raises InputError."""
    chain, patience = commands(), _patience()
    failures: list[tuple[str, str]] = []
    for argv in chain:
        name = redact(shlex.join(argv))
        try:
            return Answer(parse(_reply(argv, prompt, patience)), name, failures)
        except OSError as error:
            failures.append((name, f"could not be started: {error.strerror}"))
        except ValueError as error:
            failures.append((name, shortened(sanitize(redact(str(error))), 200)))
    return Answer(None, None, failures)


def commands() -> list[list[str]]:
    """Quotes work as in a shell, and keep a comma inside its command."""
    words = shlex.shlex(os.environ.get("MY_ERROR_MODELS", ""), posix=True, punctuation_chars=",")
    words.whitespace_split, words.commenters = True, ""
    chain: list[list[str]] = [[]]
    try:
        for word in words:
            if set(word) == {","}:
                chain.append([])
            else:
                chain[-1].append(word)
    except ValueError as error:
        raise InputError(f"MY_ERROR_MODELS cannot be read: {str(error).lower()}") from None
    if not any(chain):
        raise InputError(_UNSET)
    return [argv for argv in chain if argv]


def cleaned(settings: Settings, text: object) -> str:
    """For both directions: the text may leave this machine, and a reply may be shown to Claude."""
    return shortened(sanitize(settings.redact(storable(text))), _LONGEST_TEXT)


def objects_in(reply: str) -> list[dict[str, Any]]:
    """Some models can only reply with an object: one of those asked for, or a wrapper around their array."""
    found = json_in(reply)
    if isinstance(found, dict):
        found = next((value for value in found.values() if _holds_objects(value)), [found])
    return list(found)


def _holds_objects(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def json_in(reply: str) -> Any:
    """The first JSON object, or array of objects, in a reply: models wrap theirs in prose and code fences."""
    for opening in islice(re.finditer(r"[\[{]", reply), _MOST_JSON_STARTS):
        with suppress(ValueError, RecursionError):
            value = json.JSONDecoder(strict=False).raw_decode(reply, opening.start())[0]
            if isinstance(value, dict) or all(isinstance(item, dict) for item in value):
                return value
    raise ValueError("its reply holds no JSON")


def _patience() -> float:
    typed = os.environ.get("MY_ERROR_MODEL_TIMEOUT", "").strip()
    with suppress(ValueError):
        if (seconds := float(typed or _PATIENCE)) > 0:
            return seconds
    raise InputError(f"MY_ERROR_MODEL_TIMEOUT must be a number of seconds above 0, not {typed!r}")


def _reply(argv: list[str], prompt: str, patience: float) -> str:
    finished = children.run(_as_a_model(argv), prompt, patience, os.environ)
    if finished.status:
        raise finished.complaint()
    return finished.stdout


def _as_a_model(argv: list[str]) -> list[str]:
    """A `claude` command gets each of the flags that make it a plain model, unless it sets that flag itself."""
    if os.path.splitext(os.path.basename(argv[0]))[0] != "claude":
        return argv
    given = {word.partition("=")[0] for word in argv}
    return [argv[0], *(flag for flag in _ONLY_A_MODEL if flag.rstrip("=") not in given), *argv[1:]]
