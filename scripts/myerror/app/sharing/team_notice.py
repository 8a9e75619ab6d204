"""Telling the user that the repository's capsule has lessons for them. Not a word of the capsule is repeated."""

from __future__ import annotations

import os
import stat

from myerror.app.context import Context
from myerror.core.decision import Decision
from myerror.core.errors import InputError
from myerror.core.event import Event
from myerror.store import marks

TEAM_CAPSULE = ".claude/my-error.json"
_LARGEST_READ = 1024 * 1024  # about a thousand lessons; more would hold up the start of a session


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    """One stat without a capsule. With one, it is read only when it has changed."""
    path = os.path.join(event.root, TEAM_CAPSULE)
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return
    version = f"capsule {path} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"
    if not (stat.S_ISREG(found.st_mode) and found.st_size) or marks.was_seen(ctx.db, "notice", version):
        return
    decision.noted.append(version)
    try:
        new = _new_keys(ctx, project_id, _text_of(path, found.st_size))
        subjects = [f"capsule {event.project} {key}" for key in new]
        news = f"has {len(new):,} new lesson{'' if len(new) == 1 else 's'}. Nothing in it acts until you accept it"
    except (InputError, OSError, UnicodeDecodeError):
        subjects = [f"capsule {event.project} unread {found.st_size}"]
        news = "could not be checked for new lessons"
    untold = [subject for subject in subjects if not marks.was_seen(ctx.db, "notice", subject)]
    if untold:
        decision.noted += untold
        decision.notices[version] = f"my-error: {TEAM_CAPSULE} {news}. {_next_step(ctx)}"


def _text_of(path: str, size: int) -> str:
    if size > _LARGEST_READ:
        raise InputError("it is too large for a hook")
    from json import detect_encoding

    # It was a plain file a moment ago; if it is a pipe now, opening it must not wait for a writer.
    with open(os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)), "rb") as file:
        content = file.read(size) or b""
    return content.decode(detect_encoding(content))


def _new_keys(ctx: Context, project_id: int, text: str) -> set[str]:
    from myerror.core.sharing import capsule, fields
    from myerror.store import shared_lessons

    known = {*shared_lessons.by_key(ctx.db, project_id), *shared_lessons.exported_keys(ctx.db)}
    offered = [each for each in capsule.parcels(capsule.entries(fields.parsed(text))) if each.key not in known]
    if not offered:
        return set()
    from myerror.app.sharing.holdings import held_by_key

    return {parcel.key for parcel in offered} - held_by_key(ctx, project_id, offered).keys()


def _next_step(ctx: Context) -> str:
    """The launcher by its path, because `my-error` may not be on the user's PATH."""
    launcher = os.path.join(ctx.directory, "bin", "my-error")
    return f"To see more, run `my-error import` in a terminal (the program is {launcher})."
