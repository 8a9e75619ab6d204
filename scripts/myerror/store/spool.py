"""Events that wait, one to a file, for a database that was locked."""

from __future__ import annotations

import os

from myerror.store import files

_SUFFIX = ".json"


def folder(directory: str) -> str:
    return os.path.join(directory, "spool")


def add(directory: str, at: float, text: str) -> None:
    files.write(os.path.join(folder(directory), f"{at:018.6f}-{os.urandom(6).hex()}{_SUFFIX}"), text)


def waiting(directory: str) -> list[str]:
    """Names, oldest first."""
    return [name for name in files.names_in(folder(directory)) if name.endswith(_SUFFIX)]


def read(directory: str, name: str) -> str | None:
    return files.read(os.path.join(folder(directory), name))


def remove(directory: str, names: list[str]) -> None:
    for name in names:
        files.remove(os.path.join(folder(directory), name))
