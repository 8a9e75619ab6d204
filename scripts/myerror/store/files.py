"""Files that only their owner can read, and that are never seen half written."""

from __future__ import annotations

import os


def make_directory(path: str) -> None:
    if not os.path.isdir(path):
        parent = os.path.dirname(path)
        if parent and parent != path:
            make_directory(parent)
        try:
            os.mkdir(path, 0o700)
        except FileExistsError:
            pass


def temporary_name(path: str) -> str:
    return f"{path}.{os.urandom(6).hex()}.tmp"


def create_empty(path: str) -> None:
    make_directory(os.path.dirname(path))
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))


def write(path: str, text: str) -> None:
    draft = temporary_name(path)
    try:
        create_empty(draft)
        with open(draft, "wb") as file:
            file.write(text.encode())
        os.replace(draft, path)
    except OSError:
        remove(draft)
        raise


def read(path: str) -> str | None:
    try:
        with open(path, "rb") as file:
            return file.read().decode("utf-8", "replace")
    except (FileNotFoundError, NotADirectoryError):
        return None


def remove(path: str) -> bool:
    """Removes a file, and returns whether it was this call that did so."""
    try:
        os.unlink(path)
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def size(path: str) -> int:
    """Returns a file's size, or 0 if it is missing."""
    try:
        return os.stat(path).st_size
    except (FileNotFoundError, NotADirectoryError):
        return 0


def modified(path: str) -> float:
    """Returns a file's time, or 0 if it is missing."""
    try:
        return os.stat(path).st_mtime
    except (FileNotFoundError, NotADirectoryError):
        return 0


def flush(path: str) -> None:
    with open(path, "r+b") as file:
        os.fsync(file.fileno())


def link_or_copy(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # a file system without hard links
        import shutil

        shutil.copy(source, target)


def names_in(directory: str) -> list[str]:
    try:
        return sorted(os.listdir(directory))
    except (FileNotFoundError, NotADirectoryError):
        return []


def remove_older_than(directory: str, moment: float, suffix: str = "") -> None:
    for name in names_in(directory):
        path = os.path.join(directory, name)
        try:
            if name.endswith(suffix) and os.stat(path).st_mtime < moment:
                os.unlink(path)
        except FileNotFoundError:
            pass
