"""What every use case works with."""

from __future__ import annotations

import os

from myerror.core.settings import ENFORCE, SHADOW, Settings
from myerror.store import db as database
from myerror.store import idle, standby
from myerror.store.routine import Routine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from sqlite3 import Connection

    from myerror.core.call import World


class Context:
    __slots__ = ("can_reply", "db", "directory", "routine", "same_turn", "settings", "world")

    def __init__(
        self,
        directory: str,
        db: Connection,
        settings: Settings,
        *,
        world: World | None = None,
        can_reply: bool = False,
        same_turn: Callable[[str, str], bool | None] | None = None,
    ) -> None:
        self.directory = directory  # empty for a scratch database, which has no files beside it
        self.db = db
        self.routine = Routine(db)
        self.settings = settings
        self.world = world  # None when the past is replayed, which today's files cannot judge
        self.can_reply = can_reply  # whether Claude can still be told or denied anything
        self.same_turn = same_turn  # were these two calls made in one model turn? None: no sign

    def wake(self, *markers: str) -> None:
        if self.directory:
            idle.wake(self.directory, *markers)


def refresh_standby(ctx: Context) -> None:
    """Brings the standby copy of the guards up to date. If that is not possible now, a later hook does it."""
    try:
        if ctx.directory:
            standby.refresh(ctx.db, ctx.directory)
    except (database.Error, OSError):
        pass


def with_mode_override(settings: Settings) -> Settings:
    override = os.environ.get("MY_ERROR_MODE", "").strip().upper()
    if override in (SHADOW, ENFORCE):
        settings.values["mode"] = override
    return settings
