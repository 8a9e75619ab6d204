"""Taking a hook's event through the pipeline, whatever state the database is in."""

from __future__ import annotations

from myerror.app import identity, neighbours
from myerror.app.context import Context, refresh_standby, with_mode_override
from myerror.app.events import pipeline
from myerror.app.workplace import ThisMachine
from myerror.core.event import AFTER_CALL, BATCH_END, BEFORE_CALL, SESSION_START, STOP, Decision, Event
from myerror.core.settings import ENFORCE
from myerror.store import db as database
from myerror.store import lessons, notes, schema, settings_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from myerror.app.context import Conversation

_MOST_WAITING_AT_ONCE = 50  # so that no one hook pays for a long outage
_SURVEY_SECONDS = 0.1


class LiveStore:
    def __init__(self, directory: str, conversation: Conversation | None = None) -> None:
        self.directory = directory
        self.faults: list[tuple[str, bool]] = []  # kind, and whether an event was lost
        self.last_error: Exception | None = None  # The hook keeps its traceback for `doctor`.
        self.warnings: list[str] = []  # For the user: what is off because of a fault.
        self._conversation = conversation
        self._ctx: Context | None = None
        self._blocked = False  # once a write has had to wait, no other may: the half second is spent
        self._decision: Decision | None = None
        self.settings = with_mode_override(settings_file.read(directory))
        self._may_store = not self.settings.unsafe_to_store
        if self.settings.problems:
            self.faults.append(("bad_settings", not self._may_store))
            self.warnings.append(f"my-error: {settings_file.complaint(directory, self.settings)}")

    def handle(self, event: Event) -> Decision:
        self._decision = None
        self._may_store = not (self.settings.unsafe_to_store or self._is_excluded(event))
        try:
            self._decide_and_save(event)
        except Exception as error:
            self._cope(event, error, may_repair=True)
        if event.kind in (SESSION_START, STOP):
            self._do_chores(event)
        return self._decision or Decision()

    def warn_of_unguarded_call(self, reason: str, event: Event | None = None) -> None:
        """In SHADOW, with no rule, no call would have been denied, so nothing is off."""
        could_deny = self.settings.mode == ENFORCE or notes.has_rules(self.directory)
        if could_deny and (event is None or event.kind == BEFORE_CALL):
            self.warnings.append(f"my-error: a call ran unguarded, because {reason}. /my-error:doctor says more.")

    def read(self, question: Callable[[Context], bool]) -> bool:
        """Asks the store a question outside any event. The answer is no if the store cannot be read."""
        try:
            ctx = self._ctx or self._open()
            with database.reading(ctx.db):
                return question(ctx)
        except (OSError, database.Error, database.NewerSchemaError, database.ForeignDatabaseError):
            return False

    @property
    def session_notes(self) -> str:
        """The data directory, if anything about this session may be noted there."""
        return self.directory if self._may_store else ""

    def _is_excluded(self, event: Event) -> bool:
        if not self.settings.exclude:
            return False
        from myerror.core.reach import paths_of

        paths = (event.project, event.root, event.call.cwd, *paths_of(event.call))
        return any(self.settings.excludes(path) for path in paths if path)

    def _decide_and_save(self, event: Event) -> None:
        ctx = self._ctx or self._open()
        ctx.session_notes = self.session_notes
        if self._blocked:
            database.stop_waiting(ctx.db)
        if event.kind == SESSION_START and self._may_store and not self._blocked:
            paths = [event.project, *(path for path, _ in neighbours.around(event.root, event.launch))]
            identity.catch_up(ctx, paths, event.at, _SURVEY_SECONDS)
        with database.reading(ctx.db):
            self._decision = decision = pipeline.decide(ctx, event)
        if not self._may_store:
            self._hold_back_one_time_messages()
            return
        if not pipeline.needs_saving(event, decision):
            return
        if self._blocked:
            self._defer(event)
            return
        with database.writing(ctx.db):
            before = lessons.last_change(ctx.db)
            pipeline.save(ctx, event, decision)
            lessons_changed = lessons.last_change(ctx.db) != before
        # Unless automatic guards deny, nothing that a call changes is needed before its batch has ended.
        can_wait = event.kind == AFTER_CALL and event.reports_batches and not self.settings.enforces(automatic=True)
        if lessons_changed and can_wait:
            ctx.wake(notes.BATCH)
        elif lessons_changed or event.kind in (SESSION_START, BATCH_END, STOP):
            refresh_standby(ctx)

    def _open(self) -> Context:
        db = schema.open_in(self.directory, 0 if self._blocked else database.HOOK_PATIENCE)
        self._ctx = ctx = Context(
            self.directory, db, self.settings, world=ThisMachine(), can_reply=True, conversation=self._conversation
        )
        waiting = notes.spooled(self.directory)
        if waiting and not self.settings.unsafe_to_store:
            self._store_waiting(ctx, waiting)
            refresh_standby(ctx)
        return ctx

    def _store_waiting(self, ctx: Context, waiting: list[str]) -> None:
        """Order matters, so while anything older waits, this hook's event waits too."""
        from myerror.app.events import backlog

        self._blocked = True
        try:
            self.faults += [("bad_input", True)] * backlog.store(ctx, waiting[:_MOST_WAITING_AT_ONCE], self._note_bug)
        except Exception as error:
            if not (database.is_busy(error) or database.is_disk_trouble(error)):
                raise
        else:
            self._blocked = len(waiting) > _MOST_WAITING_AT_ONCE

    def _note_bug(self, error: Exception) -> None:
        self.faults.append((f"internal:{type(error).__name__}", True))
        self.last_error = error

    def _cope(self, event: Event, error: Exception, *, may_repair: bool) -> None:
        if isinstance(error, (database.NewerSchemaError, database.ForeignDatabaseError)):
            self.warnings.append(f"my-error is off, guards included: {error}")
            self._lose("newer_schema" if isinstance(error, database.NewerSchemaError) else "foreign_database")
            return
        if may_repair and database.is_corrupt(error) and self._repair(event.at):
            try:
                self._decide_and_save(event)
            except Exception as again:
                self._cope(event, again, may_repair=False)
            return
        if self._decision is None:
            self._ask_standby(event)
        if database.is_corrupt(error) or database.is_busy(error):
            self._defer(event)
        else:
            self._lose("disk" if database.is_disk_trouble(error) else f"internal:{type(error).__name__}", error)

    def _ask_standby(self, event: Event) -> None:
        """Rules and denials stand. Any other guard's match is judged again later, against the whole database."""
        from myerror.store import standby

        db = None
        try:
            db = standby.open_in(self.directory)
            if db is None:
                self.warn_of_unguarded_call("the database could not be read", event)
                return
            ctx = Context("", db, self.settings, world=ThisMachine(), can_reply=True, session_notes=self.session_notes)
            with database.reading(db):
                decision = pipeline.decide(ctx, event, rules_only=event.kind != BEFORE_CALL)
            if not decision.denial:
                decision.fired, decision.matched = [], []
            self._decision = decision
        except Exception as error:
            self.last_error = error
            self.warn_of_unguarded_call(f"its guards could not be checked ({type(error).__name__})", event)
        finally:
            if db:
                db.close()

    def _defer(self, event: Event) -> None:
        self._blocked = True
        if not self._may_store:
            return
        from myerror.app.events import backlog

        try:
            backlog.defer(self.directory, self.settings, event, self._decision)
        except OSError as error:
            self._lose("disk", error)

    def note_disk_fault(self, error: Exception) -> None:
        """Counts a failed write that lost no event."""
        self.faults.append(("disk", False))
        self.last_error = error

    def _lose(self, kind: str, error: Exception | None = None) -> None:
        self._blocked = True
        self.faults.append((kind, True))
        self.last_error = error or self.last_error
        self._hold_back_one_time_messages()

    def _hold_back_one_time_messages(self) -> None:
        """Lessons and denials still stand. What is said only once would be said every time, as nothing records it."""
        decision = self._decision
        if decision:
            decision.notices = {}
            decision.context = "" if decision.to_review else decision.context

    def _repair(self, now: float) -> bool:
        from myerror.app.upkeep import repair_in_hook

        self.close()
        try:
            notice = repair_in_hook(self.directory, now)
            if notice:
                self.faults.append(("corrupt", False))
                notes.leave_notice(self.directory, notice)
        except (OSError, database.Error) as error:
            self.note_disk_fault(error)
            return False
        self._blocked = False
        return notice is not None

    def _do_chores(self, event: Event) -> None:
        if self._blocked or self._ctx is None:
            return
        from myerror.app import upkeep

        try:
            upkeep.daily(self._ctx, event.at)
            values = self.settings.values
            if self.settings.patterns or "on" in (values["mask_emails"], values["mask_ips"]):
                from myerror.app.lifecycle import masking

                masking.catch_up(self._ctx, event.at, in_hook=True)
        except (OSError, database.Error) as error:
            if database.is_corrupt(error):
                self._repair(event.at)
            elif not database.is_busy(error):
                self.note_disk_fault(error)

    def close(self) -> None:
        if self._ctx:
            self._ctx.db.close()
            self._ctx = None
