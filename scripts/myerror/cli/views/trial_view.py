"""A trial's report, as JSON and as text."""

from __future__ import annotations

from myerror.cli.style import bad, bold, count_of, dim, doubtful, good, one_line, table
from myerror.cli.trial_progress import Sitting
from myerror.cli.views.lesson_view import styled_state
from myerror.cli.workspace import Output
from myerror.core import trials
from myerror.core.inputs import lesson_label
from myerror.core.model import Lesson
from myerror.core.statistics import wilson_interval
from myerror.core.trials import HOLD, PROMOTE, QUARANTINE, Difference, Tally, tally_of
from myerror.host.claude_runner import ELSEWHERE

_MEANINGS = ("passes only without", "passes both ways", "passes only with", "fails both ways")
_DECISIONS = {
    PROMOTE: good("promote") + ": it is safe and useful.",
    QUARANTINE: bad("quarantine") + ": it breaks too many cases.",
    HOLD: doubtful("hold") + ": the pairs so far do not show that it is both safe and useful.",
}
_CLAIMS = {
    trials.IMPROVED: good("The memory improved on none") + " in: {}.",
    trials.REGRESSED: bad("Fewer cases were completed with the memory."),
    trials.NOT_SHOWN: doubtful("No improvement was shown."),
}
_NO_MODEL_KNOWN = "ANTHROPIC_BASE_URL is set, so what answered is unknown: do not take this for a real model's result."


def lesson_report(lesson: Lesson, tally: Tally, sitting: Sitting) -> Output:
    predecessor = lesson_label(lesson.predecessor_id) if lesson.predecessor_id else None
    needless = lesson.live and tally.nothing_lost_without_it
    offer = f"my-error {'rollback' if predecessor else 'retire'} {lesson.label}" if needless else None
    data = {
        "lesson": lesson.label,
        "against": predecessor,
        "decision": tally.decision,
        **tally._asdict(),
        "state": lesson.state,
        "chance_of_safety": tally.chance_of_safety,
        "chance_of_use": tally.chance_of_use,
        "offer": offer,
    }
    lines = [
        f"{bold(lesson.label)} {one_line(lesson.title)}",
        f"{count_of(sum(tally), 'pair')} against {predecessor or 'no lesson'}, {len(sitting.pairs):,} of them new:",
        _tally_table(tally),
        f"Safe (breaks at most 5%): {tally.chance_of_safety:.3%} likely; promotion needs over 95%.",
        f"Useful (fixes over 10%): {tally.chance_of_use:.3%} likely; promotion needs over 50%.",
        f"Decision: {_DECISIONS[tally.decision]} {lesson.label} is {styled_state(lesson.state)}.",
    ]
    if not lesson.live:
        lines.append(f"It is not delivered; {bold(f'my-error why {lesson.label}')} gives the reason.")
    if offer:
        lines.append(f"Leaving it out lost nothing in these cases. If they are typical: {bold(offer)}")
    return _with_sitting(data, lines, sitting)


def memory_report(sitting: Sitting, told_nothing: int) -> Output:
    tally, found = tally_of(pair.outcome for pair in sitting.pairs), trials.differences(sitting.pairs)
    claim, total = trials.claim(found), sum(tally)
    passed = {"with": tally.kept + tally.fixed, "without": tally.kept + tally.broke}
    intervals = {side: wilson_interval(count, total) for side, count in passed.items()}
    mcnemar = trials.sign_test(tally.fixed, tally.broke)
    data = {
        "decision": claim,
        **tally._asdict(),
        "improvement": claim == trials.IMPROVED,
        "completion": {side: {"passed": passed[side], "of": total, "wilson": intervals[side]} for side in passed},
        "mcnemar_p": mcnemar,
        "metrics": {each.metric: _difference_json(each) for each in found},
        "cases_without_lessons": told_nothing,
    }
    lines = [bold(f"The whole memory against none, {count_of(total, 'pair')}:"), _tally_table(tally)]
    for side, (low, high) in intervals.items():
        lines.append(
            f"Completed {side} it: {passed[side]:,} of {total:,} (95% Wilson interval {low:.0%} to {high:.0%})"
        )
    lines.append(f"Exact McNemar test: p = {mcnemar:.3g}")
    if len(found) > 1:
        header = ("mean", "with", "without", "better", "worse", f"p, corrected for {len(found)} metrics")
        rows = [
            (
                each.metric,
                f"{each.treated:,.2f}",
                f"{each.baseline:,.2f}",
                each.better,
                each.worse,
                f"{each.corrected_p:.3g}",
            )
            for each in found
        ]
        lines.append(table(rows, header, "  "))
    gains = [each.metric for each in found if each.significant and each.better > each.worse]
    losses = [each.metric for each in found[1:] if each.significant and each.worse > each.better]
    lines.append(
        _CLAIMS[claim].format(", ".join(gains)) + (f" It did worse in: {', '.join(losses)}." if losses else "")
    )
    if told_nothing:
        lines.append(f"No lesson was delivered for {count_of(told_nothing, 'case')}, so both runs were told nothing.")
    return _with_sitting(data, lines, sitting)


def _difference_json(difference: Difference) -> dict[str, object]:
    counts = {name: getattr(difference, name) for name in ("pairs", "better", "worse", "p", "corrected_p")}
    return {"with": difference.treated, "without": difference.baseline, **counts}


def _tally_table(tally: Tally) -> str:
    names = (name.replace("_", " ") for name in tally._fields)
    return table(zip(names, tally, map(dim, _MEANINGS)), indent="  ")


def _with_sitting(data: dict[str, object], lines: list[str], sitting: Sitting) -> Output:
    data = {
        **data,
        "runner": sitting.runner,
        "new_pairs": len(sitting.pairs),
        "already_counted": sitting.already_counted,
        "not_run": sitting.not_run,
        "faults": [{"case": fault.case_id, "reason": fault.reason} for fault in sitting.faults],
        "interrupted": sitting.interrupted,
    }
    left_out = (
        (sitting.already_counted, "had been counted already; a new case needs a new id"),
        (len(sitting.faults), "gave no result, and did not count"),
        (sitting.not_run, "did not run"),
    )
    lines += [doubtful(f"{count_of(count, 'case')} {why}.") for count, why in left_out if count]
    if sitting.runner == ELSEWHERE:
        lines.append(doubtful(_NO_MODEL_KNOWN))
    return Output(data, "\n".join(lines), 130 if sitting.interrupted else 1 if sitting.faults else 0)
