"""Which lessons are about a failure. `pytest failed` names a job, and a job fails for many reasons."""

from __future__ import annotations

from myerror.app.context import Context
from myerror.core.candidate import SEMANTIC, same_error
from myerror.core.lesson import Lesson
from myerror.core.outcome.diagnosis import Diagnosis
from myerror.store import candidates, lessons


def names_only_a_job(tool: str, cause: str) -> bool:
    return tool == "Bash" and cause == SEMANTIC


def of_failure(ctx: Context, project_id: int, tool: str, diagnosis: Diagnosis) -> list[Lesson]:
    found = lessons.with_signature(ctx.db, project_id, diagnosis.signature)
    if not found or not names_only_a_job(tool, diagnosis.cause):
        return found
    line = ctx.settings.redact(diagnosis.line)
    answered = [(lesson, candidates.errors_answered_by(ctx.db, lesson)) for lesson in found]
    return [lesson for lesson, errors in answered if not errors or any(same_error(line, each) for each in errors)]
