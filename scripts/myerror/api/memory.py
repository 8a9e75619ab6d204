"""`Memory`, the API's one entry point: it checks and redacts a caller's values, and then opens the store."""

from __future__ import annotations

import os
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, Union

from myerror.api.values import Advice, KnownIssue, Lesson, Report, copy_of
from myerror.app import identity, tasks
from myerror.app.context import Context, refresh_standby
from myerror.app.insight import model_stats
from myerror.app.opening import open_store
from myerror.app.tasks import Failure
from myerror.app.upkeep import repair
from myerror.app.workplace import locate
from myerror.core.agents import Attempt, Consistency, ModelRecord, Ranking, check_consistency, known_issues_block, rank
from myerror.core.event import MAX_COMMAND_LENGTH
from myerror.core.inputs import InputError, lesson_number, storable
from myerror.core.lesson_request import request_from
from myerror.core.recall.nearness import Embed, Nearness
from myerror.core.redaction.inline_code import Elision
from myerror.health import paths
from myerror.store import db as database
from myerror.store import lessons
from myerror.store.evidence import HARMED, HELPED

GENERAL = "general"
MIN_SIMILARITY = 0.3
_MOST_NEAR = 8
_MOST_KNOWN_ISSUES = 3


T = TypeVar("T")

# SQLite does not serve waiters in order, so without this lock one of many threads could starve.
_store_lock = threading.Lock()
if hasattr(os, "register_at_fork"):  # a child must not inherit an open connection, or a held lock
    os.register_at_fork(
        before=_store_lock.acquire, after_in_parent=_store_lock.release, after_in_child=_store_lock.release
    )

Named = Union[Lesson, str, int]  # a lesson, or its id

_LONGEST_NAME = 200


class Memory:
    """One project's lessons, in the plugin's store. It holds nothing open, and threads may share it."""

    def __init__(
        self,
        project: str | os.PathLike[str] = ".",
        *,
        data_dir: str | os.PathLike[str] | None = None,
        session: str = "",
        embed: Embed | None = None,
        min_similarity: float = MIN_SIMILARITY,
    ) -> None:
        folder = os.path.expanduser(project)
        if not os.path.isdir(folder):
            raise InputError(f"the project must be a directory, and {folder!r} is not one")
        self._project = locate(folder)[0]
        self._directory = os.path.abspath(os.path.expanduser(data_dir)) if data_dir else paths.data_dir()
        self._session = session or uuid.uuid4().hex
        self._nearness = None if embed is None else Nearness(embed, min_similarity)

    def advise(self, task: str, *, model: str = "", task_type: str = GENERAL) -> Advice:
        """The lessons for a task and the model's known issues, as text, with a receipt for `report`."""
        task = _text(task, "task")
        near = self._near(task)

        def work(ctx: Context) -> Advice:
            attempt = self._attempt(ctx, model, task_type)
            text, told, receipt = tasks.advise(ctx, attempt, task, near, time.time())
            stats = model_stats.per_model(ctx, attempt.task_type) if attempt.model else []
            name = model_stats.plain_name(attempt.model)
            known = [issue for each in stats if each.model == name for issue in each.known_issues]
            counts = [(issue.cause, issue.count) for issue in known[:_MOST_KNOWN_ISSUES]]
            text = f"{text}\n\n{known_issues_block(counts)}".strip()
            return Advice(text, tuple(map(copy_of, told)), tuple(KnownIssue(*each) for each in counts), receipt)

        return _with_store(self._directory, work)

    def report(
        self,
        receipt: str,
        *,
        success: bool,
        error: str | BaseException = "",
        command: str = "",
        cause: str = "",
        helped: Iterable[Named] = (),
        harmed: Iterable[Named] = (),
    ) -> Report:
        """Record how an advised task ended. It counts once: for the model, and for the lessons that are named."""
        if success not in (True, False) or (success and (error or cause)):
            raise InputError("success must be True, or False with the error")
        receipt, attributed = _text(receipt, "receipt").strip(), _attributed(helped, harmed)

        def work(ctx: Context) -> Report:
            failure = None if success else _failure(ctx, error, command, cause)
            return Report(*tasks.report(ctx, receipt, failure, attributed, time.time()))

        return _with_store(self._directory, work, create=False)

    def record_failure(
        self,
        error: str | BaseException,
        *,
        command: str = "",
        cause: str = "",
        model: str = "",
        task_type: str = GENERAL,
    ) -> str | None:
        """Record that a task without a receipt failed. Return the id for `resolve`, or None if it was transient."""

        def work(ctx: Context) -> str | None:
            failure = _failure(ctx, error, command, cause)
            return tasks.record(ctx, self._attempt(ctx, model, task_type), failure, time.time())

        return _with_store(self._directory, work)

    def record_success(self, *, model: str, task_type: str = GENERAL) -> None:
        """Record that a task without a receipt succeeded."""
        _with_store(
            self._directory, lambda ctx: tasks.record(ctx, self._attempt(ctx, model, task_type), None, time.time())
        )

    def resolve(
        self,
        failure: str,
        *,
        title: str,
        cause: str,
        rule: str,
        verified: str = "",
        **options: str | int | Sequence[str],
    ) -> Lesson:
        """Turn a failure into a lesson. `verified` says what showed that the fix works."""
        return self.learn(title=title, cause=cause, rule=rule, verified=verified, candidate_id=failure, **options)

    def learn(self, *, rule: str, title: str = "", cause: str = "", verified: str = "", **options: object) -> Lesson:
        """Store a lesson. `options` are the other keys of `my-error learn --stdin`, such as quote, when and tags."""
        request = request_from({"title": title, "cause": cause, "rule": rule, "verified": verified, **options})
        taught = _with_store(self._directory, lambda ctx: tasks.learn(ctx, request, self._project, time.time()))
        if taught.warning:
            warnings.warn(taught.warning, stacklevel=2)
        return copy_of(taught.lesson)

    def lessons(self) -> list[Lesson]:
        """This project's lessons and the global ones, in every state."""

        def work(ctx: Context) -> list[Lesson]:
            return list(map(copy_of, lessons.visible_in(ctx.db, identity.find(ctx, self._project))))

        return _with_store(self._directory, work, create=False)

    def best_model(self, task_type: str = GENERAL) -> Ranking:
        """Rank the models over all projects. `best` is None until one is clearly ahead, and `reason` says why."""

        def work(ctx: Context) -> Ranking:
            stats = model_stats.per_model(ctx, _name(ctx, task_type, "task_type"))
            return rank(ModelRecord(each.model, each.calls, each.mistakes.count) for each in stats if each.model)

        return _with_store(self._directory, work, create=False)

    @staticmethod
    def check_consistency(outputs: Iterable[object]) -> Consistency:
        """Flag disagreement between reruns. Agreement is never proof."""
        return check_consistency(outputs)

    def _attempt(self, ctx: Context, model: str, task_type: str) -> Attempt:
        names = {"session": self._session, "model": model, "task_type": task_type}
        return Attempt(uuid.uuid4().hex, self._project, **{key: _name(ctx, names[key], key) for key in names})

    def _near(self, task: str) -> list[int]:
        """Find lessons by `embed`. It may be slow or remote, so it runs with no lock, and on redacted text."""
        if self._nearness is None:
            return []

        def texts(ctx: Context) -> tuple[str, dict[int, str]]:
            served = tasks.deliverable_in(ctx, self._project)
            return ctx.settings.redact(task), {
                each.id: f"{each.title}. {each.cause} {each.rule} {each.tags}" for each in served
            }

        return self._nearness.nearest(*_with_store(self._directory, texts, create=False))[:_MOST_NEAR]


def _text(value: object, argument: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{argument} must be text, not {type(value).__name__}")
    return storable(value)


def _name(ctx: Context, value: object, argument: str) -> str:
    if len(given := _text(value, argument)) > _LONGEST_NAME:
        raise InputError(f"{argument} is a short name, of at most {_LONGEST_NAME} characters")
    return " ".join(ctx.settings.redact(given).split())


def _failure(ctx: Context, error: str | BaseException, command: str, cause: str) -> Failure:
    if isinstance(error, BaseException):
        # On one line, the name of its type stays with whichever part of the message tells the most.
        error = f"{type(error).__name__}: {' '.join(ctx.settings.redact(storable(str(error))).split())}"
    if len(_text(command, "command")) > MAX_COMMAND_LENGTH:
        raise InputError(f"command is over {MAX_COMMAND_LENGTH // 1024} KB")
    redact = ctx.settings.redact
    elision = Elision(storable(command), _text(error, "error"))
    return Failure(elision.without_echoes(redact(storable(error))), redact(elision.command), _name(ctx, cause, "cause"))


def _attributed(helped: Iterable[Named], harmed: Iterable[Named]) -> dict[int, str]:
    helping, harming = _numbers(helped), _numbers(harmed)
    if helping & harming:
        raise InputError("a lesson cannot have both helped and harmed in one task")
    return {**dict.fromkeys(helping, HELPED), **dict.fromkeys(harming, HARMED)}


def _numbers(named: Iterable[Named]) -> set[int]:
    if isinstance(named, str) or not isinstance(named, Iterable):
        raise InputError("helped and harmed are lists of lessons, or of their ids")
    return {lesson_number(each.id if isinstance(each, Lesson) else each) for each in named}


def _with_store(directory: str, work: Callable[[Context], T], *, create: bool = True) -> T:
    """Run `work` on a connection of its own, which sees new settings, a restored backup or a purge."""

    def attempt() -> T:
        ctx = open_store(directory, create=create)
        try:
            before = lessons.last_change(ctx.db)
            result = work(ctx)
            if lessons.last_change(ctx.db) != before:
                refresh_standby(ctx)
            return result
        finally:
            ctx.db.close()  # A repair may have replaced the connection meanwhile.

    with _store_lock:
        try:
            return attempt()
        except database.Error as error:
            if not database.is_corrupt(error):
                raise
            if notice := repair(directory, time.time()):
                warnings.warn(notice, RuntimeWarning, stacklevel=3)
            return attempt()
