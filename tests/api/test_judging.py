import random

import pytest

from myerror import InputError, Memory
from myerror.core.agents import ModelRecord, rank


def test_best_model_waits_for_evidence_and_keeps_task_types_apart(memory):
    answers = []
    for task in range(20):
        for model, failing in (("weak", (0, 3, 7, 11, 15, 18)), ("strong", (5,))):
            if task in failing:
                memory.record_failure("wrong answer", model=model, task_type="sql")
            else:
                memory.record_success(model=model, task_type="sql")
        if task in (2, 9, 19):
            answers.append(memory.best_model("sql"))
    assert [each.best for each in answers] == [None, None, "strong"]
    assert all("Too little evidence" in each.reason for each in answers[:2])
    assert [(each.model, each.success_rate) for each in answers[2].models] == [("strong", 0.95), ("weak", 0.7)]
    assert memory.best_model("prose").models == ()


def winners(rates, tasks):
    chance = random.Random(1)
    return [
        rank(ModelRecord(name, tasks, sum(chance.random() > rate for _ in range(tasks))) for name, rate in rates).best
        for _ in range(1000)
    ]


def test_a_real_gap_is_found_and_chance_is_rarely_taken_for_one():
    apart = winners((("weak", 0.7), ("strong", 0.95)), 60)
    assert apart.count("strong") > 950 and "weak" not in apart
    assert winners((("one", 0.8), ("other", 0.8)), 60).count(None) > 930


def test_one_lucky_task_does_not_lead():
    ranking = rank([ModelRecord("new", 1, 0), ModelRecord("weak", 100, 30), ModelRecord("strong", 100, 5)])
    assert (ranking.best, ranking.models[-1].model) == ("strong", "new")
    assert "Too few tasks to judge: new" in ranking.reason


@pytest.mark.parametrize(
    ("outputs", "groups"),
    [
        (["a  b\n", "a b"], ((0, 1),)),
        (['{"a": 1, "b": [2]}', '{"b":[2],"a":1}', {"b": [2], "a": 1}], ((0, 1, 2),)),
        (["41", "42", "42"], ((1, 2), (0,))),
        (["1.10", "1.1"], ((0,), (1,))),
        (["[1, 2]", "[2, 1]"], ((0,), (1,))),
        (["[" * 100_000, "["], ((0,), (1,))),
    ],
)
def test_reruns_are_grouped_by_what_they_say(outputs, groups):
    found = Memory.check_consistency(outputs)
    assert (found.groups, found.disagree) == (groups, len(groups) > 1)


def test_agreement_is_never_proof():
    found = Memory.check_consistency(["42"] * 9)
    assert found.agreement == 1 and "no proof" in found.note
    with pytest.raises(TypeError):
        bool(found)


@pytest.mark.parametrize("outputs", [[], ["one"], "text"])
def test_one_output_cannot_agree(outputs):
    with pytest.raises(InputError):
        Memory.check_consistency(outputs)
