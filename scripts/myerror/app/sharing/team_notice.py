"""What the start of a session does about the team's capsule: it tells of new lessons, and stops withdrawn ones.

Not a word of the capsule is repeated.
"""

from __future__ import annotations

import os
import stat

from myerror.app.context import Context
from myerror.core.event import Decision, Event
from myerror.core.inputs import InputError
from myerror.store import marks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from myerror.core.sharing.capsule import Capsule

TEAM_CAPSULE = ".claude/my-error.json"
_LARGEST_READ = 1024 * 1024  # about a thousand lessons; more would hold up the start of a session


def decide(ctx: Context, event: Event, project_id: int, decision: Decision) -> set[int]:
    """Return the lessons that `save` will stop. The capsule is read only when it, or what came from it, has changed."""
    path = os.path.join(event.root, TEAM_CAPSULE)
    found = _stat(path)
    if found is None:
        return set()
    from myerror.store import evidence

    imports = evidence.latest_from_a_team(ctx.db)
    version = f"capsule {path} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns} {imports}"
    if marks.was_seen(ctx.db, "notice", version):
        return set()
    decision.noted.append(version)
    capsule = _read(path)
    if capsule is None:
        subjects = [f"capsule {event.project} unread {found.st_size}"]
        _tell_once(ctx, decision, subjects, version, "could not be checked for new lessons")
        return set()
    from myerror.app.sharing.withdrawals import Withdrawals, notice

    withdrawals = Withdrawals(ctx, project_id)
    tied = evidence.shared_by_key(ctx.db, project_id)
    new = [f"capsule {event.project} {key}" for key in _new_keys(ctx, project_id, capsule, tied)]
    for key, portable in capsule.lessons.items():
        if key in tied and withdrawals.is_back(portable, tied[key]):
            new.append(f"capsule {event.project} {key} {portable.edition}")
    news = f"has {len(new):,} new lesson{'' if len(new) == 1 else 's'}. Nothing in it acts until you accept it"
    _tell_once(ctx, decision, new, version, news)
    stopping = [lesson for lesson, _ in withdrawals.due(capsule.withdrawn) if lesson.live]
    if stopping:
        decision.notices[f"{version} withdrawn"] = f"my-error: {notice(stopping)}"
    return {lesson.id for lesson in stopping}


def save(ctx: Context, event: Event, project_id: int, decision: Decision) -> None:
    """Stop the withdrawn lessons, if `decide` looked at the capsule."""
    capsule = _read(os.path.join(event.root, TEAM_CAPSULE)) if decision.noted and event.root else None
    if capsule and capsule.withdrawn:
        from myerror.app.sharing.withdrawals import Withdrawals

        Withdrawals(ctx, project_id).stop(capsule.withdrawn, event.at)


def _tell_once(ctx: Context, decision: Decision, subjects: list[str], key: str, news: str) -> None:
    untold = [subject for subject in subjects if not marks.was_seen(ctx.db, "notice", subject)]
    if untold:
        decision.noted += untold
        decision.notices[key] = f"my-error: {TEAM_CAPSULE} {news}. {_next_step(ctx)}"


def _stat(path: str) -> os.stat_result | None:
    """Return the file's status, or None unless it is a plain file with something in it."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found if stat.S_ISREG(found.st_mode) and found.st_size else None


def _read(path: str) -> Capsule | None:
    found = _stat(path)
    if found is None or found.st_size > _LARGEST_READ:
        return None
    from json import detect_encoding

    from myerror.core.sharing.capsule import read_team

    try:
        # It was a plain file a moment ago; if it is a pipe now, opening it must not wait for a writer.
        with open(os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0)), "rb") as file:
            content = file.read(found.st_size) or b""
        return read_team(content.decode(detect_encoding(content)))
    except (InputError, OSError, UnicodeDecodeError):
        return None


def _new_keys(ctx: Context, project_id: int, capsule: Capsule, tied: dict[str, int]) -> list[str]:
    from myerror.store import evidence

    known = {*tied, *evidence.tied_by_key(ctx.db, evidence.EXPORTED)}
    offered = [portable for key, portable in capsule.lessons.items() if key not in known]
    if not offered:
        return []
    from myerror.app.sharing.withdrawals import held_by_key

    held = held_by_key(ctx, project_id, offered)
    return [portable.id for portable in offered if portable.id not in held and portable.key not in held]


def _next_step(ctx: Context) -> str:
    """Say what to run, with the launcher's path because `my-error` may not be on the user's PATH."""
    launcher = os.path.join(ctx.directory, "bin", "my-error")
    return f"To see more, run `{launcher} import` in a terminal."
