"""`Memory`, the API's one entry point."""

from __future__ import annotations

import os
import time
import uuid
import warnings
from collections.abc import Iterable, Sequence

from myerror.api import arguments
from myerror.api.access import with_store
from myerror.api.arguments import Named
from myerror.api.values import Advice, KnownIssue, Lesson, Report, copy_of
from myerror.app import tasks
from myerror.app.context import Context
from myerror.app.insight import model_stats
from myerror.app.workplace import locate
from myerror.core.agents import Attempt, Consistency, ModelRecord, Ranking, check_consistency, known_issues_block, rank
from myerror.core.inputs import InputError
from myerror.core.lesson_request import request_from
from myerror.core.recall.nearness import Embed, Nearness
from myerror.health import paths
from myerror.store import lessons, projects

GENERAL = "general"
MIN_SIMILARITY = 0.3
_MOST_NEAR = 8
_MOST_KNOWN_ISSUES = 3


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
        task = arguments.text(task, "task")
        near = self._near(task)

        def work(ctx: Context) -> Advice:
            attempt = self._attempt(ctx, model, task_type)
            text, told, receipt = tasks.advise(ctx, attempt, task, near, time.time())
            stats = model_stats.per_model(ctx, attempt.task_type) if attempt.model else []
            known = [issue for each in stats if each.model == attempt.model for issue in each.known_issues]
            counts = [(issue.cause, issue.count) for issue in known[:_MOST_KNOWN_ISSUES]]
            text = f"{text}\n\n{known_issues_block(counts)}".strip()
            return Advice(text, tuple(map(copy_of, told)), tuple(KnownIssue(*each) for each in counts), receipt)

        return with_store(self._directory, work)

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
        """How an advised task ended. It counts once: for the model, and for the lessons that are named."""
        if success not in (True, False) or (success and (error or cause)):
            raise InputError("success must be True, or False with the error")
        receipt, attributed = arguments.text(receipt, "receipt").strip(), arguments.attributed(helped, harmed)

        def work(ctx: Context) -> Report:
            failure = None if success else arguments.failure(ctx, error, command, cause)
            return Report(*tasks.report(ctx, receipt, failure, attributed, time.time()))

        return with_store(self._directory, work, create=False)

    def record_failure(
        self,
        error: str | BaseException,
        *,
        command: str = "",
        cause: str = "",
        model: str = "",
        task_type: str = GENERAL,
    ) -> str | None:
        """A task without a receipt failed. Returns the id for `resolve`, or None if the failure was transient."""

        def work(ctx: Context) -> str | None:
            failure = arguments.failure(ctx, error, command, cause)
            return tasks.record(ctx, self._attempt(ctx, model, task_type), failure, time.time())

        return with_store(self._directory, work)

    def record_success(self, *, model: str, task_type: str = GENERAL) -> None:
        """A task without a receipt succeeded."""
        with_store(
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

    def learn(
        self, *, title: str, cause: str, rule: str, verified: str, **options: str | int | Sequence[str]
    ) -> Lesson:
        """`options` are the other keys of `my-error learn --stdin`, such as tags, scope and revises."""
        request = request_from({"title": title, "cause": cause, "rule": rule, "verified": verified, **options})
        taught = with_store(self._directory, lambda ctx: tasks.learn(ctx, request, self._project, time.time()))
        if taught.warning:
            warnings.warn(taught.warning, stacklevel=2)
        return copy_of(taught.lesson)

    def lessons(self) -> list[Lesson]:
        """This project's lessons and the global ones, in every state."""

        def work(ctx: Context) -> list[Lesson]:
            return list(map(copy_of, lessons.visible_in(ctx.db, projects.find(ctx.db, self._project))))

        return with_store(self._directory, work, create=False)

    def best_model(self, task_type: str = GENERAL) -> Ranking:
        """Over all projects. `best` is None until one model is clearly ahead, and `reason` says why."""

        def work(ctx: Context) -> Ranking:
            stats = model_stats.per_model(ctx, arguments.name(ctx, task_type, "task_type"))
            return rank(ModelRecord(each.model, each.calls, each.mistakes.count) for each in stats if each.model)

        return with_store(self._directory, work, create=False)

    @staticmethod
    def check_consistency(outputs: Iterable[object]) -> Consistency:
        """Flag disagreement between reruns. Agreement is never proof."""
        return check_consistency(outputs)

    def _attempt(self, ctx: Context, model: str, task_type: str) -> Attempt:
        names = {"session": self._session, "model": model, "task_type": task_type}
        return Attempt(uuid.uuid4().hex, self._project, **{key: arguments.name(ctx, names[key], key) for key in names})

    def _near(self, task: str) -> list[int]:
        """The caller's function may be slow or remote, so it holds no lock and sees only redacted text."""
        if self._nearness is None:
            return []

        def texts(ctx: Context) -> tuple[str, dict[int, str]]:
            served = tasks.deliverable_in(ctx, self._project)
            return ctx.settings.redact(task), {
                each.id: f"{each.title}. {each.cause} {each.rule} {each.tags}" for each in served
            }

        return self._nearness.nearest(*with_store(self._directory, texts, create=False))[:_MOST_NEAR]
