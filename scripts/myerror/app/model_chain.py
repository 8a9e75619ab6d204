"""Asking a language model through the user's own commands, in order, until one gives a usable answer."""

from __future__ import annotations

import json
import os
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, Generic, TypeVar

from myerror.core.errors import InputError
from myerror.core.redact import redact
from myerror.core.sanitize import sanitize
from myerror.core.storable import shortened

T = TypeVar("T")

_PATIENCE = 45.0
_MOST_BYTES = 1024 * 1024
_MOST_JSON_STARTS = 50
_UNSET = "no model is set; name one or more commands, as in MY_ERROR_MODELS='claude --model haiku -p,ollama run llama3'"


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


def json_in(reply: str) -> Any:
    """The first JSON object, or array of objects, in a reply: models wrap theirs in prose and code fences."""
    starts = [at for at, letter in enumerate(reply) if letter in "[{"]
    for start in starts[:_MOST_JSON_STARTS]:
        with suppress(ValueError, RecursionError):
            value = json.JSONDecoder(strict=False).raw_decode(reply, start)[0]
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
    """Files, not pipes: neither an unread prompt nor a child that outlives the command can hold us up."""
    with (
        tempfile.TemporaryDirectory(prefix="my-error-") as store,
        tempfile.TemporaryFile() as question,
        tempfile.TemporaryFile() as reply,
        tempfile.TemporaryFile() as complaint,
    ):
        question.write(prompt.encode(errors="replace"))
        question.seek(0)
        # If the command is Claude Code, its hooks get an empty store that is thrown away.
        env = {**os.environ, "MY_ERROR_DATA_DIR": store}
        child = subprocess.Popen(argv, stdin=question, stdout=reply, stderr=complaint, env=env, start_new_session=True)
        try:
            _wait(child, patience, reply, complaint)
        finally:
            _end(child)
        if child.returncode:
            last_line = _text(complaint).strip().rpartition("\n")[2]
            raise ValueError(f"exited with status {child.returncode}: {last_line}".rstrip(": "))
        return _text(reply)


def _wait(child: subprocess.Popen[bytes], patience: float, *outputs: IO[bytes]) -> None:
    deadline = time.monotonic() + patience
    while child.returncode is None:
        if time.monotonic() >= deadline:
            raise ValueError(f"gave no answer in {patience:g} s")
        with suppress(subprocess.TimeoutExpired):
            child.wait(0.02)
        if any(os.fstat(output.fileno()).st_size > _MOST_BYTES for output in outputs):
            raise ValueError(f"printed more than {_MOST_BYTES // 2**20} MB")


def _end(child: subprocess.Popen[bytes]) -> None:
    """A command that is still running goes with its children. One that ended may leave its server behind."""
    if child.returncode is None:
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        child.wait()


def _text(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read(_MOST_BYTES).decode(errors="replace")
