"""The plugin's store and rules, for other agents. docs/API.md is the manual."""

from myerror.api.memory import Memory
from myerror.api.values import Advice, KnownIssue, Lesson, Report
from myerror.core.agents.consistency import Consistency, check_consistency
from myerror.core.agents.model_ranking import ModelRecord, Ranking
from myerror.core.errors import InputError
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
