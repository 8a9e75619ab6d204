"""Taking a hook's event through the pipeline, whatever state the database is in."""

from __future__ import annotations

from myerror.app.context import Context, with_mode_override
from myerror.app.events import pipeline
from myerror.app.workplace import ThisMachine
from myerror.core.decision import Decision
from myerror.core.event import SESSION_START, STOP, Event
from myerror.store import db as database
from myerror.store import notes, settings_file, spool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_MOST_WAITING_AT_ONCE = 50  # so that no one hook pays for a long outage


class LiveStore:
    def __init__(self, directory: str, same_turn: Callable[[str, str], bool | None] | None = None) -> None:
        self.directory = directory
        self.faults: list[tuple[str, bool]] = []  # kind, and whether an event was lost
        self._same_turn = same_turn
        self._ctx: Context | None = None
        self._blocked = False  # once a write has had to wait, no other may: the half second is spent
        self._decision: Decision | None = None
        self.settings = with_mode_override(settings_file.read(directory))
        self._may_store = not self.settings.unsafe_to_store
        if self.settings.problems:
            self.faults.append(("bad_settings", not self._may_store))

    def handle(self, event: Event) -> Decision:
        self._decision = None
        try:
            self._decide_and_save(event)
        except Exception as error:
            self._cope(event, error, may_repair=True)
        if event.kind in (SESSION_START, STOP):
            self._do_chores(event)
        return self._decision or Decision()

    def _decide_and_save(self, event: Event) -> None:
        ctx = self._ctx or self._open()
        if self._blocked:
            database.stop_waiting(ctx.db)
        with database.reading(ctx.db):
            self._decision = decision = pipeline.decide(ctx, event)
        if not (self._may_store and pipeline.needs_saving(event, decision)):
            return
        if self._blocked:
            self._defer(event)
            return
        with database.writing(ctx.db):
            pipeline.save(ctx, event, decision)

    def _open(self) -> Context:
        db = database.open_in(self.directory, 0 if self._blocked else database.HOOK_PATIENCE)
        self._ctx = ctx = Context(
            self.directory, db, self.settings, world=ThisMachine(), can_reply=True, same_turn=self._same_turn
        )
        waiting = spool.waiting(self.directory)
        if waiting:
            self._store_waiting(ctx, waiting)
        return ctx

    def _store_waiting(self, ctx: Context, waiting: list[str]) -> None:
        """Order matters, so while anything older waits, this hook's event waits too."""
        from myerror.app.events import backlog

        self._blocked = True
        try:
            self.faults += [("bad_input", True)] * backlog.store(ctx, waiting[:_MOST_WAITING_AT_ONCE])
        except Exception as error:
            if not (database.is_busy(error) or database.is_disk_trouble(error)):
                raise
        else:
            self._blocked = len(waiting) > _MOST_WAITING_AT_ONCE

    def _cope(self, event: Event, error: Exception, *, may_repair: bool) -> None:
        if database.is_corrupt(error):
            if may_repair and self._repair(event.at):
                try:
                    self._decide_and_save(event)
                except Exception as again:
                    self._cope(event, again, may_repair=False)
            else:
                self._defer(event)
        elif database.is_busy(error):
            self._defer(event)
        elif database.is_disk_trouble(error):
            self._lose("disk")
        elif isinstance(error, database.NewerSchemaError):
            self._lose("newer_schema")
        else:
            self._lose(f"internal:{type(error).__name__}")

    def _defer(self, event: Event) -> None:
        self._blocked = True
        if not self._may_store:
            return
        from myerror.app.events import backlog

        try:
            backlog.defer(self.directory, self.settings, event, self._decision)
        except OSError:
            self._lose("disk")

    def _lose(self, kind: str) -> None:
        self._blocked = True
        self.faults.append((kind, True))
        decision = self._decision
        # Lessons and denials still stand. What is said only once is held back, or it would be said every time.
        if decision:
            decision.notices = {}
            decision.context = "" if decision.to_review else decision.context

    def _repair(self, now: float) -> bool:
        from myerror.app.repair import repair

        self.close()
        try:
            notice = repair(self.directory, now)
            if notice:
                self.faults.append(("corrupt", False))
                notes.leave_notice(self.directory, notice)
        except (OSError, database.Error):
            self.faults.append(("disk", False))
            return False
        self._blocked = False
        return notice is not None

    def _do_chores(self, event: Event) -> None:
        if self._blocked or self._ctx is None:
            return
        from myerror.app.events import upkeep

        try:
            upkeep.daily(self._ctx, event.at)
        except (OSError, database.Error) as error:
            if database.is_corrupt(error):
                self._repair(event.at)
            elif not database.is_busy(error):
                self.faults.append(("disk", False))

    def close(self) -> None:
        if self._ctx:
            self._ctx.db.close()
            self._ctx = None
