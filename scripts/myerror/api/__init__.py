"""The plugin's store and rules, for other agents. docs/API.md is the manual."""

from myerror.api.memory import Memory
from myerror.api.values import Advice, KnownIssue, Lesson, Report
from myerror.core.agents import Consistency, ModelRecord, Ranking, check_consistency
from myerror.core.inputs import InputError
from myerror.core.recall.nearness import Embed

__all__ = [
    "Advice",
    "Consistency",
    "Embed",
    "InputError",
    "KnownIssue",
    "Lesson",
    "Memory",
    "ModelRecord",
    "Ranking",
    "Report",
    "check_consistency",
]
