"""What a runner prints, and pairs that were run elsewhere."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from myerror.core.errors import InputError
from myerror.core.trials.cases import Record, digest, id_of, id_text, plain_key, stated_id
from myerror.core.trials.pairs import METRICS, OUTCOMES, Pair, Run

_VERDICT_KEYS = ("verifiedsuccess", "success", "passed", "pass", "ok")
_TREATED_KEYS = ("with", "withlesson", "withmemory", "treatment", "treated", "candidate", "revision", "after")
_BASELINE_KEYS = ("without", "withoutlesson", "withoutmemory", "baseline", "control", "predecessor", "before")
_PASSES = ("true", "1", "1.0", "yes", "pass", "passed")
_FAILS = ("false", "0", "0.0", "no", "fail", "failed")
_LARGEST_METRIC = 1e18
_EXAMPLE = '{"id": "a", "with": true, "without": false}'


def run_from(given: Any) -> Run:
    """A runner's output, or its verdict alone."""
    if not isinstance(given, dict):
        return Run(_verdict(given))
    fields = {plain_key(key): value for key, value in given.items()}
    # A runner's own `success` or `ok` may mean only that it ran, so it never overrules `verified_success`.
    keys = _VERDICT_KEYS[:1] if _VERDICT_KEYS[0] in fields else _VERDICT_KEYS
    verdicts = {_verdict(fields[key]) for key in keys if key in fields}
    if len(verdicts) != 1:
        raise InputError("a result needs one `verified_success`, true or false")
    reported = {name: fields.get(plain_key(name)) for name in METRICS}
    return Run(verdicts.pop(), {name: _amount(name, value) for name, value in reported.items() if value is not None})


def _verdict(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in (*_PASSES, *_FAILS):
        raise InputError(f"a result must be true or false, not {value!r:.40}")
    return word in _PASSES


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
    case = next((value for key, value in given.items() if plain_key(key) == "case"), None)
    if (stated := stated_id(given, place)) or case is None:
        return stated
    return id_of(case, place) if isinstance(case, dict) else id_text(case, place)


def _runs_in(given: Any) -> tuple[Run, Run]:
    if not isinstance(given, dict):
        raise InputError(f"a pair must be a JSON object, such as {_EXAMPLE}")
    treated, baseline = _side(given, _TREATED_KEYS), _side(given, _BASELINE_KEYS)
    stated = {plain_key(name): ends for name, ends in OUTCOMES.items()}.get(plain_key(str(given.get("outcome"))))
    if stated and not (treated or baseline):
        return Run(stated[0]), Run(stated[1])
    if not (treated and baseline):
        raise InputError(f"a pair needs `with` and `without`, as in {_EXAMPLE}")
    if stated and stated != (treated.passed, baseline.passed):
        raise InputError("`outcome` contradicts `with` and `without`")
    return treated, baseline


def _side(given: dict[str, Any], names: tuple[str, ...]) -> Run | None:
    """Beside a key that starts with the first of `names`, `"revision": 1` is only a note."""
    spellings = {name + ending for name in names for ending in ("", *_VERDICT_KEYS)}
    keys = [key for key in given if plain_key(key) in spellings]
    keys = [key for key in keys if plain_key(key).startswith(names[0])] or keys
    if len(keys) > 1:
        raise InputError(f"`{keys[0]}` and `{keys[1]}` name the same side of the pair; keep one")
    try:
        return run_from(given[keys[0]]) if keys else None
    except InputError as error:
        raise InputError(f"in `{keys[0]}`, {error}") from None


def pair_record(pair: Pair) -> dict[str, object]:
    """The form that `pairs_from` reads back."""
    sides = {"with": pair.treated, "without": pair.baseline}
    return {"id": pair.case_id, **{key: {"verified_success": run.passed, **run.metrics} for key, run in sides.items()}}
