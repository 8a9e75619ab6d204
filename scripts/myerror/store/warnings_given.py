"""Which warnings each session has had. They are about a store that does not work, so they are kept outside it."""

from __future__ import annotations

import os

from myerror.core.fingerprint import fingerprint
from myerror.store import files, notes


def is_new(directory: str, session: str, warning: str) -> bool:
    """Whether this session has not had this warning before. Raises OSError if that cannot be recorded."""
    path = os.path.join(notes.folder(directory), f"warned-{abs(fingerprint(session, warning)):x}")
    if os.path.exists(path):
        return False
    files.create_empty(path)
    return True
