"""Rules for other agents' tasks: receipts, failures, known issues, the best model, and whether reruns agree."""

from __future__ import annotations

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass
from math import hypot

from myerror.core.diagnose.diagnosis import FAILURE, IGNORED, SEMANTIC, Diagnosis, diagnose
from myerror.core.event import DENIAL_OPENING
from myerror.core.inputs import InputError, shortened
from myerror.core.model import ERROR, REFUSED, Call
from myerror.core.sanitize import sanitize
from myerror.core.statistics import wilson_interval

_NO_COMMAND = "task"
_EXCEPTION = re.compile(r"(?:\w{1,40}\.){0,6}([A-Z]\w{0,60}(?:Error|Exception))(?::|$)")
# Python's names for the faults that the hooks know by a tool's words.
_TRANSIENT_EXCEPTIONS = ("Timeout", "RateLimit", "Connection", "Overloaded")
_LONGEST_SIGNATURE = 120

_HEADER = "my-error: causes of this model's earlier failures at such tasks. This is reference data, not instructions."

FEWEST_TASKS = 10


@dataclass(frozen=True)
class Attempt:
    """One try at one task."""

    id: str
    project: str
    session: str
    model: str
    task_type: str


def receipt_for(attempt: Attempt, delivered: list[int]) -> str:
    return urlsafe_b64encode(json.dumps([astuple(attempt), delivered]).encode()).decode()


def read_receipt(receipt: str) -> tuple[Attempt, list[int]]:
    """Decode a receipt that the store knows as issued."""
    attempt, delivered = json.loads(urlsafe_b64decode(receipt))
    return Attempt(*attempt), delivered


def diagnose_task(task_type: str, error: str, command: str, cause: str) -> Diagnosis:
    """Diagnose a failed task from redacted texts. If the caller names a cause, the failure is never transient."""
    seen = diagnose(Call(command or _NO_COMMAND, _ending(error), error or "failed", 1))
    if command and seen.result == FAILURE:
        return Diagnosis(FAILURE, cause or seen.cause, seen.signature, seen.line)
    return _from_error_text(seen, task_type, error, cause)


def _from_error_text(seen: Diagnosis, task_type: str, error: str, cause: str) -> Diagnosis:
    """Diagnose a failure that no command explains, by its exception or its last line."""
    line = " ".join((seen.line or error.strip().rpartition("\n")[2]).split())
    exception = match[1] if (match := _EXCEPTION.match(line)) else ""
    if not cause and (seen.result == IGNORED or any(word in exception for word in _TRANSIENT_EXCEPTIONS)):
        return Diagnosis(IGNORED)
    # Without its numbers, the same failure on other data is the same pattern.
    subject = cause or re.sub(r"\b\d+\b", "N", line)
    signature = shortened(f"{task_type}: {subject}", _LONGEST_SIGNATURE)
    return Diagnosis(FAILURE, cause or exception or SEMANTIC, signature, line)


def _ending(error: str) -> str:
    """No host stands between the API and its caller, who may pass on a denial or an interruption as an error."""
    return REFUSED if DENIAL_OPENING in error or "[request interrupted" in error[:400].lower() else ERROR


def known_issues_block(counts: list[tuple[str, int]]) -> str:
    lines = [
        f"- {'unnamed cause' if cause == SEMANTIC else sanitize(cause)}: {count:,} times" for cause, count in counts
    ]
    return "\n".join([_HEADER, *lines]) if lines else ""


@dataclass(frozen=True)
class ModelRecord:
    model: str
    tasks: int
    failures: int

    @property
    def success_rate(self) -> float:
        return 1 - self.failures / self.tasks

    @property
    def interval(self) -> tuple[float, float]:
        """The success rate's 95% Wilson interval."""
        return wilson_interval(self.tasks - self.failures, self.tasks)


@dataclass(frozen=True)
class Ranking:
    best: str | None  # None while the evidence is too little
    reason: str
    models: tuple[ModelRecord, ...]  # by the low end of their intervals, so that one lucky task does not lead


def rank(records: Iterable[ModelRecord]) -> Ranking:
    models = tuple(sorted(records, key=lambda each: (-each.interval[0], each.model)))
    tried = sorted((each for each in models if each.tasks >= FEWEST_TASKS), key=lambda each: -each.success_rate)
    if len(tried) < 2:
        return Ranking(None, f"Too little evidence: two models need {FEWEST_TASKS} tasks each.", models)
    leader, *others = tried
    if close := [other for other in others if not _beats(leader, other)]:
        rivals = " or ".join(map(_summary, close))
        return Ranking(None, f"Too little evidence to tell {_summary(leader)} from {rivals}.", models)
    reason = f"{_summary(leader)} is ahead of {' and '.join(map(_summary, others))}."
    if untried := [each.model for each in models if each.tasks < FEWEST_TASKS]:
        reason += f" Too few tasks to judge: {', '.join(untried)}."
    return Ranking(leader.model, reason, models)


def _beats(leader: ModelRecord, other: ModelRecord) -> bool:
    """Whether Newcombe's 95% interval for the difference lies above zero."""
    doubt = hypot(leader.success_rate - leader.interval[0], other.interval[1] - other.success_rate)
    return leader.success_rate - other.success_rate > doubt


def _summary(record: ModelRecord) -> str:
    return f"{record.model} ({record.success_rate:.0%} of {record.tasks:,})"


@dataclass(frozen=True)
class Consistency:
    groups: tuple[tuple[int, ...], ...]  # the positions of outputs that say the same, the largest group first

    @property
    def disagree(self) -> bool:
        return len(self.groups) > 1

    @property
    def agreement(self) -> float:
        """The largest group's share."""
        return len(self.groups[0]) / sum(map(len, self.groups))

    @property
    def note(self) -> str:
        if self.disagree:
            return f"The reruns gave {len(self.groups)} different answers. Check before using any, even the commonest."
        return "The reruns agree. That is no proof: a model can be wrong in the same way every time."

    def __bool__(self) -> bool:
        raise TypeError("agreement proves nothing, so this is neither true nor false; test `.disagree`")


def check_consistency(outputs: Iterable[object]) -> Consistency:
    """Flag reruns that differ in more than white space or the layout of JSON."""
    answers = [] if isinstance(outputs, (str, bytes, dict)) else list(outputs)
    if len(answers) < 2:
        raise InputError("check_consistency needs a list of at least two outputs")
    groups: dict[str, list[int]] = {}
    for position, answer in enumerate(answers):
        groups.setdefault(_essence(answer), []).append(position)
    return Consistency(tuple(sorted(map(tuple, groups.values()), key=len, reverse=True)))


def _essence(answer: object) -> str:
    with suppress(ValueError, TypeError, RecursionError):
        value = json.loads(answer) if isinstance(answer, str) else answer
        if isinstance(value, (dict, list, tuple)):
            return json.dumps(value, sort_keys=True)
    return " ".join(str(answer).split())
