"""Telling the user, once, that my-error 0.5 has left a store."""

from __future__ import annotations

import os

from myerror.app.context import Context
from myerror.store import db as database
from myerror.store import marks, old_store


def notice_key(path: str) -> str:
    return f"old store {os.path.realpath(path)}"


def notices(ctx: Context) -> dict[str, str]:
    found = old_store.users_own(ctx.directory) if ctx.directory else []
    paths = [path for path in found if path != database.path_in(ctx.directory)]
    return {
        notice_key(path): (
            f"my-error: your lessons from my-error 0.5 are in {path}, and do not apply yet. "
            "Run /my-error:scan to bring them in with their guards. That file is never changed."
        )
        for path in paths
        if not marks.was_seen(ctx.db, "notice", notice_key(path)) and old_store.is_one(path)
    }
