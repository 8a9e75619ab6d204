"""Small notes that one process leaves for a later one, without touching the database."""

from __future__ import annotations

import os

from myerror.core.fingerprint import fingerprint
from myerror.store import files


def folder(directory: str) -> str:
    return os.path.join(directory, "notes")


def keep_start_directory(directory: str, call_id: str, cwd: str) -> None:
    files.write(_note(directory, call_id), cwd)


def take_start_directory(directory: str, call_id: str) -> str | None:
    return _take(_note(directory, call_id))


def keep_read_position(directory: str, transcript: str, position: int) -> None:
    files.write(_note(directory, transcript), str(position))


def read_position(directory: str, transcript: str) -> int:
    text = files.read(_note(directory, transcript)) or ""
    return int(text) if text.isdecimal() else 0


def remove_before(directory: str, moment: float) -> None:
    files.remove_older_than(folder(directory), moment)


def leave_notice(directory: str, text: str) -> None:
    files.write(os.path.join(directory, "notice"), text)


def take_notice(directory: str) -> str | None:
    return _take(os.path.join(directory, "notice"))


def _note(directory: str, subject: str) -> str:
    return os.path.join(folder(directory), f"{abs(fingerprint(subject)):x}")


def _take(path: str) -> str | None:
    text = files.read(path)
    return text if text is not None and files.remove(path) else None
