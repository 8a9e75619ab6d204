"""Paired trials: their cases, what a runner reports, and what many pairs say about a lesson or the whole memory."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import mean
from typing import Any, NamedTuple

from myerror.core.inputs import InputError, storable
from myerror.core.keys import fingerprint
from myerror.core.statistics import beta_above, binomial_at_most, chance_of_harm, too_harmful

_ID_KEYS = ("id", "case_id")

Record = tuple[str, Any]  # where it stands, such as "cases.jsonl, line 3", and its value

METRICS = ("corrections", "repeated_errors", "tool_calls", "tokens", "latency")  # less is better in each

BROKE = "broke"
# Outcome: (passed with the lesson, passed without it).
OUTCOMES = {BROKE: (False, True), "kept": (True, True), "fixed": (True, False), "still_failing": (False, False)}

QUARANTINE = "quarantine"
PROMOTE = "promote"
HOLD = "hold"

# The names that docs/maintainers/TRIALS.md gives for each side of a pair.
_TREATED_KEYS = ("with", "with_lesson", "with_memory", "treatment", "treated", "candidate", "revision", "after")
_BASELINE_KEYS = ("without", "without_lesson", "without_memory", "baseline", "control", "predecessor", "before")
_LARGEST_METRIC = 1e18
_EXAMPLE = '{"id": "a", "with": true, "without": false}'

COMPLETION = "completion"
IMPROVED = "improved"
REGRESSED = "regressed"
NOT_SHOWN = "not_shown"

_SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Case:
    id: str
    given: dict[str, Any]  # as the user wrote it, which is how a runner gets it
    place: str

    def field(self, name: str) -> Any:
        return self.given.get(name)

    @property
    def prompt(self) -> str:
        return storable(self.field("prompt"))


def cases_from(records: Iterable[Record]) -> list[Case]:
    cases: dict[str, Case] = {}
    for place, given in records:
        if not (given and isinstance(given, dict)):
            raise InputError(f'{place}: a case must be a JSON object, such as {{"id": "a", "prompt": "..."}}')
        case = Case(_id_of(given, place), given, place)
        first = cases.setdefault(case.id, case)
        if first.given != given:
            raise InputError(f"{place}: another case has the id {case.id!r:.60} ({first.place}); give each its own")
    return list(cases.values())


def _id_of(case: dict[str, Any], place: str) -> str:
    """Return the id that the case states, or else a digest of its content."""
    return _stated_id(case, place) or digest(case)


def _stated_id(record: dict[str, Any], place: str) -> str:
    stated = [value for key, value in record.items() if key in _ID_KEYS and value is not None]
    return _id_text(stated[0], place) if stated else ""


def _id_text(value: object, place: str) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, (str, int, float)):
        raise InputError(f"{place}: an id must be text or a number, not {value!r:.40}")
    return storable(str(value)).strip()


def digest(value: Any) -> str:
    return f"case-{fingerprint(json.dumps(value, sort_keys=True)) % 2**64:016x}"


@dataclass(frozen=True)
class Run:
    passed: bool
    metrics: Mapping[str, float] = field(default_factory=dict)
    crash: str = ""  # why it failed, if it gave no verdict


@dataclass(frozen=True)
class Pair:
    case_id: str
    treated: Run
    baseline: Run

    @property
    def outcome(self) -> str:
        return next(name for name, ends in OUTCOMES.items() if ends == (self.treated.passed, self.baseline.passed))


class PairCounts(NamedTuple):
    broke: int = 0
    kept: int = 0
    fixed: int = 0
    still_failing: int = 0

    @property
    def chance_of_safety(self) -> float:
        """The chance that the lesson breaks at most 5% of the cases that pass without it."""
        return 1 - chance_of_harm(self.broke, self.kept)

    @property
    def chance_of_use(self) -> float:
        """The chance that it fixes more than 10% of the cases that fail without it."""
        return beta_above(1 + self.fixed, 9 + self.still_failing, 0.10)

    @property
    def decision(self) -> str:
        if too_harmful(self.broke, self.kept):
            return QUARANTINE
        return PROMOTE if self.chance_of_safety > 0.95 and self.chance_of_use > 0.5 else HOLD

    @property
    def nothing_lost_without_it(self) -> bool:
        return sum(self) > 0 and not self.fixed


def count_pairs(outcomes: Iterable[str]) -> PairCounts:
    return PairCounts(**Counter(outcomes))


def run_from(given: Any) -> Run:
    """Read a runner's output, or its verdict alone."""
    fields = given if isinstance(given, dict) else {"verified_success": given}
    if "verified_success" not in fields:
        raise InputError("a result needs `verified_success`, true or false")
    if not isinstance(passed := fields["verified_success"], bool):
        raise InputError(f"a result must be true or false, not {passed!r:.40}")
    return Run(passed, {name: _amount(name, fields[name]) for name in METRICS if fields.get(name) is not None})


def _amount(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 <= value < _LARGEST_METRIC:
        raise InputError(f"{name} must be a number that is not negative, not {value!r:.40}")
    return value


def pairs_from(records: Iterable[Record]) -> list[Pair]:
    pairs: dict[str, Pair] = {}
    nameless: Counter[str] = Counter()
    for place, given in records:
        try:
            treated, baseline = _runs_in(given)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        case_id = _case_named(given, place)
        if not case_id:  # Numbered among its like, so that the same file adds nothing a second time.
            content = digest(given)
            nameless[content] += 1
            case_id = f"{content}-{nameless[content]}"
        pair = Pair(case_id, treated, baseline)
        if pairs.setdefault(case_id, pair).outcome != pair.outcome:
            raise InputError(f"{place}: case {case_id!r:.60} has another result above; a case counts once, so keep one")
    return list(pairs.values())


def _case_named(given: dict[str, Any], place: str) -> str:
    case = given.get("case")
    if (stated := _stated_id(given, place)) or case is None:
        return stated
    return _id_of(case, place) if isinstance(case, dict) else _id_text(case, place)


def _runs_in(given: Any) -> tuple[Run, Run]:
    if not isinstance(given, dict):
        raise InputError(f"a pair must be a JSON object, such as {_EXAMPLE}")
    treated, baseline = _side(given, _TREATED_KEYS), _side(given, _BASELINE_KEYS)
    stated = OUTCOMES.get(str(given.get("outcome")).replace(" ", "_"))
    if stated and not (treated or baseline):
        return Run(stated[0]), Run(stated[1])
    if not (treated and baseline):
        raise InputError(f"a pair needs `with` and `without`, as in {_EXAMPLE}")
    if stated and stated != (treated.passed, baseline.passed):
        raise InputError("`outcome` contradicts `with` and `without`")
    return treated, baseline


def _side(given: dict[str, Any], names: tuple[str, ...]) -> Run | None:
    """Read the side that has one of `names`. Beside a `with` key, `"revision": 1` is only a note."""
    keys = [key for key in given if key in names]
    keys = [key for key in keys if key.startswith(names[0])] or keys
    if len(keys) > 1:
        raise InputError(f"`{keys[0]}` and `{keys[1]}` name the same side of the pair; keep one")
    try:
        return run_from(given[keys[0]]) if keys else None
    except InputError as error:
        raise InputError(f"in `{keys[0]}`, {error}") from None


def pair_record(pair: Pair) -> dict[str, object]:
    """Write a pair in the form that `pairs_from` reads."""
    sides = {"with": pair.treated, "without": pair.baseline}
    return {"id": pair.case_id, **{key: {"verified_success": run.passed, **run.metrics} for key, run in sides.items()}}


@dataclass(frozen=True)
class Difference:
    """In one metric, over the pairs whose runs both reported it."""

    metric: str
    pairs: int
    treated: float  # the mean
    baseline: float
    better: int  # pairs
    worse: int
    p: float
    corrected_p: float  # Bonferroni

    @property
    def significant(self) -> bool:
        return self.corrected_p <= _SIGNIFICANCE


def sign_test(better: int, worse: int) -> float:
    """Return the exact two-sided p. On passes and failures, this is McNemar's test."""
    return min(1.0, 2 * binomial_at_most(min(better, worse), better + worse, 0.5))


def differences(pairs: list[Pair]) -> list[Difference]:
    """Compare the sides in completion, and then in each metric that both report."""
    values = {COMPLETION: [(float(pair.treated.passed), float(pair.baseline.passed)) for pair in pairs]}
    for name in METRICS:
        reported = (pair for pair in pairs if name in pair.treated.metrics and name in pair.baseline.metrics)
        values[name] = [(pair.treated.metrics[name], pair.baseline.metrics[name]) for pair in reported]
    tested = {name: both for name, both in values.items() if both}
    return [_difference(name, both, len(tested)) for name, both in tested.items()]


def _difference(metric: str, both: list[tuple[float, float]], metrics_tested: int) -> Difference:
    higher, lower = sum(a > b for a, b in both), sum(a < b for a, b in both)
    better, worse = (higher, lower) if metric == COMPLETION else (lower, higher)
    treated, baseline = map(mean, zip(*both))
    p = sign_test(better, worse)
    return Difference(metric, len(both), treated, baseline, better, worse, p, min(1.0, p * metrics_tested))


def claim(found: list[Difference]) -> str:
    """Judge the whole memory. Any net loss of cases bars an improvement, and a significant one is a regression."""
    if found and found[0].worse > found[0].better:
        return REGRESSED if found[0].significant else NOT_SHOWN
    return IMPROVED if any(each.significant and each.better > each.worse for each in found) else NOT_SHOWN
