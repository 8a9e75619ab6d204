import pytest

from myerror.core.trials import Pair, PairCounts, Run, claim, differences, sign_test


@pytest.mark.parametrize(
    ("counts", "decision", "state"),
    [
        ((0, 53, 1, 0), "hold", "active"),
        ((0, 54, 1, 0), "promote", "graduated"),
        ((0, 60, 0, 0), "hold", "active"),
        ((4, 0, 50, 0), "quarantine", "quarantined"),
        ((5, 15, 0, 0), "quarantine", "quarantined"),
        ((4, 16, 0, 0), "hold", "active"),
    ],
)
def test_the_pairs_decide(bench, counts, decision, state):
    lesson = bench.learn()
    report = bench.record(lesson, bench.pairs(*counts))
    assert (report["decision"], bench.tally(report), report["state"]) == (decision, counts, state)
    assert bench.lesson(lesson)["state"] == state
    assert bool(bench.plugin.session(bench.project).prompt("money as floats").context) == (state != "quarantined")


def test_the_narrowest_promotion_is_computed_exactly():
    assert PairCounts(0, 54, 1, 0).chance_of_safety == pytest.approx(0.95002, abs=1e-5)


def test_pairs_add_up_and_a_case_counts_once_whatever_it_says_later(bench):
    lesson = bench.learn()
    bench.record(lesson, bench.pairs(0, 53, 1, 0))
    again = bench.record(lesson, bench.pairs(54, 0, 0, 0))
    assert (bench.tally(again), again["already_counted"], again["decision"]) == ((0, 53, 1, 0), 54, "hold")
    assert bench.record(lesson, bench.pairs(0, 1, 0, 0, prefix="new"))["state"] == "graduated"
    assert bench.record(lesson, bench.pairs(9, 0, 0, 0, prefix="later"))["state"] == "quarantined"


def test_a_broken_pair_is_a_harm(bench):
    lesson = bench.learn()
    bench.record(lesson, bench.pairs(2, 5, 3, 0))
    assert bench.lesson(lesson)["confidence"] == 0.7


def test_retiring_is_offered_when_nothing_is_lost(bench):
    lesson = bench.learn()
    assert f"my-error retire {lesson}" in bench.cli("trial", "1", "--results", bench.file(bench.pairs(0, 9))).stdout
    assert bench.record(lesson, bench.pairs(0, 0, 1, prefix="new"))["offer"] is None


def test_a_restored_lesson_is_judged_on_new_cases(bench):
    lesson = bench.learn()
    bench.record(lesson, bench.pairs(5))
    assert bench.cli("restore", lesson).returncode == 0
    report = bench.record(lesson, bench.pairs(5, 1))
    assert (bench.tally(report), report["state"]) == ((0, 1, 0, 0), "trial")


def test_a_revision_that_breaks_cases_is_rolled_back(bench):
    first = bench.learn()
    report = bench.record(bench.learn(rule="Use Decimal", revises=first), bench.pairs(2, 3))
    assert (report["against"], report["state"], bench.lesson(first)["state"]) == (first, "retired", "active")


@pytest.mark.parametrize(
    ("better", "worse", "p"), [(0, 0, 1), (5, 0, 1 / 16), (6, 0, 1 / 32), (1, 9, 22 / 1024), (4, 4, 1)]
)
def test_mcnemar(better, worse, p):
    assert sign_test(better, worse) == pytest.approx(p)


def some(count, treated, baseline, tokens=None):
    metrics = [{"tokens": amount} for amount in tokens] if tokens else [{}, {}]
    return [Pair("", Run(treated, metrics[0]), Run(baseline, metrics[1]))] * count


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ([], "not_shown"),
        (some(5, True, False), "not_shown"),
        (some(6, True, False), "improved"),
        (some(6, True, False, (5, 5)), "not_shown"),  # a second metric doubles p
        (some(7, True, False, (5, 5)), "improved"),
        (some(20, True, True, (4, 5)), "improved"),
        (some(20, True, True, (5, 4)), "not_shown"),
        (some(20, True, True, (4, 5)) + some(1, False, True), "not_shown"),  # cheaper, but one case is lost
        (some(6, False, True), "regressed"),
    ],
)
def test_what_may_be_claimed_for_the_whole_memory(pairs, expected):
    assert claim(differences(pairs)) == expected


def test_the_whole_memory_is_reported_with_intervals(bench):
    report = bench.record("--all", bench.pairs(0, 2, 6, 2))
    assert (report["decision"], report["mcnemar_p"]) == ("improved", pytest.approx(1 / 32))
    assert report["completion"]["with"]["wilson"] == pytest.approx([0.4902, 0.9433], abs=1e-4)
    text = bench.cli("trial", "--all", "--results", "records.jsonl").stdout
    assert "8 of 10 (95% Wilson interval 49% to 94%)" in text
    assert not bench.plugin.data_dir.exists()
