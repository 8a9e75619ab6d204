import pytest

from myerror.core.lesson import Lesson
from myerror.core.lifecycle import ACTIVATE, QUARANTINE, ROLL_BACK, Record, next_step


def step(state, outcomes, *, revises=False, kept=0, restored=False):
    """In `outcomes`, a digit is a help in that session, x a harm, and b a broken pair."""
    lesson, record = Lesson(), Record()
    lesson.state, lesson.predecessor_id = state, 1 if revises else None
    record.harmful = [not each.isdigit() for each in outcomes]
    record.helped_in = set(filter(str.isdigit, outcomes))
    record.broke, record.kept, record.restored = outcomes.count("b"), kept, restored
    due = next_step(lesson, record)
    return due and due[0]


@pytest.mark.parametrize(
    ("outcomes", "kept", "expected"),
    [
        ("xxx", 0, None),
        ("xxxx", 0, QUARANTINE),
        ("1" * 10 + "xxxx", 0, QUARANTINE),
        ("1" * 11 + "xxxx", 0, None),
        ("bbbb", 0, QUARANTINE),
        ("bbbb", 16, None),
        ("bbbbb", 15, QUARANTINE),
        ("xxbb", 0, QUARANTINE),
        ("xxxx", 54, QUARANTINE),
        ("1" * 50 + "bbbb", 0, QUARANTINE),
    ],
)
@pytest.mark.parametrize("state", ["trial", "active", "graduated"])
def test_the_harm_gate(state, outcomes, kept, expected):
    assert step(state, outcomes, kept=kept) == expected


@pytest.mark.parametrize(
    ("state", "outcomes", "expected"),
    [
        ("trial", "1", None),
        ("trial", "111", None),
        ("trial", "12", ACTIVATE),
        ("trial", "x12", None),
        ("trial", "b12", None),
        ("trial", "xx", ROLL_BACK),
        ("trial", "x111b", ROLL_BACK),
        ("trial", "x1111x", None),
        ("trial", "x1111x1111x1111x", None),
        ("active", "12", None),
        ("active", "12x1x", ROLL_BACK),
    ],
)
def test_the_rules_for_revisions(state, outcomes, expected):
    assert step(state, outcomes, revises=True) == expected


def test_helps_activate_a_restored_lesson_but_not_a_new_one():
    assert (step("trial", "12"), step("trial", "1", restored=True)) == (None, ACTIVATE)


@pytest.mark.parametrize("state", ["inactive", "quarantined", "superseded", "retired"])
def test_outcomes_never_move_a_lesson_that_is_out_of_use(state):
    assert (step(state, "xxxx"), step(state, "12", revises=True), step(state, "xx", revises=True)) == (None,) * 3
